"""Generate a board in any style (arcade, braid or perfect), perhaps with a given threshold.

A *threshold* is the fewest ghosts that catch an infinitely fast Pac-Man. A board is *tight* if that
is the same for ghosts that walk and ghosts that fly. A *braid* is a maze with no dead ends.

Closing a corridor never raises either threshold. So each *attempt* makes a chain of boards, each a
corridor or two from the last, and bisects it. A chain may step over the target, since a board must
also be tight; then the next attempt starts afresh.

Only a board's true thresholds decide anything here, never how the solver found them or how long it
took. A better solver therefore gives every seed the same board.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from math import isqrt

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import Analysis, analyze
from pacman_tui.maze.board import Board
from pacman_tui.maze.board_rules import starts_free
from pacman_tui.maze.cells import Cell, Size
from pacman_tui.maze.core import Core
from pacman_tui.maze.generators import arcade, carving
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.treewidth.solver import suffices

_ATTEMPTS = 150

_FEWEST_CELLS = {("arcade", 5): 49, ("arcade", 6): 64, ("braid", 3): 16}
_MOST_CELLS = {("braid", 3): 225}
_MOST_CELLS_OTHERWISE = 900

_FEW_FUSIONS = {3: 4, 4: 2, 5: 0, 6: 0}
"""By threshold, the most wall merges in early attempts: merged walls look less like the arcade."""
_CHOOSY_ATTEMPTS = 30
"""After this many attempts any number of walls may merge, and every second try has small walls."""
_SMALL = 120

_WINDING_ATTEMPTS = 5
"""After so many attempts, a braid's dead ends become short loops, which keep its treewidth low."""


def generate(
    style: str, size: Size, threshold: int | None, seed: int, closed: frozenset[Cell]
) -> tuple[Board, Analysis | None]:
    """A board, and its analysis if a threshold was asked for. ``closed`` cells stay wall."""
    dice = Dice(seed)
    if threshold is not None:
        analysis = _tight(style, size, threshold, dice, closed)
        return analysis.board, analysis
    if style == "arcade":
        return arcade.layout(size, dice)[1], None
    carve = carving.braid if style == "braid" else carving.perfect
    return carving.board_of(size, carve(size, dice, closed).tiles), None


def _tight(style: str, size: Size, threshold: int, dice: Dice, closed: frozenset[Cell]) -> Analysis:
    """The analysis of an arcade or braid board that is tight at ``threshold``."""
    _check_size(style, size, threshold)
    for attempt in range(_ATTEMPTS):
        if style == "arcade":
            board = _arcade(size, threshold, dice, attempt)
        else:
            maze = carving.braid(size, dice, closed, short_loops=attempt >= _WINDING_ATTEMPTS)
            board = _braid(maze, threshold)
        if board and (analysis := analyze(board)).tight and analysis.flying.lower == threshold:
            return analysis
    beside, spare = (' beside the "42"', " or --42") if closed else ("", "")
    raise InputError(
        f"found no tight {style} board of threshold {threshold} in {size[0]}x{size[1]} cells"
        f"{beside}; try another size, or leave out --size{spare}"
    )


def _check_size(style: str, size: Size, threshold: int) -> None:
    """Refuse at once the sizes at which the search is bound, or very likely, to fail."""
    cells = size[0] * size[1]
    request = f"--threshold {threshold} in the {style} style"
    most = _MOST_CELLS.get((style, threshold), _MOST_CELLS_OTHERWISE)
    if cells > most:
        raise InputError(
            f"{request} goes up to {most} cells, such as {isqrt(most)}x{isqrt(most)}; "
            "choose a smaller size, or leave out --threshold"
        )
    # Walking ghosts sweep a grid of cells in a line as long as its shorter side.
    side = threshold if style == "braid" else min(arcade.SMALLEST)
    fewest = _FEWEST_CELLS.get((style, threshold), side * side)
    if min(size) < side or cells < fewest:
        square = isqrt(fewest - 1) + 1
        raise InputError(
            f"{size[0]}x{size[1]} cells are too few: {request} needs {fewest} cells and sides of "
            f"{side} or more, such as {square}x{square}; or leave out --size"
        )


def _arcade(size: Size, threshold: int, dice: Dice, attempt: int) -> Board | None:
    """One attempt: join wall pieces until ``threshold`` flying ghosts win, but no fewer do."""
    dense = attempt >= _CHOOSY_ATTEMPTS and attempt % 2 == 0
    pieces, board = arcade.layout(size, dice, dense)
    choosy = attempt < _CHOOSY_ATTEMPTS and size[0] * size[1] <= _SMALL
    limit = _FEW_FUSIONS[threshold] if choosy else None
    chain = [board, *islice(_ever_more_fused(pieces, dice), limit)]
    first = bisect_left(chain, True, key=lambda board: _ghosts_win(board, threshold))
    return None if first == len(chain) or _ghosts_win(chain[first], threshold - 1) else chain[first]


def _ever_more_fused(pieces: arcade.Pieces, dice: Dice) -> Iterator[Board]:
    while True:
        for fused in arcade.fusions(pieces, dice):
            if board := arcade.furnish(fused):
                break
        else:
            return
        pieces = fused
        yield board


def _braid(maze: carving.Carving, threshold: int) -> Board | None:
    """One attempt: open walls until it takes ``threshold`` ghosts, walking and flying alike."""
    tiles = frozenset(maze.tiles)
    openings = list(islice(maze.openings(), threshold**2))

    def opened(count: int) -> Board:
        return carving.board_of(maze.size, tiles.union(openings[:count]))

    counts, fewer = range(len(openings) + 1), threshold - 1
    first = bisect_left(counts, True, key=lambda n: not _ghosts_win(opened(n), fewer, walking=True))
    if first in counts and starts_free(board := opened(first)) and _ghosts_win(board, threshold):
        return board
    return None


def _ghosts_win(board: Board, ghosts: int, walking: bool = False) -> bool:
    """Whether this many ghosts always catch Pac-Man. Valid only if no two junctions touch."""
    core = Core.of(board)
    return suffices(core.vertices, core.edges, ghosts, sliding=walking)
