"""Playing a recorded level again, with the ghosts' plans where those can be recovered.

The hunter is the ghosts' bot, and an intent is its plan for a round. An escape is a run by Pac-Man
out of the ghosts' encirclement, which earns points.
"""

from collections.abc import Sequence
from dataclasses import replace

from pacman_tui.errors import InputError
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level
from pacman_tui.maze.board import Tile
from pacman_tui.players import roster
from pacman_tui.players.base import FunctionPacman, Hunter, PacmanBot
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent


class _RecordedHunter(Hunter):
    def __init__(self, level: Level, intents: Sequence[Intent] | None) -> None:
        self.name = level.hunter
        self._level = level
        self._intents = intents

    def __call__(self, view: View) -> Sequence[Tile]:
        index = view.round - self._level.start.round
        if self._intents:
            self.intent = self._intents[index]
        return self._level.rounds[index].announced


class _RecordedMatch(Match):
    def __init__(self, level: Level, hunter: Hunter, pacman: PacmanBot) -> None:
        super().__init__(level.engine, hunter, pacman, level.start)
        self._level = level

    def step(self, tile: Tile) -> State:
        """Move Pac-Man to ``tile``, and award the points of any escape recorded for this step.

        Older recordings do not name the step, so their points come on the round's first step.
        """
        moves = self._level.rounds[self.state.round - self.start.round]
        number = len(self.rounds[-1].steps) + 1
        if moves.bonus and not moves.slip and number == 1:
            self.pay_escape(moves.bonus)
        super().step(tile)
        if moves.slip and moves.slip.step == number:
            self.pay_escape(moves.bonus)
            self.slip(moves.slip.lit)
        return self.state

    def arrive(self) -> State:
        """Move the ghosts, unless the player quit during this round: then only end the round."""
        if not self._level.stops_in(self.state.round - self.start.round):
            return super().arrive()
        self.state = replace(self.state, round=self.state.round + 1, announced=None, steps=0)
        return self.state


def playback(level: Level, intents: Sequence[Intent] | None = None) -> Match:
    """A match whose players make the recorded moves, for ``len(level.rounds)`` rounds."""
    first = level.start.round
    pacman = FunctionPacman(lambda state: level.rounds[state.round - first].steps, level.pacman)
    return _RecordedMatch(level, _RecordedHunter(level, intents), pacman)


def recover_intents(level: Level, facts: BoardFacts | None = None) -> tuple[Intent, ...] | None:
    """The hunter's intent in each round, if today's hunter of that name makes the same moves.

    A recording may come from anyone, so a user's bot that it names is never run.
    """
    if level.hunter not in roster.HUNTERS:
        return None
    engine, intents = level.engine, []
    try:
        facts = facts or BoardFacts(level.board)
        hunter = roster.make_hunter(level.hunter, facts, level.settings, level.seed)
        for moves, (before, _) in zip(level.rounds, level.states(), strict=True):
            today = engine.announce(before, hunter(View(engine, before)))
            if today != engine.announce(before, moves.announced):
                return None
            intents.append(hunter.intent)
    except InputError:
        return None
    return tuple(intents)
