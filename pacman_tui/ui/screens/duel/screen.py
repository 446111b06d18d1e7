"""The `duel` screen."""

from __future__ import annotations

from rich.text import Text

from pacman_tui.modes.duel import SIDES, Duel
from pacman_tui.modes.scene import Scene
from pacman_tui.ui import keys
from pacman_tui.ui.bases.activity import ACTIVITY_KEYS
from pacman_tui.ui.bases.duel import DuellingScreen
from pacman_tui.ui.bases.game import GameScreen
from pacman_tui.ui.keys import Key


class DuelScreen(DuellingScreen, GameScreen):
    KEYS = (
        *ACTIVITY_KEYS,
        Key("c", "change_side", "Change sides: Pac-Man, the ghosts, two people", "sides"),
        *(keys.GHOSTS, keys.VIEW, keys.NEW_BOARD, keys.SEED, keys.RESTART),
        *(keys.STOP_SOLVER, keys.TO_TITLE),
    )

    def board_loaded(self) -> None:
        assert self.chosen is not None
        self.stage.board.show(Scene(self.chosen.board, show_dots=False))
        self.show()

    def begin(self) -> None:
        assert self.facts is not None
        self.take_up(Duel(self.facts, self.setup.settings().ghosts, self.setup.side))

    def halt(self) -> None:
        self.take_up(None)

    def facts_improved(self) -> None:
        """A duel keeps the study that it began with, unless nobody has moved yet."""
        duel = self.activity
        if isinstance(duel, Duel) and duel.facts is not self.facts and duel.untouched:
            self.begin()
        self.show()

    def describe(self) -> None:
        self.describe_duel(self.chosen.title if self.chosen else "")
        self.show_status(self.status, Text(self.options.command(), "muted"))

    def onward(self) -> str:
        return "again"

    def go_on(self) -> None:
        self.action_restart()

    def action_switch_view(self) -> None:
        self.stage.board.switch_view()

    def action_change_side(self) -> None:
        self.change(side=SIDES[(SIDES.index(self.setup.side) + 1) % len(SIDES)])


make_screen = DuelScreen
