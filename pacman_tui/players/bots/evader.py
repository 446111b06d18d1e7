"""A Pac-Man for finite speeds, who keeps room to run and eats while he has it.

He rates each tile that he can end the round on by its *room*: the tiles that he could reach from
there before any ghost, each counted by how long before. That is a heuristic, and proves nothing.
"""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import PacmanBot
from pacman_tui.players.view import View

if TYPE_CHECKING:
    from pacman_tui.players.study import Study

_FAR = 24  # rounds; a ghost that needs longer is no threat yet
_MOST_ENDS = 14
_MOST_TILES = 260


class Evader(PacmanBot):
    name = "evader"

    def __init__(self, study: Study, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"evader pacman {seed}")
        self._speed = settings.speed

    def __call__(self, view: View) -> list[Tile]:
        board, state = view.board, view.state
        reach = view.engine.reachable(state)
        threatened = view.engine.threatened(state)
        arrival = board.distances(threatened, limit=_FAR)
        ends = [tile for tile in reach if tile not in threatened] or [view.pacman]
        ends = sorted(ends, key=lambda t: -arrival.get(t, _FAR))[:_MOST_ENDS]

        def worth(end: Tile) -> float:
            room, seen, frontier, steps = 0.0, {end}, [end], 0
            while frontier and len(seen) < _MOST_TILES:
                steps += 1
                beyond = []
                for tile in frontier:
                    for near in board.neighbours[tile]:
                        if near not in seen:
                            seen.add(near)
                            lead = arrival.get(near, _FAR) - steps / self._speed
                            if lead > 0:
                                beyond.append(near)
                                room += min(lead, 3)
                frontier = beyond
            return room + self._rng.random()

        return board.descend(max(ends, key=worth), reach)[-2::-1]
