"""Playing a puzzle: judging a move, answering it, and giving a hint. Every answer is exact."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pacman_tui.game.moves import Round
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.plural import count
from pacman_tui.strategy.finite.lookahead import Lookahead, Steps, announcements, runs
from pacman_tui.strategy.finite.puzzle import Puzzle
from pacman_tui.strategy.finite.words import going, heading


@dataclass(frozen=True)
class Judgement:
    status: Literal["solved", "on track", "failed"]
    message: str


@dataclass(frozen=True)
class PuzzleHint:
    nudge: str
    """Gives little away."""
    text: str
    """Says the move."""
    tiles: tuple[Tile, ...]
    """The whole announcement, or Pac-Man's steps."""
    ghost: int | None = None
    """The ghost whose move matters most."""


def judge(puzzle: Puzzle, state: State) -> Judgement:
    """Whether the player can still solve the puzzle against the best defence."""
    time, left = _capture_time(puzzle, state), count(puzzle.rounds - state.round, "round")
    if puzzle.kind == "catch":
        if state.caught:
            return Judgement("solved", f"Caught in {count(state.round, 'round')}.")
        if state.halted:
            return Judgement("failed", f"He has lasted all {count(puzzle.rounds, 'round')}.")
        if time is None:
            return Judgement("failed", f"Now he can last the {left} left, whatever you do.")
        return Judgement("on track", f"Right: he cannot last {count(time, 'more round')}.")
    if state.caught:
        return Judgement("failed", "Caught.")
    if state.halted:
        return Judgement("solved", f"You have lasted all {count(puzzle.rounds, 'round')}.")
    if time is None:
        return Judgement("on track", f"Right: you can last the {left} left.")
    return Judgement("failed", f"Now the ghosts can force a capture in {count(time, 'round')}.")


def best_run(puzzle: Puzzle, state: State) -> Steps:
    """Pac-Man's steps: to survive if he can, else to last longest; then to keep his distance."""
    engine = puzzle.engine
    room = puzzle.board.distances(state.announced or ())

    def merit(steps: Steps) -> tuple[int, int]:
        after = engine.finish_round(state, steps)
        return _lifetime(puzzle, after), room[after.pacman]

    return max(runs(engine, state), key=merit)


def best_announcement(puzzle: Puzzle, state: State) -> tuple[Tile, ...]:
    """The quickest way to a capture, or else the move that leaves him fewest ways to survive."""
    engine = puzzle.engine

    def cost(tiles: tuple[Tile, ...]) -> tuple[int, int]:
        announced = engine.announce(state, tiles)
        lifetimes = [
            _lifetime(puzzle, engine.finish_round(announced, steps))
            for steps in runs(engine, announced)
        ]
        return max(lifetimes), lifetimes.count(max(lifetimes))

    return min(announcements(engine, state), key=cost)


def hint(puzzle: Puzzle, state: State) -> PuzzleHint | None:
    """Help with the player's move. None if it is not theirs, or no move solves the puzzle."""
    their_turn = (state.announced is None) == (puzzle.kind == "catch")
    if not their_turn or judge(puzzle, state).status != "on track":
        return None
    return _ghosts_hint(puzzle, state) if puzzle.kind == "catch" else _pacman_hint(puzzle, state)


def best_line(puzzle: Puzzle) -> tuple[Round, ...]:
    """The rounds that follow from the start if both sides play their best."""
    engine, state, line = puzzle.engine, puzzle.start, []
    while not state.halted:
        if state.announced is None:
            state = engine.announce(state, best_announcement(puzzle, state))
        line.append(Round(state.announced or (), best_run(puzzle, state)))
        state = engine.finish_round(state, line[-1].steps)
    return tuple(line)


def _ghosts_hint(puzzle: Puzzle, state: State) -> PuzzleHint:
    engine, board = puzzle.engine, puzzle.board
    best = best_announcement(puzzle, state)
    winning = [
        tiles
        for tiles in announcements(engine, state)
        if _capture_time(puzzle, engine.announce(state, tiles)) is not None
    ]
    distances = board.distances([state.pacman])
    closes_in = [distances[b] < distances[a] for a, b in zip(state.ghosts, best, strict=True)]
    ghost = min(range(len(best)), key=lambda g: (len({t[g] for t in winning}), closes_in[g]))
    here, there = state.ghosts[ghost], best[ghost]
    if here == there:
        return PuzzleHint(
            "One ghost does best to wait.", "This ghost holds its ground.", best, ghost
        )
    nudge = "Keep closing in." if closes_in[ghost] else "Head for where he will be, not for him."
    return PuzzleHint(nudge, f"This ghost goes {heading(board, here, there)}.", best, ghost)


def _pacman_hint(puzzle: Puzzle, state: State) -> PuzzleHint:
    steps = best_run(puzzle, state)
    room = puzzle.board.distances(state.announced or ())
    if not steps:
        nudge = "Running is not the only move."
    elif room[steps[-1]] < max(room[tile] for tile in puzzle.engine.reachable(state)):
        nudge = "Do not just keep your distance: count who reaches each junction first."
    else:
        nudge = "Count who reaches each junction first."
    return PuzzleHint(nudge, f"Try {going(puzzle.board, state.pacman, steps)}.", steps)


def _lifetime(puzzle: Puzzle, state: State) -> int:
    """The round at whose end he is caught, or one past the last."""
    time = _capture_time(puzzle, state)
    return puzzle.rounds + 1 if time is None else state.round + time


def _capture_time(puzzle: Puzzle, state: State) -> int | None:
    return _lookahead(puzzle).capture_time(state, puzzle.rounds - state.round)


@lru_cache(maxsize=1)
def _lookahead(puzzle: Puzzle) -> Lookahead:
    return Lookahead(puzzle.engine)
