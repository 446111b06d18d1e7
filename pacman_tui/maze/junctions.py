"""The junction graph: a board with each corridor drawn as one edge."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, product
from string import ascii_letters, ascii_lowercase, ascii_uppercase

from pacman_tui.maze.board import Board, Tile, reading_order

Corridor = tuple[Tile, ...]
"""The tiles from one vertex to another, both included."""


def trace(neighbours: dict[Tile, tuple[Tile, ...]], stops: set[Tile]) -> list[Corridor]:
    """Each corridor between two tiles of ``stops``, once. Other tiles must have two neighbours."""
    corridors = []
    entered = set()
    for start in sorted(stops, key=reading_order):
        for first in neighbours[start]:
            if (start, first) in entered:
                continue
            way = [start, first]
            while way[-1] not in stops:
                one, other = neighbours[way[-1]]
                way.append(other if one == way[-2] else one)
            entered.add((way[-1], way[-2]))
            corridors.append(tuple(way))
    return corridors


@dataclass(frozen=True)
class JunctionGraph:
    """A simple graph of which the board is a subdivision, so both have the same treewidth.

    Its vertices are the junctions, the dead ends, and just enough corridor tiles to keep loops
    and parallel corridors apart. A board that stands for a graph keeps every vertex, and its name.
    """

    vertices: tuple[Tile, ...]
    corridors: tuple[Corridor, ...]
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: Board) -> JunctionGraph:
        neighbours = board.neighbours
        stops = {tile for tile, around in neighbours.items() if len(around) != 2}
        stops = set(neighbours) if board.names else stops or {next(iter(neighbours))}
        joined = set()
        for way in sorted(trace(neighbours, stops), key=len):
            ends, length = frozenset((way[0], way[-1])), len(way) - 1
            if len(ends) == 1:
                stops.update((way[length // 3], way[length - length // 3]))
            elif ends in joined:
                stops.add(way[length // 2])
            joined.add(ends)
        vertices = tuple(sorted(stops, key=reading_order))
        return cls(vertices, tuple(trace(neighbours, stops)), board.names)

    @property
    def edges(self) -> list[tuple[Tile, Tile]]:
        return [(way[0], way[-1]) for way in self.corridors]

    @cached_property
    def longest_run(self) -> int:
        """An upper bound on the steps of a path that repeats no tile, and so on useful speed.

        Such a path uses at most two corridors at a vertex, and half a corridor more at either end.
        """
        lengths: dict[Tile, list[int]] = {vertex: [] for vertex in self.vertices}
        for way in self.corridors:
            for end in way[0], way[-1]:
                lengths[end].append(len(way) - 1)
        halves = sum(sum(sorted(here)[-2:]) for here in lengths.values())
        tiles = len(self.vertices) + sum(len(way) - 2 for way in self.corridors)
        return min(halves // 2 + max(map(max, lengths.values())), tiles - 1)

    @cached_property
    def labels(self) -> dict[Tile, str]:
        """A name for each vertex, in reading order."""
        return dict(zip(self.vertices, self.names or letters(len(self.vertices)), strict=True))


def letters(how_many: int) -> list[str]:
    """The first ``how_many`` vertex labels: A to Z, a to z, then Aa, Ab and so on."""
    longer = (product(ascii_uppercase, *[ascii_lowercase] * tail) for tail in count(1))
    names = chain(ascii_letters.swapcase(), map("".join, chain.from_iterable(longer)))
    return list(islice(names, how_many))
