"""The flying game against the clock of rounds, for one person on either side, or for two."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Literal

from rich.text import Text, TextType

from pacman_tui.errors import TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move, Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.game.territory import territory_of
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import Status
from pacman_tui.modes.turns.inputs import FlightInput, RunInput
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.hunters.pressure import PressureHunter
from pacman_tui.players.match import Match
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.study import Study

Side = Literal["pacman", "ghosts", "both"]
SIDES: tuple[Side, ...] = ("pacman", "ghosts", "both")


@dataclass(frozen=True)
class DuelResult:
    """A finished duel: who won, its moves, and the help that was taken."""

    survived: bool
    settings: Settings
    start: State
    rounds: tuple[Round, ...]
    hints: int
    undos: int


class Duel(TurnGame):
    """A flying game with a countdown, which is doubled for a person who leads the ghosts.

    `bags` and `perfect` play the side that no person does, and give the hints.
    """

    def __init__(self, study: Study, ghosts: int, side: Side, rounds: int | None = None) -> None:
        self.study, self.side = study, side
        self._size = cache(lambda *where: len(territory_of(study.board, *where)))
        rounds = rounds or study.countdown("flying") * (1 if side == "pacman" else 2)
        settings = Settings(ghosts, "flying", rounds=rounds)
        engine = Engine(study.board, settings)
        self.enough = ghosts >= study.threshold("flying").upper
        self.haven: Haven | None = None
        with suppress(TooCostly):
            self.haven = study.haven("flying", ghosts)
        runner = "perfect" if self.enough or self.haven else "evader"
        self._bot = bot = make_pacman(runner, study, settings)
        self._adviser = (
            PressureHunter(study, settings, self.haven)
            if self.haven
            else Adviser("bags", study, settings)
        )
        hunter = self._adviser if side == "pacman" else None
        start = Match(engine, pacman=bot).start
        match = Match(engine, hunter, bot if side == "ghosts" else None, start)
        super().__init__(match, study.analysis.junctions.labels)

    @property
    def status(self) -> Status:
        if not self.state.halted:
            return "open"
        survived = self.state.outcome == "survived"
        return "won" if self.side == "both" or survived == (self.side == "pacman") else "lost"

    @property
    def result(self) -> DuelResult:
        match, survived = self.match, self.state.outcome == "survived"
        return DuelResult(
            survived, self.engine.settings, match.start, match.ended_rounds, self.hints, self.undos
        )

    @property
    def sizes(self) -> list[int]:
        """Pac-Man's territory at the start of each round so far."""
        return [self._size(state.pacman, state.ghosts) for state in self.match.starts]

    def commentary(self) -> TextType:
        if isinstance(self.input, RunInput):
            return captions.prospect(self.input)
        if isinstance(self.input, FlightInput):
            return captions.orders(self.input)
        state = self.state
        team = count(len(state.ghosts), "ghost")
        if state.caught:
            headline = f"Caught in round {state.round}. "
            if self.haven:
                moral = f"It need not have been: the haven outlasts {team} forever."
            else:
                moral = f"Against {team}, well led, no run is good enough." if self.enough else ""
        else:
            headline = f"Pac-Man has lasted {count(state.round, 'round')}. "
            if self.enough:
                bound = self.study.bound("flying", len(state.ghosts))
                moral = f"Yet {team} can always catch him within {bound}."
            elif self.haven and self.haven.safe_tiles(state):
                moral = f"He is in the haven, and could dodge {team} forever."
            else:
                moral = ""
        return Text.assemble((headline, "bold good" if self.status == "won" else "bold bad"), moral)

    def advise(self) -> tuple[Move | None, TextType]:
        state = self.state
        team = count(len(state.ghosts), "ghost")
        if not self.match.pacmans_turn:
            tiles = self._adviser.advise(self.match.starts)
            if self.enough:
                return tiles, "The guards stay, and spare ghosts cut into his territory."
            if self.haven and self.haven.safe_tiles(state):
                return tiles, f"He is in the haven: {team} cannot force a capture. But try this."
            return tiles, "Try this."
        if self.haven is not None:
            self.safe = self.haven.safe_tiles(state)
        if self.safe:
            words = "The marked tiles are in the haven: from any of them you can escape forever."
        elif self.haven is not None:
            words = "No tile in reach is in the haven. Undo to get back to it, or try this."
        elif self.enough:
            words = f"There is no haven against {team}. This may buy some time."
        else:
            words = "No haven is known on this board, so this is only a guess."
        return self._bot.steps(self.match.view), words
