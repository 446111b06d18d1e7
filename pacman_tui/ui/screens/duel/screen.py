"""The `duel` screen."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pacman_tui.game.settings import Rules
from pacman_tui.modes.duel import SIDES, Duel, Side
from pacman_tui.modes.preparation import Requirements
from pacman_tui.modes.request import Request
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns.activity import Key
from pacman_tui.ui.bases.activity import ActivityScreen
from pacman_tui.ui.bases.game import GameScreen
from pacman_tui.ui.widgets import duel_panel


class DuelScreen(ActivityScreen, GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "change_side", "Change sides: Pac-Man, the ghosts, two people")
    ]
    HELP = duel_panel.HELP

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self._panel = duel_panel.DuelPanel()
        self.stage = self._panel.stage

    @property
    def side(self) -> Side:
        return next((side for side in SIDES if side == self.request.side), "pacman")

    @property
    def rules(self) -> Rules:
        return "flying"

    @property
    def needs(self) -> Requirements:
        """By default the theorem is on the player's side."""
        return Requirements("flying", self.request.ghosts, int(self.side == "pacman"), haven=True)

    def compose(self) -> ComposeResult:
        yield self.stage

    def board_loaded(self) -> None:
        assert self.chosen is not None
        self.stage.board.show(Scene(self.chosen.board, show_dots=False))
        self.show()

    def begin(self) -> None:
        assert self.study is not None
        self.take_up(Duel(self.study, self.ghosts, self.side))

    def halt(self) -> None:
        self.take_up(None)

    def study_improved(self) -> None:
        """A duel keeps the study that it began with, unless nobody has moved yet."""
        duel = self.activity
        if isinstance(duel, Duel) and duel.study is not self.study and duel.untouched:
            self.begin()
        self.show()

    def describe(self) -> None:
        title = self.chosen.title if self.chosen else ""
        if isinstance(self.activity, Duel):
            self._panel.show(self.activity, title, self.app.size.height)
        else:
            self._panel.wait(title)
        self.show_status(self.status, Text(self.request.command(), "muted"))

    def own_keys(self) -> list[Key]:
        others: list[Key] = [
            ("c", "sides", "change_side"),
            ("+ -", "ghosts", "more_ghosts(1)"),
            ("n", "new board", "new_seed"),
            ("Esc", "title", "back"),
        ]
        over = self.activity is not None and self.activity.status != "open"
        return [("Enter", "again", "confirm"), *others] if over else others

    def go_on(self) -> None:
        self.action_restart()

    def action_change_side(self) -> None:
        self.change(side=SIDES[(SIDES.index(self.side) + 1) % len(SIDES)])


def make_screen(request: Request) -> DuelScreen:
    """A duel has its own rules and players, whatever the last game's were."""
    return DuelScreen(Request("duel", request.spec, request.ghosts, side=request.side))
