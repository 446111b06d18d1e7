"""Boards on which the flying and the walking threshold are both the number asked for.

Closing a corridor never raises either threshold. So each attempt makes a chain of boards, each a
corridor or two from the last, and bisects it. A chain may step over the target, since a board
must also be tight; then the next attempt starts afresh.

Only a board's true thresholds decide anything here, never how the solver found them or how long
it took. A better solver therefore gives every seed the same board.
"""

from collections.abc import Callable, Iterator
from itertools import islice

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import Analysis, analyze
from pacman_tui.maze.board import Board
from pacman_tui.maze.board_rules import starts_free
from pacman_tui.maze.cells import Cell, Size
from pacman_tui.maze.core import Core
from pacman_tui.maze.generators import arcade, carving
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.maze.generators.fusing import fusions
from pacman_tui.maze.generators.pieces import Pieces
from pacman_tui.treewidth.sliding import sliding_at_most
from pacman_tui.treewidth.solver import treewidth_at_most

_ATTEMPTS = 200

_FEW_FUSIONS = {3: 4, 4: 2, 5: 0, 6: 0}
"""Fused pieces look less like the arcade's, so a small board is first tried with no more."""
_CHOOSY_ATTEMPTS = 40
_SMALL = 120

_TOO_LOW, _TIGHT, _TOO_HIGH = -1, 0, 1


def generate(
    style: str, size: Size, threshold: int, dice: Dice, closed: frozenset[Cell]
) -> Analysis:
    """The analysis of an arcade or braid board that is tight at ``threshold``."""
    if style == "arcade":
        found = _arcade(size, threshold, dice)
    else:
        found = _braid(size, threshold, dice, closed)
    if found is None:
        raise InputError("none")
    return analyze(found)


def _arcade(size: Size, threshold: int, dice: Dice) -> Board | None:
    choosy = _CHOOSY_ATTEMPTS if size[0] * size[1] <= _SMALL else 0
    for attempt in range(_ATTEMPTS):
        pieces, board = arcade.layout(size, dice)
        limit = _FEW_FUSIONS[threshold] if attempt < choosy else None
        chain = [board, *islice(_ever_more_fused(pieces, dice), limit)]
        if found := _first_tight(chain.__getitem__, len(chain), threshold, _TOO_HIGH):
            return found
    return None


def _ever_more_fused(pieces: Pieces, dice: Dice) -> Iterator[Board]:
    while True:
        for fused in fusions(pieces, dice):
            if board := arcade.furnish(fused):
                break
        else:
            return
        pieces = fused
        yield board


def _braid(size: Size, threshold: int, dice: Dice, closed: frozenset[Cell]) -> Board | None:
    for attempt in range(_ATTEMPTS):
        maze = carving.braid(size, dice, closed, short_loops=attempt >= 5)
        found = _tight_by_opening(maze, threshold)
        if found and starts_free(found):
            return found
    return None


def _tight_by_opening(maze: carving.Carving, threshold: int) -> Board | None:
    tiles = frozenset(maze.tiles)
    openings = list(islice(maze.openings(), threshold**2))

    def board_at(index: int) -> Board:
        return carving.board_of(maze.size, tiles.union(openings[:index]))

    return _first_tight(board_at, len(openings) + 1, threshold, _TOO_LOW)


def _first_tight(
    board_at: Callable[[int], Board], length: int, threshold: int, early: int
) -> Board | None:
    """The first board of a chain that meets the threshold. Those before it miss by ``early``."""
    found = None
    low, high, index = 0, length, 0
    while low < high:
        board = board_at(index)
        verdict = _judge(board, threshold)
        if verdict == early:
            low = index + 1
        else:
            high = index
            found = board if verdict == _TIGHT else None
        index = (low + high) // 2
    return found


def _judge(board: Board, threshold: int) -> int:
    """No two junctions of a generated board touch, so its sliding number is its walking one."""
    core = Core.of(board)
    if not treewidth_at_most(core.vertices, core.edges, threshold - 1):
        return _TOO_HIGH
    # The walking threshold is at most one more than the treewidth, so a "no" settles both.
    return _TOO_LOW if sliding_at_most(core.vertices, core.edges, threshold - 1) else _TIGHT
