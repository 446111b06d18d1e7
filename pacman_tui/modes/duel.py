"""The flying game against the clock of rounds, for one person on either side, or for two."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from rich.text import Text, TextType

from pacman_tui.errors import TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move, Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.modes.branches import NO_BRANCHES, Branches, branches_at, held_bag
from pacman_tui.modes.options import Side
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import Status
from pacman_tui.modes.turns.inputs import FlightInput, RunInput
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.hunters.pressure import PressureHunter
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import Intent

SIDES: tuple[Side, ...] = get_args(Side)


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

    `tree` and `perfect` play the side that no person does, and give the hints.
    """

    def __init__(
        self, facts: BoardFacts, ghosts: int, side: Side, rounds: int | None = None
    ) -> None:
        self.facts, self.side = facts, side
        rounds = rounds or facts.countdown("flying") * (1 if side == "pacman" else 2)
        settings = Settings(ghosts, "flying", rounds=rounds)
        engine = Engine(facts.board, settings)
        self.enough = ghosts >= facts.threshold("flying").upper
        self.haven: Haven | None = None
        with suppress(TooCostly):
            self.haven = facts.haven("flying", ghosts)
        runner = "perfect" if self.enough or self.haven else "evader"
        self._bot = bot = make_pacman(runner, facts, settings)
        pressing = partial(PressureHunter, facts, settings, self.haven) if self.haven else None
        self._adviser = Adviser("tree", facts, settings, pressing)
        hunter = self._adviser if side == "pacman" else None
        start = Match(engine, pacman=bot).start
        match = Match(engine, hunter, bot if side == "ghosts" else None, start)
        super().__init__(match, facts.analysis.junctions.labels)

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
    def walk(self) -> Intent:
        """Where the ghosts are on the board's tree. A person's must fill a bag to be on it."""
        tree = self.facts.tree
        return self.match.intent or Intent(tree=tree, node=held_bag(tree, self.state.ghosts))

    @property
    def branches(self) -> Branches:
        node, root = self.walk.node, self.walk.root
        return NO_BRANCHES if node is None else branches_at(self.board, self.facts.tree, node, root)

    def scene(self) -> Scene:
        """A plan that lifts a guard shows the territory that it gives away, and not the cut."""
        scene, walk = super().scene(), self.walk
        if isinstance(self.input, FlightInput) and self.input.deserters:
            return scene
        intent = scene.overlay.intent and replace(scene.overlay.intent, gap=walk.gap)
        return replace(
            scene, overlay=replace(scene.overlay, intent=intent, parts=self.branches.parts)
        )

    def legend(self) -> tuple[str, ...]:
        signs = super().legend()
        if self.walk.node is None:
            return signs
        return (*signs[1:], "gap") if self.walk.gap else signs[1:]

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
                bound = self.facts.bound("flying", len(state.ghosts))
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
                return tiles, captions.advice(self._adviser.intent)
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
            words = f"No escape from {team} is known here, so this is only a guess."
        return self._bot.steps(self.match.view), words
