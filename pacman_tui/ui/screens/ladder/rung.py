"""One duel as Pac-Man, for a screen that wants its result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from pacman_tui.modes.duel import Duel
from pacman_tui.ui import keys
from pacman_tui.ui.bases.activity import ACTIVITY_KEYS
from pacman_tui.ui.bases.duel import DuellingScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


class DuelRung(DuellingScreen):
    """Enter at the end dismisses it with a `DuelResult`, and Escape with None."""

    KEYS = (*ACTIVITY_KEYS, keys.BACK)
    LINGER = 0

    def __init__(self, facts: BoardFacts, ghosts: int, title: str, command: str = "") -> None:
        super().__init__()
        self._heading, self._command = title, command
        self.activity = self.duel = Duel(facts, ghosts, "pacman")

    def on_mount(self) -> None:
        self.show()

    def describe(self) -> None:
        self.describe_duel(self._heading)
        self.show_status("", Text(self._command, "muted"))

    def onward(self) -> str:
        return "go on"

    def go_on(self) -> None:
        if self.is_active:
            self.dismiss(self.duel.result)
