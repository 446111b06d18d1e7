"""The board: which tiles can be walked on, and what lies on them at the start."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, fields
from enum import Enum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from pacman_tui.errors import InputError

if TYPE_CHECKING:
    import networkx as nx

Tile = tuple[int, int]
"""``(x, y)``, from 0 at the top left."""
Edge = tuple[Tile, Tile]


class Direction(Enum):
    """The four directions, in the order in which the original arcade game breaks ties."""

    UP = (0, -1)
    LEFT = (-1, 0)
    DOWN = (0, 1)
    RIGHT = (1, 0)

    @property
    def opposite(self) -> Direction:
        dx, dy = self.value
        return Direction((-dx, -dy))


_STEPS = {way: way.value for way in Direction}


def reading_order(tile: Tile) -> tuple[int, int]:
    """A sort key: top to bottom, then left to right."""
    return tile[1], tile[0]


@lru_cache(maxsize=1)  # a board is made from a drawing or a board, mostly with the same tiles
def _touching(w: int, h: int, tiles: frozenset[Tile]) -> dict[Tile, tuple[Tile, ...]]:
    result = {}
    for tile in sorted(tiles, key=lambda t: t[1] * w + t[0]):
        x, y = tile
        around = (x, (y - 1) % h), ((x - 1) % w, y), (x, (y + 1) % h), ((x + 1) % w, y)
        distinct = around if min(w, h) > 2 else dict.fromkeys(t for t in around if t != tile)
        result[tile] = tuple(filter(tiles.__contains__, distinct))
    return result


@dataclass(frozen=True)
class Grid:
    """Open tiles and their edges. Tiles that touch are joined, also across opposite borders."""

    width: int
    height: int
    tiles: frozenset[Tile]
    _: KW_ONLY
    cuts: frozenset[Edge] = frozenset()
    """Pairs of tiles that are side by side, but have no edge between them."""
    links: frozenset[Edge] = frozenset()
    """Pairs of tiles that have an edge between them, though they are not side by side."""

    def __post_init__(self) -> None:
        # One form for each set of edges, so that equal graphs are equal.
        cuts, links = ({(min(e), max(e)) for e in edges} for edges in (self.cuts, self.links))
        if not all(a != b and {a, b} <= self.tiles for a, b in links):
            raise InputError("a link must join two open tiles")
        near = _touching(self.width, self.height, self.tiles) if cuts or links else {}
        touching = {(a, b) for a, b in cuts | links if b in near.get(a, ())}
        vars(self).update(cuts=frozenset(touching - links), links=frozenset(links - touching))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def toward(self, tile: Tile, direction: Direction) -> Tile | None:
        """The neighbour in that direction, or None if a wall is there."""
        dx, dy = direction.value
        target = (tile[0] + dx) % self.width, (tile[1] + dy) % self.height
        if not (self.cuts or self.links):
            return target if target != tile and target in self.tiles else None
        around = self.neighbours.get(tile, ())
        linked = (near for near in around if self.direction(tile, near) is direction)
        return target if target in around else next(linked, None)

    def direction(self, start: Tile, end: Tile) -> Direction | None:
        """The direction from ``start`` to its neighbour ``end``. None if they are not joined.

        For a *link* (an edge between tiles that are not side by side), it is the closest direction.
        """
        if end not in self.neighbours.get(start, ()):
            return None
        for way, (dx, dy) in _STEPS.items():
            if ((start[0] + dx) % self.width, (start[1] + dy) % self.height) == end:
                return way
        dx, dy = end[0] - start[0], end[1] - start[1]
        return max(_STEPS, key=lambda way: way.value[0] * dx + way.value[1] * dy)

    @cached_property
    def neighbours(self) -> dict[Tile, tuple[Tile, ...]]:
        """Each tile's neighbours (up, left, down, right, linked), the tiles in reading order."""
        result = dict(_touching(self.width, self.height, self.tiles))
        for pair in sorted(self.cuts | self.links):
            for a, b in (pair, pair[::-1]):
                others = tuple(near for near in result[a] if near != b)
                result[a] = others if pair in self.cuts else (*others, b)
        return result

    @property
    def edges(self) -> list[Edge]:
        return [(a, b) for a, around in self.neighbours.items() for b in around if a < b]

    @property
    def tunnels(self) -> frozenset[Edge]:
        """The edges that join opposite borders."""
        right, bottom = self.width - 1, self.height - 1
        across = [((0, y), (right, y)) for y in range(self.height) if right > 1]
        down = [((x, 0), (x, bottom)) for x in range(self.width) if bottom > 1]
        return frozenset(filter(self.tiles.issuperset, across + down)) - self.cuts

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

    def parts(
        self, starts: Iterable[Tile], blocked: Container[Tile] = ()
    ) -> Iterator[dict[Tile, int]]:
        """Yield the `distances` from one of ``starts`` in each connected part that holds any."""
        seen: set[Tile] = set()
        for start in starts:
            if start not in seen and start not in blocked:
                seen.update(part := self.distances([start], blocked))
                yield part

    def descend(self, start: Tile, distances: dict[Tile, int]) -> list[Tile]:
        """A shortest path from ``start`` to a source of the `distances` map, with both ends."""
        way = [start]
        for steps in range(distances[start] - 1, -1, -1):
            way.append(next(t for t in self.neighbours[way[-1]] if distances.get(t) == steps))
        return way

    def steps_to(self, end: Tile, distances: dict[Tile, int]) -> list[Tile]:
        """A shortest path from a source of the `distances` map to ``end``, without the source."""
        return self.descend(end, distances)[-2::-1]

    def path(self, start: Tile, end: Tile, blocked: Container[Tile] = ()) -> list[Tile] | None:
        """The tiles of a shortest path to ``end``, without ``start``. None if there is no path."""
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


@dataclass(frozen=True)
class Board(Grid):
    """A connected grid of at least two tiles, with starts and food. Raises InputError otherwise.

    The ghost house and its doors are scenery: they are drawn, but are not among the ``tiles``.
    """

    pacman: Tile
    ghosts: tuple[Tile, ...]
    """Where ghosts start, never on Pac-Man. With more ghosts than these, the list repeats."""
    dots: frozenset[Tile] = frozenset()
    energizers: frozenset[Tile] = frozenset()
    house: frozenset[Tile] = frozenset()
    doors: frozenset[Tile] = frozenset()
    names: tuple[str, ...] = ()
    """If the board was made from an abstract graph, each tile's vertex name, in reading order."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(0 <= x < self.width and 0 <= y < self.height for x, y in self.tiles):
            raise InputError("a tile is off the board")
        if not self.tiles >= self.dots | self.energizers | {self.pacman, *self.ghosts}:
            raise InputError("the starts and the food must be on open tiles")
        if self.names and not len(self.tiles) == len(self.names) == len(set(self.names)):
            raise InputError("each vertex needs a name of its own")
        if self.pacman in self.ghosts:
            raise InputError("a ghost starts on Pac-Man")
        if not 2 <= len(self.tiles) == len(self.distances([self.pacman])):
            raise InputError("the board is not connected, or has only one tile")

    def ghost_starts(self, count: int) -> tuple[Tile, ...]:
        return tuple(self.ghosts[index % len(self.ghosts)] for index in range(count))
