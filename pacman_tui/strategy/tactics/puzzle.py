"""Puzzles: positions with a proved solution, and the random search that finds good ones.

A good one defeats the obvious move: every ghost stepping towards Pac-Man, or Pac-Man running to the
tile furthest from the ghosts. Half of the tries vary the best position so far, and a board with
nothing so good gets the best that was seen.
In a *catch* puzzle the player moves the ghosts, and in an *escape* Pac-Man. In each round the
ghosts *announce* their steps, then Pac-Man runs, then the ghosts step.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Move, Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.maze.board import Board
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.strategy.tactics.lookahead import Lookahead, OutOfNodes, Steps, announcements, runs

PuzzleKind = Literal["catch", "escape"]

KINDS: tuple[PuzzleKind, ...] = ("catch", "escape")
LEVELS = (1, 2, 3)

_NODES = 60_000
_NODES_A_POSITION = 2_500
_POSITIONS, _POSITIONS_A_TILE = 4_000, 20
_MARGIN = 3
"""An escape must hold this many rounds past the puzzle's end, so that it is more than a delay."""


@dataclass(frozen=True)
class Puzzle:
    """A position to solve, with a proved solution. Its methods' answers are exact."""

    kind: PuzzleKind
    board: Board
    speed: int
    rounds: int
    """In a catch, the fewest rounds that force a capture. In an escape, the rounds to survive."""
    start: State
    """The opening position. In an escape, the ghosts have already announced their move."""
    solution: tuple[Round, ...] = ()

    @cached_property
    def engine(self) -> Engine:
        settings = Settings(len(self.start.ghosts), speed=self.speed, rounds=self.rounds)
        return Engine(self.board, settings)

    def capture_time(self, state: State) -> int | None:
        """The rounds in which the ghosts can force a capture, or None if not before the end."""
        return self._lookahead.capture_time(state, self.rounds - state.round)

    def best_run(self, state: State) -> Steps:
        """Pac-Man's steps that last longest; among equals, those that end furthest from a ghost."""
        room = self.board.distances(state.announced or ())

        def merit(steps: Steps) -> tuple[int, int]:
            after = self.engine.finish_round(state, steps)
            return self._lifetime(after), room[after.pacman]

        return max(runs(self.engine, state), key=merit)

    def best_announcement(self, state: State) -> Move:
        """The ghosts' move that captures soonest, or else leaves Pac-Man fewest ways to survive."""
        engine = self.engine

        def cost(tiles: Move) -> tuple[int, int]:
            told = engine.announce(state, tiles)
            lives = [self._lifetime(engine.finish_round(told, run)) for run in runs(engine, told)]
            return max(lives), lives.count(max(lives))

        return min(announcements(engine, state), key=cost)

    def winning_announcements(self, state: State) -> list[Move]:
        """Every move of the ghosts after which they can still catch Pac-Man in time."""
        engine, moves = self.engine, announcements(self.engine, state)
        return [it for it in moves if self.capture_time(engine.announce(state, it)) is not None]

    def best_line(self) -> tuple[Round, ...]:
        """The rounds that follow from the start if both sides play their best."""
        state, line = self.start, []
        while not state.halted:
            if state.announced is None:
                state = self.engine.announce(state, self.best_announcement(state))
            line.append(Round(state.announced or (), self.best_run(state)))
            state = self.engine.finish_round(state, line[-1].steps)
        return tuple(line)

    def _lifetime(self, state: State) -> int:
        """The round at whose end Pac-Man is caught, or one past the last."""
        time = self.capture_time(state)
        return self.rounds + 1 if time is None else state.round + time

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self.engine)


class _Recipe(NamedTuple):
    """The team, speed and difficulty to aim for in a puzzle of one kind and level."""

    ghosts: int
    speed: int
    depth: int
    """The rounds that the capture should take; in an escape, after Pac-Man's best wrong move."""
    horizon: int


_RECIPES = {
    "catch": (_Recipe(2, 1, 3, 5), _Recipe(2, 2, 5, 6), _Recipe(3, 2, 6, 8)),
    "escape": (_Recipe(2, 2, 3, 4), _Recipe(3, 2, 4, 6), _Recipe(3, 3, 6, 8)),
}


class _Find(NamedTuple):
    """A position that would do as a puzzle. ``flaws`` scores how far it is from the `_Recipe`."""

    flaws: int
    rounds: int
    start: State


