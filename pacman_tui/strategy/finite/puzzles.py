"""Making puzzles: scatter ghosts round Pac-Man at random, and keep a position that proves good.

A good one defeats the obvious move: every ghost stepping towards him, or Pac-Man running to the
tile furthest from the ghosts. Half of the tries vary the best position so far, and a board with
nothing so good gets the best that was seen.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.maze.board import Board
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.strategy.finite.coach import best_line
from pacman_tui.strategy.finite.lookahead import Lookahead, OutOfNodes, announcements
from pacman_tui.strategy.finite.puzzle import Puzzle, PuzzleKind

__all__ = ["KINDS", "LEVELS", "Puzzle", "PuzzleKind", "make_puzzle"]

KINDS: tuple[PuzzleKind, ...] = ("catch", "escape")
LEVELS = (1, 2, 3)

_NODES = 60_000
_NODES_A_POSITION = 2_500
_POSITIONS, _POSITIONS_A_TILE = 4_000, 20
_MARGIN = 3
"""An escape must hold this many rounds past the horizon, so that it is more than a delay."""


class _Recipe(NamedTuple):
    ghosts: int
    speed: int
    depth: int
    """The rounds that the capture, or the refutation of the best wrong move, should take."""
    horizon: int


_RECIPES = {
    "catch": (_Recipe(2, 1, 3, 5), _Recipe(2, 2, 5, 6), _Recipe(3, 2, 6, 8)),
    "escape": (_Recipe(2, 2, 3, 4), _Recipe(3, 2, 4, 6), _Recipe(3, 3, 6, 8)),
}


class _Find(NamedTuple):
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
            puzzle = Puzzle(kind, seed, level, board, recipe.speed, find.rounds, find.start)
            return replace(puzzle, solution=best_line(puzzle))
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
    """Pac-Man anywhere, and the ghosts within ``radius`` of him."""
    pacman = dice.pick(list(engine.board.neighbours))
    near = list(engine.board.distances([pacman], limit=radius))[1:]
    ghosts = [dice.pick(near) for _ in range(engine.settings.ghosts)]
    return replace(engine.start(pacman, ghosts), dots=frozenset())


def _nudged(board: Board, state: State, dice: Dice) -> State:
    """Everyone within a step of where they were."""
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
