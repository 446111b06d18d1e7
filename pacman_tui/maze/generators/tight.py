"""Boards on which the flying and the walking threshold are both the number asked for.

Closing a corridor never raises either threshold. So each attempt makes a chain of boards, each a
corridor or two from the last, and bisects it. A chain may step over the target, since a board
must also be tight; then the next attempt starts afresh.

Only a board's true thresholds decide anything here, never how the solver found them or how long
it took. A better solver therefore gives every seed the same board.
"""

from bisect import bisect_left
from collections.abc import Iterator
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

_WINDING_ATTEMPTS = 5
"""After these, a braid's dead ends become short loops, which keep its treewidth low."""


def generate(
    style: str, size: Size, threshold: int, dice: Dice, closed: frozenset[Cell]
) -> Analysis:
    """The analysis of an arcade or braid board that is tight at ``threshold``."""
    for attempt in range(_ATTEMPTS):
        if style == "arcade":
            board = _arcade(size, threshold, dice, attempt)
        else:
            maze = carving.braid(size, dice, closed, short_loops=attempt >= _WINDING_ATTEMPTS)
            board = _braid(maze, threshold)
        if board and (analysis := analyze(board)).tight and analysis.flying.lower == threshold:
            return analysis
    raise InputError("none")


def _arcade(size: Size, threshold: int, dice: Dice, attempt: int) -> Board | None:
    """The least fused board on which that many flying ghosts win."""
    pieces, board = arcade.layout(size, dice)
    choosy = attempt < _CHOOSY_ATTEMPTS and size[0] * size[1] <= _SMALL
    limit = _FEW_FUSIONS[threshold] if choosy else None
    chain = [board, *islice(_ever_more_fused(pieces, dice), limit)]
    first = bisect_left(chain, True, key=lambda board: _flying_win(board, threshold))
    return chain[first] if first < len(chain) else None


def _ever_more_fused(pieces: Pieces, dice: Dice) -> Iterator[Board]:
    while True:
        for fused in fusions(pieces, dice):
            if board := arcade.furnish(fused):
                break
        else:
            return
        pieces = fused
        yield board


def _braid(maze: carving.Carving, threshold: int) -> Board | None:
    """The least opened board that needs that many walking ghosts, if no more flying ones."""
    tiles = frozenset(maze.tiles)
    openings = list(islice(maze.openings(), threshold**2))

    def opened(count: int) -> Board:
        return carving.board_of(maze.size, tiles.union(openings[:count]))

    counts = range(len(openings) + 1)
    first = bisect_left(counts, True, key=lambda n: not _walking_win(opened(n), threshold - 1))
    board = opened(first)
    return (
        board if first in counts and starts_free(board) and _flying_win(board, threshold) else None
    )


def _flying_win(board: Board, ghosts: int) -> bool:
    core = Core.of(board)
    return treewidth_at_most(core.vertices, core.edges, ghosts - 1)


def _walking_win(board: Board, ghosts: int) -> bool:
    """Exact, because no two junctions of a generated board touch."""
    core = Core.of(board)
    return sliding_at_most(core.vertices, core.edges, ghosts)
