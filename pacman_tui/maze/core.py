"""The *core* of a board: the part that decides how many ghosts it takes to catch Pac-Man.

Dead-end branches are pruned, corridors become edges between junctions, and loops (corridors from a
junction to itself) are dropped. Two ghosts clear any of what is left out, so it only matters on
boards that need fewer than three.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import Corridor, trace

Zones = tuple[frozenset[Tile], ...]


@dataclass(frozen=True)
class Core:
    """A board reduced to junctions and corridors, with the loops and dead ends that it left out."""

    vertices: tuple[Tile, ...]
    corridors: tuple[Corridor, ...]
    """The paths between junctions. Parallel ones are all kept: they matter to walking ghosts."""
    loops: tuple[Corridor, ...]
    pruned: tuple[tuple[Tile, Tile], ...]
    """Each tile of a dead-end branch with the tile that it hangs from, outermost first."""

    @classmethod
    def of(cls, board: Board) -> Core:
        left = dict(board.neighbours)
        pruned = []
        tips = [tile for tile, around in left.items() if len(around) == 1]
        for tile in tips:
            if not left[tile]:
                break  # the centre of a board with no cycle
            (stem,) = left.pop(tile)
            pruned.append((tile, stem))
            left[stem] = tuple(near for near in left[stem] if near != tile)
            if len(left[stem]) == 1:
                tips.append(stem)
        stops = {tile for tile, around in left.items() if len(around) != 2} or {next(iter(left))}
        ways = trace(left, stops)
        return cls(
            tuple(sorted(stops, key=reading_order)),
            tuple(way for way in ways if way[0] != way[-1]),
            tuple(way for way in ways if way[0] == way[-1]),
            tuple(pruned),
        )

    @property
    def edges(self) -> list[tuple[Tile, Tile]]:
        return [(way[0], way[-1]) for way in self.corridors]

    @property
    def has_cycle(self) -> bool:
        return bool(self.corridors or self.loops)

    def extend(self, order: Iterable[Tile]) -> list[Tile]:
        """Extend an elimination order of the core's vertices to one of all the board's tiles.

        The other tiles go first. That keeps the order's width, or raises it to at most 2.
        """
        tiles = [tile for tile, _ in self.pruned]
        for way in (*self.loops, *self.corridors):
            tiles += way[1:-1]
        return [*tiles, *order]

    def spread(self, zones: Iterable[Iterable[Tile]], share_corridors: bool) -> Zones:
        """Grow sets of the core's vertices into sets of tiles, along their corridors.

        A corridor between two sets is split between them if ``share_corridors``, or else left out.
        """
        owner = {vertex: index for index, zone in enumerate(zones) for vertex in zone}
        for way in (*self.loops, *self.corridors):
            first, last = owner.get(way[0]), owner.get(way[-1])
            if first is not None and last is not None and (share_corridors or first == last):
                half = len(way) // 2
                owner.update(dict.fromkeys(way[:half], first))
                owner.update(dict.fromkeys(way[half:], last))
        return self._gather(owner)

    def smallest_zones(self, board: Board) -> Zones:
        """Connected sets of tiles that all touch each other, as proof of a low treewidth.

        A board with a cycle gets three sets, proving at least 2. Any other gets two, proving 1.
        """
        if not self.has_cycle:
            return self._gather({tile: side for side, tile in enumerate(self.pruned[-1])})
        cycle = self._cycle(board)
        return self._gather({tile: 3 * at // len(cycle) for at, tile in enumerate(cycle)})

    def _cycle(self, board: Board) -> list[Tile]:
        if self.loops:
            return list(self.loops[0][1:])
        # Walking on, never straight back, must come round to an earlier tile.
        branches = {tile for tile, _ in self.pruned}
        way = list(self.corridors[0][:2])
        seen = {way[0]: 0}
        while way[-1] not in seen:
            seen[way[-1]] = len(way) - 1
            around = board.neighbours[way[-1]]
            way.append(next(t for t in around if t != way[-2] and t not in branches))
        return way[seen[way[-1]] : -1]

    def _gather(self, owner: dict[Tile, int]) -> Zones:
        """Group tiles by their ``owner``, each with the dead-end branches that hang from it."""
        for tile, stem in reversed(self.pruned):
            if stem in owner:
                owner.setdefault(tile, owner[stem])
        zones: dict[int, list[Tile]] = {}
        for tile in sorted(owner, key=reading_order):
            zones.setdefault(owner[tile], []).append(tile)
        return tuple(map(frozenset, zones.values()))
