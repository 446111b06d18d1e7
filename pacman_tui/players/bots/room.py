"""Pac-Man's *room*: the tiles that he could reach before any ghost, whichever way they all went."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass

from pacman_tui.game.view import View
from pacman_tui.maze.board import Board, Tile

FAR = 24
"""Rounds. A ghost that needs longer is no threat yet."""

_MOST_TILES = 260
_AMPLE_LEAD = 3


def ghost_arrivals(view: View, fright: int) -> dict[Tile, int]:
    """The rounds after this one until a deadly ghost could be on each tile, up to `FAR`.

    ``fright`` is the length of a fright that starts now, or 0.
    """
    state = view.state
    due: defaultdict[int, list[Tile]] = defaultdict(list)
    for ghost, tile in enumerate(view.announced):
        if state.away[ghost]:
            due[state.away[ghost] - 1].append(view.engine.homes[ghost])
        else:
            harmless_for = fright or state.fright * state.frightened[ghost]
            due[max(harmless_for - 2, 0)].append(tile)
    arrivals: dict[Tile, int] = {}
    for rounds in range(FAR):
        for tile in due[rounds]:
            if tile not in arrivals:
                arrivals[tile] = rounds
                due[rounds + 1] += view.board.neighbours[tile]
    return arrivals


@dataclass(frozen=True)
class Room:
    steps: dict[Tile, int]
    """The steps to each tile, nearest first."""
    size: float
    """The tiles, each counted by Pac-Man's lead over the ghosts there, from 0 to 1."""

    @classmethod
    def around(cls, board: Board, start: Tile, arrivals: dict[Tile, int], speed: float) -> Room:
        neighbours, found, frontier = board.neighbours, {start: 0}, [start]
        steps, size = 0, 0.0
        while frontier and len(found) < _MOST_TILES:
            steps += 1
            rounds, beyond = steps / speed, []
            for tile in frontier:
                for near in neighbours[tile]:
                    if near not in found and (lead := arrivals.get(near, FAR) - rounds) > 0:
                        found[near] = steps
                        beyond.append(near)
                        size += lead if lead < _AMPLE_LEAD else _AMPLE_LEAD
            frontier = beyond
        return cls(found, size / _AMPLE_LEAD)

    def nearest(self, tiles: Set[Tile]) -> Tile | None:
        return next((tile for tile in self.steps if tile in tiles), None) if tiles else None
