"""The board, which sends the terminal only the cells that change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from pacman_tui.maze.board import Tile
from pacman_tui.ui.draw.canvas import BLANK, Row, differences, segments
from pacman_tui.ui.draw.scale import MINIMAP, choose_scale, fits
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.patching import Patch, send

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene
    from pacman_tui.ui.draw.graph import GraphPainter
    from pacman_tui.ui.draw.painter import Painter


class BoardView(Widget):
    """Shows a `Scene` as large as fits. An ``overview`` shrinks a board rather than crop it."""

    ALLOW_SELECT = False
    net = var("open")
    """The tone in which the territory is shaded."""

    class Clicked(Message):
        def __init__(self, tile: Tile) -> None:
            super().__init__()
            self.tile = tile

    class Reshaped(Message):
        """A board of another size is on show."""

    def __init__(self, *, overview: bool = False) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self._overview = overview
        self._as_graph = False
        self._painter: Painter | GraphPainter | None = None
        self._rows: list[Row] = []
        self._strips: dict[int, tuple[Row, Strip]] = {}
        self._painted = (0, 0)

    @property
    def fits(self) -> bool:
        return self.scene is None or fits(self.scene.board, *self.size)

    @property
    def has_sprites(self) -> bool:
        scene = self.scene
        if scene is None:
            return False
        if scene.board.names:
            from pacman_tui.ui.draw.diagram import spread

            return spread(scene.board, *self.size, profile_of(self)).scale.pixels
        return choose_scale(scene.board, *self.size, profile_of(self)).pixels

    def switch_view(self) -> None:
        """Between a maze and its junction graph."""
        self._as_graph = not self._as_graph
        self._repaint()

    def show(self, scene: Scene | None) -> None:
        before, self.scene = self.scene, scene
        if scene is before:
            return
        if scene and (before is None or before.board is not scene.board):
            self.post_message(self.Reshaped())
        if scene and scene.overlay.intent and scene.overlay.intent.territory:
            from pacman_tui.ui.draw.floor import net_tone

            self.net = net_tone(scene.overlay.intent)
        self._repaint()

    def _repaint(self) -> None:
        if self._painted == (0, 0):
            return
        old = self._rows
        self._paint(*self._painted)
        if len(old) != len(self._rows):
            self.refresh()
            return
        profile = profile_of(self)
        patches = [
            Patch(start, y, segments(now[start:end], profile))
            for y, (was, now) in enumerate(zip(old, self._rows, strict=True))
            if was is not now and was != now
            for start, end in differences(was, now)
        ]
        if patches and not send(self, patches):
            self.refresh(*(Region(0, patch.y, self._painted[0], 1) for patch in patches))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every cell has its colours, so this skips Textual's pass for borders and backgrounds."""
        if self._painted != self.size:
            self._paint(*self.size)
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
        viewport, scene = self._painter.viewport if self._painter else None, self.scene
        tile = viewport.tile_at(scene.board, event.x, event.y) if viewport and scene else None
        if tile:
            self.post_message(self.Clicked(tile))
        from pacman_tui.ui.draw.graph import GraphPainter

        if isinstance(painter := self._painter, GraphPainter):
            painter.chosen = None if tile == painter.chosen else tile
            self._repaint()

    def _paint(self, columns: int, rows: int) -> None:
        profile, scene = profile_of(self), self.scene
        self._painted = columns, rows
        if scene is None or not (columns and rows):
            self._rows = []
            return
        from pacman_tui.ui.draw.graph import GraphPainter  # the first frame has no board
        from pacman_tui.ui.draw.painter import Painter

        kind = GraphPainter if self._as_graph or scene.board.names else Painter
        self._painter = self._painter if isinstance(self._painter, kind) else kind(profile)
        shrink = self._overview and profile.blocks and not fits(scene.board, columns, rows)
        if shrink and isinstance(self._painter, Painter):
            self._rows = self._painter.paint(scene, columns, rows, MINIMAP)
        else:
            self._rows = self._painter.paint(scene, columns, rows)
