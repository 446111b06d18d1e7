"""A game with no clock, in which every decision of a person can be taken back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.players.match import Match
from pacman_tui.strategy.intent import Intent

Move = tuple[Tile, ...]
"""A tile for each ghost, or Pac-Man's steps."""

Announcer = Callable[[Sequence[State]], tuple[Move, Intent | None]]
"""Moves the ghosts, given the state at the start of every round so far."""

Runner = Callable[[State], Move]
"""Moves Pac-Man, given the state after the announcement."""


@dataclass(frozen=True)
class Position:
    state: State
    intent: Intent | None = None
    """The hunter's reasons for the latest announcement."""
    starts: tuple[State, ...] = ()
    """The state at the start of each round that has begun."""
    rounds: tuple[Round, ...] = ()
    """The rounds that have ended."""


class Turns:
    """A side with no bot is a person's. The bots move at once, so it is always a person's turn."""

    def __init__(
        self,
        engine: Engine,
        start: State,
        announcer: Announcer | None = None,
        runner: Runner | None = None,
    ) -> None:
        self.engine = engine
        self.start = start
        self._announcer = announcer
        self._runner = runner
        self._history = [self._with_replies(Position(start))]

    @property
    def now(self) -> Position:
        return self._history[-1]

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def moves(self) -> int:
        """How many decisions people have made."""
        return len(self._history) - 1

    @property
    def over(self) -> bool:
        return self.state.halted

    @property
    def pacmans_turn(self) -> bool:
        return self.state.announced is not None

    def play(self, move: Move) -> None:
        """Make the move of the side whose turn it is."""
        play = self._run if self.pacmans_turn else self._announce
        self._history.append(self._with_replies(play(self.now, move)))

    def undo(self) -> bool:
        """Go back to a person's last decision, if there was one."""
        if not self.moves:
            return False
        self._history.pop()
        return True

    def _with_replies(self, position: Position) -> Position:
        state = position.state
        if self._announcer and state.announced is None and not state.halted:
            tiles, intent = self._announcer((*position.starts, state))
            return replace(self._announce(position, tiles), intent=intent)
        if self._runner and state.announced is not None:
            return self._run(position, self._runner(state))
        return position

    def _announce(self, position: Position, tiles: Move) -> Position:
        state = self.engine.announce(position.state, tiles)
        return replace(position, state=state, starts=(*position.starts, position.state))

    def _run(self, position: Position, steps: Move) -> Position:
        before = state = position.state
        for tile in steps:
            state = self.engine.step(state, tile)
        rounds = (*position.rounds, Round(before.announced or (), steps))
        state = state if state.halted else self.engine.arrive(state)
        return replace(position, state=state, rounds=rounds)


class Adviser:
    """An announcer whose answer depends only on the game so far, however often it was undone.

    A hunter remembers its net, so it is kept for as long as its moves are the ones played, and
    after an undo a new one is taken through the game again.
    """

    def __init__(self, engine: Engine, make_hunter: Callable[[], Hunter]) -> None:
        self._engine = engine
        self._make_hunter = make_hunter
        self._hunter: Hunter | None = None
        self._seen: list[State] = []
        self._tiles: Move = ()

    def __call__(self, starts: Sequence[State]) -> tuple[Move, Intent]:
        if list(starts[: len(self._seen)]) != self._seen:
            self._hunter, self._seen = None, []
        for state in starts[len(self._seen) :]:
            if self._hunter is None or state.ghosts != self._tiles:
                self._hunter = self._make_hunter()
            self._tiles = tuple(self._hunter(View(self._engine, state)))
            self._seen.append(state)
        assert self._hunter is not None
        return self._tiles, self._hunter.intent


def runner_of(engine: Engine, bot: PacmanBot) -> Runner:
    """For a bot that can be handed any position."""
    return lambda state: tuple(Match(engine, pacman=bot, start=state).steps_for())
