"""The board: which tiles can be walked on, and what lies on them at the start."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass, fields
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx as nx

Tile = tuple[int, int]
"""``(x, y)``, from 0 at the top left."""


class Direction(Enum):
    """The four steps, in the order in which the arcade breaks ties."""

    UP = (0, -1)
    LEFT = (-1, 0)
    DOWN = (0, 1)
    RIGHT = (1, 0)

    @property
    def opposite(self) -> Direction:
        dx, dy = self.value
        return Direction((-dx, -dy))


_STEPS = [(way, way.value) for way in Direction]


def reading_order(tile: Tile) -> tuple[int, int]:
    """A sort key: top to bottom, then left to right."""
    return tile[1], tile[0]


@dataclass(frozen=True)
class Board:
    """A connected set of at least two tiles. Open tiles on opposite borders join as a tunnel.

    The ghost house and its doors are scenery: they are drawn, but are not among the ``tiles``.
    """

    width: int
    height: int
    tiles: frozenset[Tile]
    pacman: Tile
    ghosts: tuple[Tile, ...]
    """Where ghosts start, never on Pac-Man. A larger team goes through these again."""
    dots: frozenset[Tile] = frozenset()
    energizers: frozenset[Tile] = frozenset()
    house: frozenset[Tile] = frozenset()
    doors: frozenset[Tile] = frozenset()

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def ghost_starts(self, count: int) -> tuple[Tile, ...]:
        return tuple(self.ghosts[index % len(self.ghosts)] for index in range(count))

    def toward(self, tile: Tile, direction: Direction) -> Tile | None:
        """The tile one step away, or None if a wall is there."""
        dx, dy = direction.value
        target = (tile[0] + dx) % self.width, (tile[1] + dy) % self.height
        return target if target != tile and target in self.tiles else None

    def direction(self, start: Tile, end: Tile) -> Direction | None:
        """The step that leads from one tile to the other, or None if they are not neighbours."""
        if start != end and end in self.tiles:
            for way, (dx, dy) in _STEPS:
                if ((start[0] + dx) % self.width, (start[1] + dy) % self.height) == end:
                    return way
        return None

    @cached_property
    def neighbours(self) -> dict[Tile, tuple[Tile, ...]]:
        """Each tile's neighbours (up, left, down, right), with the tiles in reading order."""
        width, height, tiles = self.width, self.height, self.tiles
        result = {}
        for tile in sorted(tiles, key=reading_order):
            x, y = tile
            around = (
                (x, (y - 1) % height),
                ((x - 1) % width, y),
                (x, (y + 1) % height),
                ((x + 1) % width, y),
            )
            result[tile] = tuple(t for t in dict.fromkeys(around) if t in tiles and t != tile)
        return result

    @property
    def edges(self) -> list[tuple[Tile, Tile]]:
        return [(a, b) for a, around in self.neighbours.items() for b in around if a < b]

    @cached_property
    def graph(self) -> nx.Graph[Tile]:
        """The tiles as a frozen networkx graph."""
        import networkx as nx

        graph: nx.Graph[Tile] = nx.Graph()
        graph.add_nodes_from(self.neighbours)
        graph.add_edges_from(self.edges)
        nx.freeze(graph)
        return graph

    def distances(
        self, sources: Iterable[Tile], blocked: Container[Tile] = (), limit: int | None = None
    ) -> dict[Tile, int]:
        """Steps from the nearest source to each tile within ``limit``, nearest first."""
        neighbours = self.neighbours
        found = dict.fromkeys(sources, 0)
        frontier = list(found)
        steps = 0
        while frontier and (limit is None or steps < limit):
            steps += 1
            beyond = []
            for tile in frontier:
                for near in neighbours[tile]:
                    if near not in found and near not in blocked:
                        found[near] = steps
                        beyond.append(near)
            frontier = beyond
        return found

    def descend(self, start: Tile, distances: dict[Tile, int]) -> list[Tile]:
        """A shortest way from ``start`` to a source of ``distances``, both ends included."""
        way = [start]
        for steps in range(distances[start] - 1, -1, -1):
            way.append(next(t for t in self.neighbours[way[-1]] if distances.get(t) == steps))
        return way

    def steps_to(self, end: Tile, distances: dict[Tile, int]) -> list[Tile]:
        """The steps of a shortest path from the source of ``distances``, without the source."""
        return self.descend(end, distances)[-2::-1]

    def path(self, start: Tile, end: Tile, blocked: Container[Tile] = ()) -> list[Tile] | None:
        """The steps of a shortest way, without ``start``, or None if there is none."""
        came_from = {start: start}
        queue = [start]
        for tile in queue:
            if tile == end:
                steps = []
                while tile != start:
                    steps.append(tile)
                    tile = came_from[tile]
                return steps[::-1]
            for near in self.neighbours[tile]:
                if near not in came_from and near not in blocked:
                    came_from[near] = tile
                    queue.append(near)
        return None
