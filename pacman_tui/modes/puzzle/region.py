"""The part of a board that matters to a puzzle."""

from collections.abc import Iterable, Sequence

from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.finite.puzzle import Puzzle

_LEAST_SPAN = 10
"""In tiles. A closer look would lose the shape of the maze."""


def tiles_in_play(puzzle: Puzzle) -> set[Tile]:
    """The solution's tiles, and those that Pac-Man can run to in time before a ghost bars them."""
    board, start, speed = puzzle.board, puzzle.start, puzzle.speed
    nearest_ghost = board.distances(start.ghosts)
    tiles = edge = {start.pacman}
    for step in range(speed * puzzle.rounds):
        onward = {near for tile in edge for near in board.neighbours[tile]}
        edge = {tile for tile in onward - tiles if nearest_ghost[tile] > step // speed}
        tiles = tiles | edge
    solution = (tile for each in puzzle.solution for tile in (*each.announced, *each.steps))
    return {*tiles, *start.ghosts, *solution}


def corners(board: Board, tiles: Iterable[Tile]) -> tuple[Tile, Tile]:
    """The top left and bottom right of a rectangle that holds these tiles and their walls."""
    xs, ys = zip(*tiles, strict=True)
    (left, right), (top, bottom) = _span(xs, board.width), _span(ys, board.height)
    return (left, top), (right, bottom)


def _span(places: Sequence[int], size: int) -> tuple[int, int]:
    low, high = min(places), max(places)
    span = min(max(high - low + 2, _LEAST_SPAN), size - 1)
    first = min(max((low + high - span) // 2, 0), size - 1 - span)
    return first, first + span
