"""One duel as Pac-Man, for a screen that wants its result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.modes.duel import Duel
from pacman_tui.ui import keys
from pacman_tui.ui.bases.activity import ACTIVITY_KEYS, ActivityScreen
from pacman_tui.ui.widgets import duel_panel

if TYPE_CHECKING:
    from pacman_tui.strategy.study import Study


class DuelRung(ActivityScreen):
    """Enter at the end dismisses it with a `DuelResult`, and Escape with None."""

    KEYS = (*ACTIVITY_KEYS, keys.BACK)
    HELP = duel_panel.HELP
    LINGER = 0

    def __init__(self, study: Study, ghosts: int, title: str, command: str = "") -> None:
        super().__init__()
        self._heading, self._command = title, command
        self._panel = duel_panel.DuelPanel()
        self.stage = self._panel.stage
        self.activity = self.duel = Duel(study, ghosts, "pacman")

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.show()

    def describe(self) -> None:
        self._panel.show(self.duel, self._heading, self.app.size.height)
        self.show_status("", Text(self._command, "muted"))

    def onward(self) -> str:
        return "go on"

    def go_on(self) -> None:
        if self.is_active:
            self.dismiss(self.duel.result)
