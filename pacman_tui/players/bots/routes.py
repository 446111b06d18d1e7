"""Paths from a tile to a dot. Each is a list of steps, empty if there is no path."""

from collections.abc import Container, Set
from random import Random

from pacman_tui.maze.board import Board, Tile

_LONGEST_STRETCH = 300
_DETOUR_SEARCH = 120  # tiles looked at for each detour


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
    """The path down which a depth-first search first comes next to a goal."""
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
    """A path with the same ends that never crosses itself, lengthened by detours with more dots."""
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
    """Fresh tiles from ``path[index]`` to a later place, that beat the part which they replace."""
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
