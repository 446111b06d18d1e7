"""The layout that the screens share: a header, the board beside a panel, a status line, keys."""

from textual import events
from textual.app import ComposeResult

from pacman_tui.ui.draw.scale import choose_scale
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.cached import CachedWidget
from pacman_tui.ui.widgets.hints import KeyHints
from pacman_tui.ui.widgets.panel import SidePanel
from pacman_tui.ui.widgets.text import Bar

_NARROWEST_PANEL, _WIDEST_PANEL = 36, 56
_PANEL_FROM = 62
_BARS = 3
ROOMY = 32
"""In a window of fewer rows the panel has no blank lines, and its words give way to the tree."""


class GameLayout(CachedWidget):
    """A board with the room for its largest drawing, and a panel in some of what is left."""

    def __init__(self, panel: SidePanel) -> None:
        super().__init__()
        self.board, self.panel = BoardView(), panel
        self.header, self.status, self.hints = Bar(), Bar(), KeyHints()

    @staticmethod
    def board_room(width: int, height: int) -> tuple[int, int]:
        """The most columns and rows that a board can have in a window."""
        return width - _NARROWEST_PANEL if width >= _PANEL_FROM else width, height - _BARS

    def compose(self) -> ComposeResult:
        self._arrange_for(*self.app.size)
        yield self.header
        yield CachedWidget(self.board, self.panel, classes="middle")
        yield self.status
        yield self.hints

    def on_resize(self, event: events.Resize) -> None:
        self._arrange_for(*event.size)

    def on_board_view_reshaped(self, event: BoardView.Reshaped) -> None:
        self._arrange_for(*self.size if self.size else self.app.size)

    def _arrange_for(self, width: int, height: int) -> None:
        columns, rows = self.board_room(width, height)
        spare = (width - 80) // 4
        if (scene := self.board.scene) and not scene.board.names:
            scale = choose_scale(scene.board, columns, rows, profile_of(self))
            spare = min(spare, columns - scale.room(scene.board)[0] - 2)
        self.panel.display = width >= _PANEL_FROM
        self.panel.styles.width = min(_NARROWEST_PANEL + max(spare, 0), _WIDEST_PANEL)
        self.panel.set_class(height >= ROOMY, "roomy")
        self.call_after_refresh(self.panel.legend.redraw)  # its samples follow the board's scale
