"""The board, which sends the terminal only the cells that change."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from pacman_tui.maze.board import Tile
from pacman_tui.ui.draw.canvas import BLANK, Row, differences, segments
from pacman_tui.ui.draw.scale import MINIMAP, Viewport, fits
from pacman_tui.ui.internals import Patch, send
from pacman_tui.ui.theme import profile_of, room_of
from pacman_tui.ui.widgets.text import RETRY_SECONDS

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene
    from pacman_tui.ui.draw.graph import GraphPainter
    from pacman_tui.ui.draw.painter import Painter
    from pacman_tui.ui.draw.profile import TerminalProfile

_BYTES_A_SEGMENT = 30


class BoardView(Widget):
    """Shows scenes side by side, as large as fits. An ``overview`` shrinks rather than crops.

    While the terminal is behind, frames are dropped, and a large change is sent a part at a time.
    """

    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, tile: Tile) -> None:
            super().__init__()
            self.tile = tile

    class Dragged(Message):
        """The mouse was ``pressed`` on ``place``, or dragged to it. None means a release."""

        def __init__(self, place: Tile | None, pressed: bool = False) -> None:
            super().__init__()
            self.place, self.pressed = place, pressed

    class Reshaped(Message):
        """A board of another size is on show."""

    def __init__(self, *, overview: bool = False) -> None:
        super().__init__()
        self._scenes: Sequence[Scene] = ()
        self._overview = overview
        self._as_graph = False
        self._painters: dict[int, Painter | GraphPainter] = {}
        self._rows: list[Row] = []
        """What the terminal has been sent."""
        self._waits: Counter[int] = Counter()
        """For each row that is out of date on the terminal, how many frames it has waited."""
        self._retrying = False
        self._strips: dict[int, tuple[Row, Strip]] = {}
        self._painted = (0, 0)
        self._profile: TerminalProfile | None = None

    @property
    def scene(self) -> Scene | None:
        """The first of the scenes on show, if there is any."""
        return self._scenes[0] if self._scenes else None

    @property
    def viewport(self) -> Viewport | None:
        """Which part of the first scene is in view."""
        return self._painters[0].viewport if self._painters else None

    def show_as_graph(self, as_graph: bool) -> None:
        """Whether a maze is drawn as its graph of junctions."""
        if as_graph != self._as_graph:
            self._as_graph = as_graph
            self._repaint()

    def show(self, scenes: Sequence[Scene]) -> None:
        before, self._scenes = self.scene, scenes
        if scenes and (before is None or before.board is not scenes[0].board):
            self.post_message(self.Reshaped())
        self._repaint()

    def _repaint(self) -> None:
        if self._painted == (0, 0):
            return
        if (room := room_of(self)) <= 0:
            self._retry_soon()
            return
        before, rows = self.viewport, self._paint()
        if len(rows) != len(self._rows):
            self._rows = rows
            self.refresh()
        else:  # a board that scrolls a part at a time would make no sense
            self._send(rows, room if self.viewport == before else math.inf)

    def _send(self, rows: list[Row], room: float) -> None:
        """Send changed rows within ``room`` bytes. Small changes and long-waiting rows go first."""
        profile = profile_of(self)
        changes = {
            y: [Patch(x, y, segments(now[x:end], profile)) for x, end in differences(was, now)]
            for y, (was, now) in enumerate(zip(self._rows, rows, strict=True))
            if was is not now and was != now
        }
        costs = {y: sum(len(it.segments) for it in row) for y, row in changes.items()}
        waits, self._waits, self._rows = self._waits, Counter(), [*self._rows]
        patches: list[Patch] = []
        for y in sorted(changes, key=lambda y: costs[y] / (waits[y] + 1)):
            if room > 0:
                room -= costs[y] * _BYTES_A_SEGMENT
                patches += changes[y]
                self._rows[y] = rows[y]
            else:
                self._waits[y] = waits[y] + 1
        if patches and not send(self, patches):
            self.refresh(*(Region(0, patch.y, self._painted[0], 1) for patch in patches))
        if self._waits:
            self._retry_soon()

    def _retry_soon(self) -> None:
        """Repaint shortly, so that the last picture is shown even if the game has stopped."""

        def retry() -> None:
            self._retrying = False
            self._repaint()

        if not self._retrying and self.is_running:
            self._retrying = True
            self.set_timer(RETRY_SECONDS, retry)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The lines in ``crop``, without Textual's needless pass for borders and backgrounds."""
        if (self._painted, self._profile) != (self.size, profile_of(self)):
            if self._profile != profile_of(self):
                self._painters, self._strips = {}, {}
            self._painted, self._profile = self.size, profile_of(self)
            self._rows = self._paint()
        return [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else [BLANK] * max(self._painted[0], 1)
        kept = self._strips.get(y)
        if kept is None or (kept[0] is not row and kept[0] != row):
            strip = Strip(segments(row, profile_of(self)), len(row))
            for line_filter in self.get_line_filters():
                strip = strip.apply_filter(line_filter, self.background_colors[1])
            kept = self._strips[y] = row, strip
        return kept[1]

    def on_click(self, event: events.Click) -> None:
        if not (self.viewport and self.scene):
            return
        if tile := self.viewport.tile_at(self.scene.board, event.x, event.y):
            self.post_message(self.Clicked(tile))
        from pacman_tui.ui.draw.graph import GraphPainter

        if isinstance(painter := self._painters[0], GraphPainter):
            painter.chosen = None if tile == painter.chosen else tile
            self._repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.viewport and self.scene:
            x, y = self.viewport.place_at(event.x, event.y)
            if 0 <= x < self.scene.board.width and 0 <= y < self.scene.board.height:
                self.capture_mouse()
                self.post_message(self.Dragged((x, y), pressed=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:  # it was let go outside the window
            self.on_mouse_up()
        elif self.app.mouse_captured is self and self.viewport:
            self.post_message(self.Dragged(self.viewport.place_at(event.x, event.y)))

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.post_message(self.Dragged(None))

    def _paint(self) -> list[Row]:
        (columns, rows), count = self._painted, len(self._scenes)
        if count == 1 and columns and rows:
            return self._picture(0, columns, rows)
        if not (0 < 2 * count <= columns and rows):
            return []
        pictures = [self._picture(index, columns // count - 1, rows) for index in range(count)]
        rest = [BLANK] * (columns % count)
        lines = zip(*pictures, strict=True)
        return [[*chain(*([*part, BLANK] for part in parts)), *rest] for parts in lines]

    def _picture(self, index: int, columns: int, rows: int) -> list[Row]:
        """Paint one scene. The painters are imported here, as the first frame has no board."""
        from pacman_tui.ui.draw.painter import Painter

        profile, scene = profile_of(self), self._scenes[index]
        kind: type[Painter | GraphPainter] = Painter
        if self._as_graph or scene.board.names:
            from pacman_tui.ui.draw import graph

            kind = graph.GraphPainter
        painter = self._painters.get(index)
        if not isinstance(painter, kind):
            painter = self._painters[index] = kind(profile)
        shrink = self._overview and profile.blocks and not fits(scene.board, columns, rows)
        if shrink and isinstance(painter, Painter):
            return painter.paint(scene, columns, rows, MINIMAP)
        return painter.paint(scene, columns, rows)
