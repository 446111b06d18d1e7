"""Flying ghosts who are too few to win, and so make every round a question for Pac-Man.

A net that must stall threatens nobody who sits still far from it. These ghosts land round the
place where he is, so that he has to move, and leave him as little of the haven as they can.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from pacman_tui.game.moves import Move
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.study import Study

_GROWTHS = 40
_LARGEST_POCKET = 40
"""In junctions."""
_WORK = 40_000
"""Announcements weighed in a round, times the board's tiles."""


class PressureHunter(Adviser):
    """`bags` wherever it can force a capture, and elsewhere a fence round Pac-Man."""

    def __init__(self, study: Study, settings: Settings, haven: Haven) -> None:
        super().__init__("bags", study, settings)
        self._haven, self._graph = haven, study.analysis.junctions
        self._next_to: dict[Tile, list[Tile]] = {vertex: [] for vertex in self._graph.vertices}
        for one, other in self._graph.edges:
            self._next_to[one].append(other)
            self._next_to[other].append(one)

    def advise(self, starts: Sequence[State]) -> Move:
        tiles = super().advise(starts)
        if self.intent.rounds_left is not None:
            return tiles
        state, self.intent = starts[-1], Intent()
        fences = self._fences(state, Random(state.round))
        moves = list(dict.fromkeys(self._manning(state, fence) for fence in fences))
        lately = {frozenset(start.ghosts) for start in starts[-4:]}

        def comfort(move: Move) -> tuple[bool, bool, int]:
            safe = self._haven.safe_tiles(replace(state, announced=move))
            one_step = not safe.isdisjoint(self._haven.board.neighbours[state.pacman])
            return one_step, frozenset(move) in lately, len(safe)

        return min(moves[: max(_WORK // len(self._haven.board.tiles), 1)], key=comfort)

    def _fences(self, state: State, random: Random) -> Iterator[Collection[Tile]]:
        """Junctions round Pac-Man, few enough to leave a ghost over to land on him."""
        pacman, team = state.pacman, len(state.ghosts)
        yield ()
        yield from combinations(self._next_to.get(pacman, ()), min(team - 1, 2))
        for _ in range(_GROWTHS):
            if pacman in self._next_to:
                inside, fence = {pacman}, list(self._next_to[pacman])
            else:
                corridor = next(it for it in self._graph.corridors if pacman in it)
                inside, fence = set(), [corridor[0], corridor[-1]]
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
        """Ghosts on the fence stay, others fly to it, and the first left over lands on Pac-Man."""
        ghosts = state.ghosts
        vacant = iter(dict.fromkeys([*sorted(set(fence) - set(ghosts)), state.pacman]))
        return tuple(
            tile if tile in fence and ghosts.index(tile) == ghost else next(vacant, tile)
            for ghost, tile in enumerate(ghosts)
        )
