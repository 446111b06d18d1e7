"""How ghosts that hold no post run Pac-Man down: together, each by a way of its own."""

from collections import Counter
from collections.abc import Iterable
from heapq import heappop, heappush
from random import Random

from pacman_tui.maze.board import Board, Tile
from pacman_tui.players.net.closing import Move
from pacman_tui.players.view import View

_SHARED_TILE = 3
"""What a tile costs, in steps, for each ghost that is already coming that way."""
_TURNING_BACK = 6
_ROUNDS_BETWEEN_TURNS = 6
_FAR = 60
"""A ghost further away than this keeps to its way for a while, to save searching."""
_MOST_CLAIMS = 8


class Pursuit:
    def __init__(self, board: Board, random: Random) -> None:
        self._board, self._random = board, random
        self._came_from: dict[int, Tile] = {}
        self._turned: dict[int, int] = {}
        self._kept: dict[int, list[Tile]] = {}

    def notice(self, view: View, announced: Iterable[Tile]) -> None:
        """Remember which way each ghost is going, whoever steered it."""
        for ghost, (here, there) in enumerate(zip(view.ghosts, announced, strict=True)):
            if there != here:
                if there == self._came_from.get(ghost):
                    self._turned[ghost] = view.round
                self._came_from[ghost] = here

    def may_turn_back(self, view: View, ghost: int) -> bool:
        return view.round - self._turned.get(ghost, -_ROUNDS_BETWEEN_TURNS) >= _ROUNDS_BETWEEN_TURNS

    def turns_back(self, ghost: int, tile: Tile) -> bool:
        return tile == self._came_from.get(ghost)

    def moves(self, view: View, ghosts: list[int]) -> dict[int, Move]:
        if not ghosts:
            return {}
        return self._swoop(view, ghosts) if view.rules == "flying" else self._walk(view, ghosts)

    def _swoop(self, view: View, ghosts: list[int]) -> dict[int, Move]:
        """Flying ghosts land on him and on the junctions nearest to him."""
        near = self._board.distances([view.pacman], limit=_FAR)
        around = self._board.neighbours
        spots = sorted(near, key=lambda tile: tile != view.pacman and len(around[tile]) < 3)
        moves = {}
        for ghost in ghosts:
            tile = next((spot for spot in spots if spot != view.ghosts[ghost]), view.pacman)
            spots = [spot for spot in spots if spot != tile]
            moves[ghost] = Move(tile, "chase", tile)
        return moves

    def _walk(self, view: View, ghosts: list[int]) -> dict[int, Move]:
        near = self._board.distances([view.pacman], limit=_FAR)
        claims: Counter[Tile] = Counter()
        known: dict[tuple[Tile, Tile | None], list[Tile]] = {}
        moves = {}
        for rank, ghost in enumerate(sorted(ghosts, key=lambda g: near.get(view.ghosts[g], _FAR))):
            here = view.ghosts[ghost]
            way = self._kept.pop(ghost, [])
            if here in near or len(way) < 2 or way[0] != here:
                pose = here, self._came_from.get(ghost)
                if rank < _MOST_CLAIMS or pose not in known:
                    known[pose] = self._way(view, ghost, claims)
                way = known[pose]
                self._kept[ghost] = way[1 : len(way) // 3]
            else:
                self._kept[ghost] = way[1:]
            if rank < _MOST_CLAIMS:
                claims.update(way[1:-1])
            moves[ghost] = Move(way[1], "chase", self._way_in(way))
        return moves

    def _way_in(self, way: list[Tile]) -> Tile:
        """The last junction on a ghost's way: the exit that it cuts off."""
        around = self._board.neighbours
        return next((tile for tile in way[-2:0:-1] if len(around[tile]) > 2), way[-1])

    def _way(self, view: View, ghost: int, claims: Counter[Tile]) -> list[Tile]:
        """The cheapest way to Pac-Man, both ends included."""
        around, start = self._board.neighbours, view.ghosts[ghost]
        back = _TURNING_BACK if self.may_turn_back(view, ghost) else 10 * len(around)
        came_from = {start: start}
        heap = [
            (
                self._random.random() + _SHARED_TILE * claims[t] + back * self.turns_back(ghost, t),
                t,
                start,
            )
            for t in around[start]
        ]
        heap.sort()
        while view.pacman not in came_from:
            cost, tile, before = heappop(heap)
            if tile not in came_from:
                came_from[tile] = before
                for near in around[tile]:
                    if near not in came_from:
                        heappush(heap, (cost + 1 + _SHARED_TILE * claims.get(near, 0), near, tile))
        way = [view.pacman]
        while way[-1] != start:
            way.append(came_from[way[-1]])
        if len(way) > 1 and self.turns_back(ghost, way[-2]) and not self.may_turn_back(view, ghost):
            return [start, next((t for t in around[start] if t != way[-2]), way[-2])]
        return way[::-1]
