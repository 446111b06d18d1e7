"""A game as it was played: its boards, settings and moves, enough to replay it with no bot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pacman_tui.errors import IllegalMove
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Board


@dataclass(frozen=True)
class Level:
    """The play on one board, over any number of lives."""

    board: Board
    settings: Settings
    start: State
    """A state from `Engine.start`, with any heading."""
    rounds: tuple[Round, ...]
    title: str = ""
    hunter: str = ""
    """The name of the hunter, the bot that steered the ghosts; empty for a person."""
    pacman: str = ""
    """The Pac-Man bot's name; empty for a person."""
    seed: int = 0
    """The random seed of the ghosts' bot."""
    unfinished: bool = False
    """The player quit during the last round, before the ghosts had made their move."""

    @classmethod
    def of(cls, match: Match, title: str = "", seed: int = 0) -> Level:
        """The match so far. A round that is under way is kept if Pac-Man has moved in it."""
        unfinished = match.pacmans_turn and bool(match.rounds[-1].steps)
        return cls(
            match.engine.board,
            match.engine.settings,
            match.start,
            tuple(match.rounds) if unfinished else match.ended_rounds,
            title,
            match.hunter.name if match.hunter else "",
            match.pacman.name if match.pacman else "",
            seed,
            unfinished,
        )

    @cached_property
    def engine(self) -> Engine:
        return Engine(self.board, self.settings)

    @cached_property
    def end(self) -> State:
        """The last state. Raises `IllegalMove` if the moves break the rules."""
        state = self.start
        for _, after in self.states():
            state = after
        return state

    def stops_in(self, number: int) -> bool:
        """Whether the player quit during round ``number``, counted from 0 in this level."""
        return self.unfinished and number == len(self.rounds) - 1

    def states(self) -> Iterator[tuple[State, State]]:
        """For each round, the state at its start and the state at its end."""
        engine, state = self.engine, self.start
        for number, moves in enumerate(self.rounds):
            before = engine.respawn(state) if state.dying else state
            if before.outcome is not None:
                raise IllegalMove(f"round {number} comes after the end of the game")
            try:
                state = engine.replay(before, moves)
            except IllegalMove as error:
                raise IllegalMove(f"in round {number}, {error}") from None
            if not self.stops_in(number):
                state = engine.finish_round(state)
            yield before, state


@dataclass(frozen=True)
class Recording:
    """A whole game, level by level."""

    levels: tuple[Level, ...]
    command: str = ""
    """The command that starts the same game. It is only ever shown."""