def make_puzzle(board: Board, kind: PuzzleKind, seed: int, level: int = 1) -> Puzzle:
    """A proved puzzle on this board. The same arguments give the same puzzle."""
    if kind not in KINDS or level not in LEVELS:
        raise InputError(f"a puzzle is catch or escape, at level 1, 2 or 3, not {kind} {level}")
    recipe = _RECIPES[kind][level - 1]
    for ghosts in range(recipe.ghosts, 0, -1):
        dice = Dice((seed * len(KINDS) + KINDS.index(kind)) * len(LEVELS) + level)
        if find := _search(board, kind, recipe._replace(ghosts=ghosts), dice):
            puzzle = Puzzle(kind, board, recipe.speed, find.rounds, find.start)
            return replace(puzzle, solution=puzzle.best_line())
    raise InputError(f"found no {kind} puzzle on this board: try one with more loops")


def _search(board: Board, kind: PuzzleKind, recipe: _Recipe, dice: Dice) -> _Find | None:
    engine = Engine(board, Settings(recipe.ghosts, speed=recipe.speed))
    lookahead = Lookahead(engine)
    examine = _catches if kind == "catch" else _escapes
    best, spent, seen = None, 0, set()
    for _ in range(min(_POSITIONS, _POSITIONS_A_TILE * len(board.tiles))):
        if best and dice.chance(0.5):
            state = _nudged(board, best.start, dice)
        else:
            state = _scattered(engine, recipe.horizon + recipe.speed, dice)
        pieces = (state.pacman, *sorted(state.ghosts))
        if len(set(pieces)) < len(pieces) or pieces in seen:
            continue
        seen.add(pieces)
        lookahead.nodes = _NODES_A_POSITION
        with suppress(OutOfNodes):
            for find in examine(engine, lookahead, recipe, state):
                if best is None or find.flaws <= best.flaws:
                    best = find
        spent += _NODES_A_POSITION - lookahead.nodes
        if spent >= _NODES or (best and not best.flaws):
            break
    return best


def _scattered(engine: Engine, radius: int, dice: Dice) -> State:
    """A random position: Pac-Man anywhere, and the ghosts within ``radius`` of him."""
    pacman = dice.pick(list(engine.board.neighbours))
    near = list(engine.board.distances([pacman], limit=radius))[1:]
    ghosts = [dice.pick(near) for _ in range(engine.settings.ghosts)]
    return replace(engine.start(pacman, ghosts), dots=frozenset())


def _nudged(board: Board, state: State, dice: Dice) -> State:
    """A random position with everyone within a step of where they are in this one."""
    pacman, *ghosts = (dice.pick((t, *board.neighbours[t])) for t in (state.pacman, *state.ghosts))
    return replace(state, pacman=pacman, ghosts=tuple(ghosts), announced=None, steps=0)


def _catches(
    engine: Engine, lookahead: Lookahead, recipe: _Recipe, state: State
) -> Iterator[_Find]:
    rounds = lookahead.capture_time(state, recipe.horizon)
    if rounds is None or rounds < 2:
        return
    distances = engine.board.distances([state.pacman])
    winning = [
        tiles
        for tiles in announcements(engine, state)
        if lookahead.is_forced(engine.announce(state, tiles), rounds)
    ]
    obvious = any(
        all(distances[b] < distances[a] for a, b in zip(state.ghosts, tiles, strict=True))
        for tiles in winning
    )
    idle = any(
        lookahead.is_forced(replace(state, ghosts=tuple(t for t in state.ghosts if t != o)), rounds)
        for o in state.ghosts
    )
    loose = len(winning) > len(state.ghosts)
    yield _Find(max(recipe.depth - rounds, 0) + 2 * obvious + 2 * idle + loose, rounds, state)


def _escapes(
    engine: Engine, lookahead: Lookahead, recipe: _Recipe, state: State
) -> Iterator[_Find]:
    rounds = recipe.horizon
    for tiles in announcements(engine, state):
        start = engine.announce(state, tiles)
        ends = engine.reachable(start)
        after = {end: replace(state, pacman=end, ghosts=tiles) for end in ends if end not in tiles}
        safe = (end for end in after if not lookahead.is_forced(after[end], rounds - 1))
        escape = next(safe, None)
        if escape is None or next(safe, None) or len(after) < 2:
            continue
        if lookahead.is_forced(after.pop(escape), rounds - 1 + _MARGIN):
            continue
        depth = 1 + max(lookahead.capture_time(wrong, rounds) or 0 for wrong in after.values())
        room = engine.board.distances(tiles)
        obvious = room[escape] >= max(room[end] for end in after)
        yield _Find(max(recipe.depth - depth, 0) + 2 * obvious + (len(after) < 3), rounds, start)
