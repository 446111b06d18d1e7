"""The layout that the screens share: a header, the board beside a panel, a status line, keys."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from pacman_tui.ui.draw.scale import choose_scale
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.cached import CachedWidget
from pacman_tui.ui.widgets.hints import KeyHints
from pacman_tui.ui.widgets.legend import LegendView
from pacman_tui.ui.widgets.text import Bar

_NARROWEST_PANEL, _WIDEST_PANEL = 36, 56
_PANEL_FROM = 62
_BARS = 3
_ROOMY_FROM = 32


class GameLayout(CachedWidget):
    """The board gets the room for its largest drawing, and the panel some of what is left."""

    DEFAULT_CSS = """
    GameLayout { width: 100%; height: 100%; }
    GameLayout > .middle { height: 1fr; layout: horizontal; }
    GameLayout .main { width: 1fr; height: 100%; }
    GameLayout .panel { width: 36; height: 100%; padding: 0 1; overflow: hidden hidden; }
    GameLayout .panel.roomy { padding: 0 1 1 1; }
    GameLayout .panel.roomy > * { margin-top: 1; }
    """

    def __init__(self, *panel: Widget, main: Widget | None = None) -> None:
        super().__init__()
        self.board = main if isinstance(main, BoardView) else BoardView()
        self.header, self.status, self.hints = Bar(), Bar(), KeyHints()
        self._main = main or self.board
        self._main.add_class("main")
        self._panel = CachedWidget(*panel, classes="panel")
        self._has_panel = bool(panel)

    @staticmethod
    def board_room(width: int, height: int) -> tuple[int, int]:
        """The most columns and rows that a board can have in a window."""
        return width - _NARROWEST_PANEL * (width >= _PANEL_FROM), height - _BARS

    def compose(self) -> ComposeResult:
        self._arrange_for(*self.app.size)
        yield self.header
        yield CachedWidget(self._main, self._panel, classes="middle")
        yield self.status
        yield self.hints

    def on_resize(self, event: events.Resize) -> None:
        self._arrange_for(*event.size)
        self._redraw_legends()

    def on_board_view_reshaped(self, event: BoardView.Reshaped) -> None:
        self._arrange_for(*self.size if self.size else self.app.size)
        self._redraw_legends()

    def _redraw_legends(self) -> None:
        for legend in self.query(LegendView):
            self.call_after_refresh(legend.redraw)

    def _arrange_for(self, width: int, height: int) -> None:
        columns, rows = self.board_room(width, height)
        spare = (width - 80) // 4
        if scene := self.board.scene:
            scale = choose_scale(scene.board, columns, rows, profile_of(self))
            spare = min(spare, columns - scale.room(scene.board)[0] - 2)
        self._panel.display = self._has_panel and width >= _PANEL_FROM
        self._panel.styles.width = min(_NARROWEST_PANEL + max(spare, 0), _WIDEST_PANEL)
        self._panel.set_class(height >= _ROOMY_FROM, "roomy")
