"""Shortest paths to the junctions that ghosts are sent to, remembered within a fixed memory."""

from typing import Any

from pacman_tui.maze.board import Board, Tile

_MOST_ENTRIES = 1_000_000


class DistanceCache:
    """Every tile's distance from the targets that were last asked for."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._maps: dict[Tile, dict[Tile, int]] = {}
        self._room = max(_MOST_ENTRIES // len(board.tiles), 4)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_maps": {}}

    def distances(self, target: Tile) -> dict[Tile, int]:
        found = self._maps.get(target)
        if found is None:
            if len(self._maps) >= self._room:
                del self._maps[next(iter(self._maps))]
            found = self._maps[target] = self.board.distances([target])
        return found

    def walk(self, tile: Tile, target: Tile, rounds: int) -> list[Tile]:
        """Where a walker is after each round. It stays on the target once it is there."""
        distances, neighbours = self.distances(target), self.board.neighbours
        left = distances[tile]
        route = []
        for steps in range(left - 1, max(left - rounds, 0) - 1, -1):
            for tile in neighbours[tile]:  # noqa: B020
                if distances[tile] == steps:
                    break
            route.append(tile)
        return route + [target] * (rounds - len(route))
