"""A game's screen: a top line, the board beside a panel, a status line and the keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from pacman_tui.modes.keys import Key
from pacman_tui.modes.page import (
    NARROWEST_PANEL,
    Bags,
    Countdown,
    Drawing,
    Legend,
    Odds,
    Page,
    Section,
    Space,
    Window,
    Words,
    Zones,
    heading,
    meter,
    printable,
)
from pacman_tui.ui.draw.scale import choose_scale
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.cached import CachedWidget
from pacman_tui.ui.widgets.gauge import odds_lines
from pacman_tui.ui.widgets.hints import KeyHint, KeyHints
from pacman_tui.ui.widgets.text import Bar, Lines, wrap

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene

_WIDEST_PANEL = 56


class Stage(CachedWidget):
    """The board has the room for its largest drawing, and the panel some of what is left."""

    def __init__(self, *, wide: bool = False) -> None:
        """A ``wide`` one has no board, and is all panel."""
        super().__init__()
        self._wide = wide
        self.board = BoardView()
        self.panel = Panel(self.board)
        self.header, self.status, self.hints = Bar(), Bar(), KeyHints()
        self._as_graph = False

    def compose(self) -> ComposeResult:
        self._arrange_for(Window(*self.app.size))
        yield self.header
        yield CachedWidget(self.board, self.panel, classes="middle")
        yield self.status
        yield self.hints

    def show_scenes(self, scenes: Sequence[Scene]) -> None:
        self.board.show(scenes[0] if scenes else None)

    def show_page(self, page: Page, keys: Sequence[Key]) -> None:
        if page.as_graph != self._as_graph:
            self._as_graph = page.as_graph
            self.board.switch_view()
        self.header.show(page.heading, page.tally)
        self.panel.show(page.panel)
        self.status.show(page.status, page.aside)
        self.hints.show(footer(keys))

    def on_resize(self, event: events.Resize) -> None:
        self._arrange_for(Window(*event.size))

    def on_board_view_reshaped(self, event: BoardView.Reshaped) -> None:
        self._arrange_for(Window(*self.size if self.size else self.app.size))

    def _arrange_for(self, window: Window) -> None:
        if self._wide:
            self.board.display, self.panel.styles.width = False, "100%"
            return
        columns, rows = window.board_room
        spare = (window.width - 80) // 4
        if (scene := self.board.scene) and not scene.board.names:
            scale = choose_scale(scene.board, columns, rows, profile_of(self))
            spare = min(spare, columns - scale.room(scene.board)[0] - 2)
        self.panel.display = window.has_panel
        self.panel.styles.width = min(NARROWEST_PANEL + max(spare, 0), _WIDEST_PANEL)
        self.call_after_refresh(self.panel.redraw)  # the legend follows the board's scale


def footer(keys: Sequence[Key]) -> list[KeyHint]:
    """The keys that have a label. A click cannot tell one arrow from another, and does nothing."""
    return [
        KeyHint(
            key.names.partition(",")[0],
            key.label,
            None if key.names.startswith("arrows") else f"press({next(iter(key.presses))!r})",
        )
        for key in keys
        if key.label
    ]


class Panel(Lines):
    """A page's sections, from the top down. One of them may take the rows that the others leave."""

    def __init__(self, board: BoardView, *, airy: bool = True) -> None:
        """In a roomy window an ``airy`` panel has a blank row round each section."""
        super().__init__()
        self._board, self._airy = board, airy
        self._sections: Sequence[Section] = ()
        self._drawn_sections: dict[int, tuple[object, list[Text]]] = {}

    def show(self, sections: Sequence[Section]) -> None:
        self._sections = sections
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        roomy, sections = self._airy and Window(*self.app.size).roomy, self._sections
        blocks = [[] if _fills(it) else self._lines(i, width, 0) for i, it in enumerate(sections)]
        spaced = [roomy and not isinstance(section, Space) for section in sections]
        spare = height - roomy - sum(map(len, blocks)) - sum(spaced)
        if not (roomy or any(isinstance(section, Bags | Zones) for section in sections)):
            for index, section in enumerate(sections):
                if section == Space() and spare > 0:
                    spaced[index], spare = True, spare - 1
        lines: list[Text] = []
        for index, section in enumerate(sections):
            block = blocks[index]
            if _fills(section):
                rows = max(spare, 0 if isinstance(section, Space) else 1)
                block = (self._lines(index, width, rows) + [Text()] * rows)[:rows]
            lines += [Text()] * spaced[index] + block
        return lines[: height - roomy]

    def _lines(self, index: int, width: int, height: int) -> list[Text]:
        """A section's lines, which are drawn again only when it has changed."""
        section = self._sections[index]
        look = (self._board.has_sprites, self._board.net) if isinstance(section, Legend) else None
        shown = _comparable(section), width, height, self.app.size, look
        if isinstance(section, Drawing) or self._drawn_sections.get(index, [0])[0] != shown:
            self._drawn_sections[index] = shown, self._draw(section, width, height)
        return self._drawn_sections[index][1]

    def _draw(self, section: Section, width: int, height: int) -> list[Text]:
        """The first frame has only words, so the rest is imported when it is needed."""
        match section:
            case Words(text, title, rows, shorter):
                if shorter and rows is not None and len(wrap(text, width)) > rows:
                    text = shorter
                return [heading(title, width)] * bool(title) + wrap(text, width, rows)
            case Drawing(draw):
                return draw(width, height)
            case Odds():
                return odds_lines(section, width, self.app.size.height)
            case Countdown(text, share):
                line = printable(text)
                room = max(width - line.cell_len, 0)
                return [line if share is None else line + meter(share, room, "bad")]
            case Bags():
                from pacman_tui.ui.widgets.tree import BagsDrawing

                return BagsDrawing(section).lines(width, height)
            case Zones():
                from pacman_tui.ui.widgets.minor import zones_lines

                return zones_lines(section, width, height, profile_of(self))
            case Legend():
                from pacman_tui.ui.widgets.legend import legend_lines

                board = self._board
                return legend_lines(section, width, profile_of(self), board.has_sprites, board.net)
        return []


def _fills(section: Section) -> bool:
    return isinstance(section, Bags | Zones | Drawing) or section == Space(fills=True)


def _comparable(section: Section) -> list[object]:
    """Two texts are equal whatever their own styles, so those are made into spans."""
    values = vars(section).values()
    return [type(section), *(Text.assemble(v) if isinstance(v, Text) else v for v in values)]
