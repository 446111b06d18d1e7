"""Short closed walks over a set of tiles."""

from collections.abc import Set
from itertools import pairwise
from random import Random

from pacman_tui.maze.board import Board, Tile
from pacman_tui.players.bots.hamilton import hamiltonian_cycle
from pacman_tui.players.bots.routes import breadth_first

_MOST_DISTANCES = 250_000


def closed_walk(board: Board, start: Tile, stops: Set[Tile], rng: Random) -> list[Tile]:
    """The steps of a walk from ``start`` over every stop and back.

    It is a Hamiltonian cycle if one is found. Otherwise it is short, but not proved shortest: the
    stops are taken nearest first, and on all but large boards that order is improved by 2-opt.
    """
    if cycle := hamiltonian_cycle(board):
        if rng.random() < 0.5:
            cycle.reverse()
        after = cycle.index(start) + 1
        return cycle[after:] + cycle[:after]
    order, left = [start], set(stops) - {start}
    while left:
        order.append(breadth_first(board, order[-1], left, (), rng)[-1])
        left.remove(order[-1])
    order.append(start)
    if len(order) * len(board.tiles) <= _MOST_DISTANCES:
        _untangle(order, {tile: board.distances([tile]) for tile in order})
    return [step for here, there in pairwise(order) for step in board.path(here, there) or ()]


def _untangle(order: list[Tile], distances: dict[Tile, dict[Tile, int]]) -> None:
    """Reverse any stretch whose reversal shortens the walk, until none does."""
    improved = True
    while improved:
        improved = False
        for first in range(1, len(order) - 2):
            before = distances[order[first - 1]]
            for last in range(first + 1, len(order) - 1):
                after = distances[order[last + 1]]
                head, tail = order[first], order[last]
                if before[tail] + after[head] < before[head] + after[tail]:
                    order[first : last + 1] = order[last : first - 1 : -1]
                    improved = True
