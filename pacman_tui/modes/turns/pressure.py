"""Flying ghosts who are too few to win, and so make every round a question for Pac-Man.

A net that must stall threatens nobody who sits still far from it. These ghosts land round the
place where he is, so that he has to move, and leave him as little of the haven as they can.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING

from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.modes.turns.history import Adviser, Move
from pacman_tui.strategy.intent import Intent

if TYPE_CHECKING:
    from pacman_tui.maze.junctions import JunctionGraph
    from pacman_tui.strategy.haven.haven import Haven

_GROWTHS = 40
_LARGEST_POCKET = 40
"""In junctions."""
_WORK = 40_000
"""Announcements weighed in a round, times the board's tiles."""


class PressureHunter:
    """An announcer. Once the adviser's hunter can force a capture, it is left to do so."""

    def __init__(self, adviser: Adviser, graph: JunctionGraph, haven: Haven) -> None:
        self._adviser, self._haven = adviser, haven
        self._corridors = graph.corridors
        self._next_to: dict[Tile, list[Tile]] = {vertex: [] for vertex in graph.vertices}
        for one, other in graph.edges:
            self._next_to[one].append(other)
            self._next_to[other].append(one)

    def __call__(self, starts: Sequence[State]) -> tuple[Move, Intent | None]:
        tiles, intent = self._adviser(starts)
        if intent.rounds_left is not None:
            return tiles, intent
        state = starts[-1]
        fences = self._fences(state, Random(state.round))
        moves = list(dict.fromkeys(self._manning(state, fence) for fence in fences))
        lately = {frozenset(start.ghosts) for start in starts[-4:]}

        def comfort(move: Move) -> tuple[bool, bool, int]:
            safe = self._haven.safe_tiles(replace(state, announced=move))
            one_step = not safe.isdisjoint(self._haven.board.neighbours[state.pacman])
            return one_step, frozenset(move) in lately, len(safe)

        return min(moves[: max(_WORK // len(self._haven.board.tiles), 1)], key=comfort), None

    def _fences(self, state: State, random: Random) -> Iterator[Collection[Tile]]:
        """Junctions round Pac-Man, few enough to leave a ghost over to land on him."""
        pacman, team = state.pacman, len(state.ghosts)
        yield ()
        yield from combinations(self._next_to.get(pacman, ()), min(team - 1, 2))
        for _ in range(_GROWTHS):
            if pacman in self._next_to:
                inside, fence = {pacman}, list(self._next_to[pacman])
            else:
                way = next(way for way in self._corridors if pacman in way)
                inside, fence = set(), [way[0], way[-1]]
            while fence and len(inside) < _LARGEST_POCKET:
                if len(fence) < team:
                    yield tuple(fence)
                seen = {*inside, *fence}
                beyond = {v: [n for n in self._next_to[v] if n not in seen] for v in fence}
                vertex = min(fence, key=lambda v: len(beyond[v]) + 2 * random.random())
                inside.add(vertex)
                fence = [v for v in fence if v != vertex] + beyond[vertex]

    @staticmethod
    def _manning(state: State, fence: Collection[Tile]) -> Move:
        """Ghosts on the fence stay, others fly to it, and the first left over lands on him."""
        ghosts = state.ghosts
        vacant = iter(dict.fromkeys([*sorted(set(fence) - set(ghosts)), state.pacman]))
        return tuple(
            tile if tile in fence and ghosts.index(tile) == ghost else next(vacant, tile)
            for ghost, tile in enumerate(ghosts)
        )
