"""A game's screen: a top line, the board beside a panel, a status line and the keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text, TextType
from textual import events
from textual.app import ComposeResult

from pacman_tui.modes.keys import Key
from pacman_tui.modes.page import NARROWEST_PANEL, Page, Window, centred, printable
from pacman_tui.ui.draw.scale import choose_scale
from pacman_tui.ui.internals import CachedWidget
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.panel import Panel
from pacman_tui.ui.widgets.text import Bar, KeyHints, Lines, wrap

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene

_WIDEST_PANEL = 56


class Stage(CachedWidget):
    """Lays out a game's screen. The board is as large as fits, and the panel is beside it.

    A page with captions has no panel. Each of its scenes has a title above and two rows below.
    """

    def __init__(self, *, wide: bool = False) -> None:
        """A ``wide`` stage has no board, and is all panel."""
        super().__init__()
        self._wide = wide
        self.board, self.panel = BoardView(), Panel()
        self.header, self.status, self.hints = Bar(), Bar(), KeyHints()
        self._captions: tuple[Columns, Columns] | None = None

    def compose(self) -> ComposeResult:
        self._arrange_for(Window(*self.app.size))
        yield self.header
        yield CachedWidget(self.board, self.panel, classes="middle")
        yield self.status
        yield self.hints

    def show_scenes(self, scenes: Sequence[Scene]) -> None:
        self.board.show(scenes)

    def show_page(self, page: Page, keys: Sequence[Key]) -> None:
        self.status.show(page.status, page.aside)  # first, as on a slow link the rest takes time
        self.header.show(page.heading, page.tally)
        self.hints.show(keys)
        self.board.show_as_graph(page.as_graph)
        self.panel.show(page.panel, self.board.scene.overlay if self.board.scene else None)
        if page.captions:
            self._show_captions(page.captions)

    def _show_captions(self, captions: Sequence[TextType]) -> None:
        if self._captions is None:
            self._captions = Columns(1), Columns(2)
            self.mount(self._captions[0], after=self.header)
            self.mount(self._captions[1], before=self.status)
            self.panel.display = False
        lines = [printable(caption, "\n").split("\n", allow_blank=True) for caption in captions]
        self._captions[0].show([it[0] for it in lines])
        self._captions[1].show([Text("\n").join(it[1:]) for it in lines])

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
        self.panel.display = window.has_panel and self._captions is None
        self.panel.styles.width = min(NARROWEST_PANEL + max(spare, 0), _WIDEST_PANEL)


class Columns(Lines):
    """Texts side by side, each wrapped and centred in an equal share of the width."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self._rows = self.styles.height = rows
        self._texts: Sequence[Text] = ()

    def show(self, texts: Sequence[Text]) -> None:
        self._texts = [*map(Text.assemble, texts)]
        self.redraw_for(self._texts)

    def draw(self, width: int, height: int) -> list[Text]:
        share = width // max(len(self._texts), 1)
        columns = [wrap(text, share - 2, self._rows) for text in self._texts]
        for line in (line for column in columns for line in column):
            line.rstrip()
        return [Text().join(centred(it[y], share) for it in columns) for y in range(self._rows)]
