"""Routes for the bots that eat: paths to a dot, and closed walks over all of them.

A route is a list of steps, which is empty if there is no way.
"""

from collections.abc import Container, Set
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from pacman_tui.maze.board import Board, Tile

_LONGEST_STRETCH = 300
_DETOUR_SEARCH = 120  # tiles looked at for each detour
_MOST_DISTANCES = 250_000
_WORK = 300_000  # tiles copied before the search gives up


def breadth_first(
    board: Board, start: Tile, goals: Container[Tile], blocked: Container[Tile], rng: Random
) -> list[Tile]:
    """A shortest path to one of the nearest goals."""
    came_from = {start: start}
    frontier = [start]
    while frontier:
        beyond = []
        for tile in frontier:
            for near in board.neighbours[tile]:
                if near not in came_from and near not in blocked:
                    came_from[near] = tile
                    beyond.append(near)
        if found := [tile for tile in beyond if tile in goals]:
            steps = [rng.choice(found)]
            while came_from[steps[-1]] != start:
                steps.append(came_from[steps[-1]])
            return steps[::-1]
        frontier = beyond
    return []


def depth_first(
    board: Board, start: Tile, goals: Container[Tile], blocked: Container[Tile], rng: Random
) -> list[Tile]:
    """The path by which a random depth-first search from ``start`` first reaches a goal."""
    path, seen = [start], {start}
    while path:
        exits = [t for t in board.neighbours[path[-1]] if t not in seen and t not in blocked]
        if not exits:
            path.pop()
            continue
        path.append(rng.choice([tile for tile in exits if tile in goals] or exits))
        seen.add(path[-1])
        if path[-1] in goals:
            break
    return path[1:]


def stretched(
    board: Board, start: Tile, steps: list[Tile], dots: Set[Tile], blocked: Container[Tile]
) -> list[Tile]:
    """Lengthen a route by detours that hold more dots. It keeps its ends and repeats no tile."""
    path, index = [start, *steps], 0
    places = {tile: place for place, tile in enumerate(path)}
    while index < len(path) - 1 and len(path) < _LONGEST_STRETCH:
        if found := _detour(board, path, places, index, dots, blocked):
            detour, rejoin = found
            path[index + 1 : rejoin] = detour
            places = {tile: place for place, tile in enumerate(path)}
        else:
            index += 1
    return path[1:]


def _detour(
    board: Board,
    path: list[Tile],
    places: dict[Tile, int],
    index: int,
    dots: Set[Tile],
    blocked: Container[Tile],
) -> tuple[list[Tile], int] | None:
    """Find a detour from ``path[index]`` with more tiles and dots than the stretch it replaces.

    Returns its tiles and the index where it rejoins, or None. ``places`` gives each tile's index.
    """
    trails: list[list[Tile]] = [[]]
    seen: set[Tile] = set()
    for trail in trails:
        for near in board.neighbours[trail[-1] if trail else path[index]]:
            if near in places:
                skipped = path[index + 1 : places[near]]
                gain = len(dots & set(trail)) - len(dots & set(skipped))
                if places[near] > index and len(trail) > len(skipped) and gain > 0:
                    return trail, places[near]
            elif near not in seen and near not in blocked and len(seen) < _DETOUR_SEARCH:
                seen.add(near)
                trails.append([*trail, near])
    return None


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
    """Shorten the tour ``order`` in place, by reversing stretches while that helps (2-opt)."""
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


def hamiltonian_cycle(board: Board) -> list[Tile] | None:
    """A cycle through every tile once, or None if a short search finds none."""
    return _comb(board) or _search(board)


def _comb(board: Board) -> list[Tile] | None:
    """A zigzag cycle through every tile, if the board is an open rectangle with an even side."""
    xs = range(min(x for x, _ in board.tiles), max(x for x, _ in board.tiles) + 1)
    ys = range(min(y for _, y in board.tiles), max(y for _, y in board.tiles) + 1)
    if len(board.tiles) != len(xs) * len(ys) or len(board.tiles) % 2 or min(len(xs), len(ys)) < 2:
        return None
    turned = len(ys) % 2
    across, down = (ys, xs) if turned else (xs, ys)
    cycle = [(a, d) for row, d in enumerate(down) for a in across[1:][:: -1 if row % 2 else 1]]
    cycle += [(across[0], d) for d in reversed(down)]
    return [(d, a) for a, d in cycle] if turned else cycle


@dataclass
class _Paths:
    """Part of a Hamiltonian cycle: the edges that are taken, and those that still may be."""

    taken: dict[Tile, tuple[Tile, ...]]
    open: dict[Tile, tuple[Tile, ...]]
    far_end: dict[Tile, Tile]
    missing: int

    def drop(self, a: Tile, b: Tile) -> None:
        self.open[a] = tuple(tile for tile in self.open[a] if tile != b)
        self.open[b] = tuple(tile for tile in self.open[b] if tile != a)

    def take(self, a: Tile, b: Tile) -> bool:
        """Add the edge a-b to the cycle. False if that would make a fork or close it too early."""
        one, other = self.far_end.get(a, a), self.far_end.get(b, b)
        if len(self.taken[a]) == 2 or len(self.taken[b]) == 2 or (one == b and self.missing > 1):
            return False
        self.drop(a, b)
        self.taken[a] += (b,)
        self.taken[b] += (a,)
        self.far_end[one], self.far_end[other] = other, one
        self.missing -= 1
        return True

    def settle(self, tiles: list[Tile]) -> bool:
        """Take or drop the edges that are forced, as each tile needs two. False on a conflict."""
        while tiles:
            tile = tiles.pop()
            wanted, options = 2 - len(self.taken[tile]), self.open[tile]
            if len(options) < wanted:
                return False
            if wanted in (0, len(options)):
                for near in options:
                    if not wanted:
                        self.drop(tile, near)
                    elif not self.take(tile, near):
                        return False
                tiles += options
        return True


def _search(board: Board) -> list[Tile] | None:
    """Find a Hamiltonian cycle by backtracking. In a maze nearly every choice is forced."""
    if len(board.tiles) > _WORK // 10:
        return None
    paths = _Paths(dict.fromkeys(board.tiles, ()), dict(board.neighbours), {}, len(board.tiles))
    stack = [paths] if paths.settle(list(board.neighbours)) else []
    for _ in range(_WORK // len(board.tiles)):
        if not stack:
            break
        paths = stack.pop()
        if not paths.missing:
            cycle = [board.pacman, paths.taken[board.pacman][0]]
            while len(cycle) < len(board.tiles):
                cycle += [tile for tile in paths.taken[cycle[-1]] if tile != cycle[-2]]
            return cycle
        a, b = next((tile, options[0]) for tile, options in paths.open.items() if options)
        without = _Paths(dict(paths.taken), dict(paths.open), dict(paths.far_end), paths.missing)
        without.drop(a, b)
        if without.settle([a, b]):
            stack.append(without)
        if paths.take(a, b) and paths.settle([a, b]):
            stack.append(paths)
    return None
