"""Pac-Man's way through the walk, found by playing the ghosts' real moves ahead."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.walk.next_bag import Ghosts, Net, Walk

HORIZON = 16
"""The rounds that a line must last. It must also end where capture is not yet certain."""
_MOST_POSITIONS = 1_500
_MOST_RUNS = 14
_SMALL_TERRITORY = 1 / 3
"""Of the board. With less than this he makes for the gap, and leaves the dots."""


class _Position(NamedTuple):
    """A round whose moves have been announced."""

    net: Net
    ghosts: Ghosts
    announced: Ghosts
    pacman: Tile


class Lookout:
    """Searches depth first, the most tempting run first, within a fixed number of positions."""

    def __init__(self, engine: Engine, walk: Walk) -> None:
        self._engine, self._walk = engine, walk
        self._best: list[list[Tile]] = []
        self._wary = True
        self._lost: dict[tuple[_Position, bool], int] = {}
        """Positions, with and without a tile to spare, and the rounds that he cannot last there."""

    def line(self, net: Net, state: State, territory: frozenset[Tile]) -> list[list[Tile]]:
        """His steps in this round and the next ones: the line that lasts longest, of those seen.

        A line that keeps a tile clear of every ghost comes first. One that reaches an energizer
        ends there, as it breaks the net.
        """
        board, size = self._engine.board, self._walk.size
        self._state, self._best = state, []
        self._others = set((state.announced or ())[size:] + state.ghosts[size:])
        food = state.dots or state.energizers
        lures = list(food or [state.pacman])
        small = len(territory) < _SMALL_TERRITORY * len(board.tiles)
        if (
            net.gap
            and net.parent is not None
            and (small or self._walk.is_last_gap(net, state.pacman))
        ):
            lures = [t for t in board.neighbours[net.gap] if t not in territory] or [net.gap]
        self._lure = board.distances(lures)
        if len(self._lost) > 20 * _MOST_POSITIONS:
            self._lost.clear()
        start = _Position(net, state.ghosts[:size], (state.announced or ())[:size], state.pacman)
        for wary in (True, False):
            self._wary, self._budget = wary, _MOST_POSITIONS
            if self._lasts(start, []):
                break
        return self._best

    def _lasts(self, position: _Position, line: list[list[Tile]]) -> bool:
        net, _, announced, pacman = position
        if len(line) > len(self._best):
            self._best = line
        wanted = HORIZON - len(line)
        if line and self._lost.get((position, self._wary), HORIZON + 1) <= wanted:
            return False
        if not wanted:
            self._best = line
            return self._walk.enough or not self._walk.is_certain(net)
        self._budget -= 1
        for steps in self._runs(position, line):
            if self._budget < 0:
                return False
            if not self._state.energizers.isdisjoint(steps):
                self._best = [*line, steps]
                return True
            end = steps[-1] if steps else pacman
            after, moves = self._walk.advance(net, announced, end)
            if self._lasts(_Position(after, announced, moves, end), [*line, steps]):
                return True
        if line and self._budget >= 0:
            self._lost[position, self._wary] = wanted
        return False

    def _runs(self, position: _Position, line: list[list[Tile]]) -> Iterator[list[Tile]]:
        """The runs that end the round alive, the best first."""
        _, ghosts, announced, pacman = position
        engine, state, board = self._engine, self._state, self._engine.board
        allowed = engine.steps_in(state.round + len(line)) if line else state.steps
        flying = engine.settings.rules == "flying"
        blocked = {at for at, to in zip(ghosts, announced, strict=True) if at == to or not flying}
        deadly = set(announced)
        if not line:
            blocked, deadly = engine.blockers(state), deadly | self._others
        if self._wary:
            blocked = blocked | deadly
            deadly.update([near for tile in announced for near in board.neighbours[tile]])
        reach = board.distances([pacman], blocked, allowed)
        ends = [tile for tile in reach if tile not in deadly]
        eaten = {tile for steps in line for tile in steps}
        if len(ends) > _MOST_RUNS:
            ends.sort(key=self._lure.__getitem__)
            ends = ends[:2] + ends[2 :: len(ends) // _MOST_RUNS + 1]
        runs = [board.steps_to(end, reach) for end in ends]

        def rank(steps: list[Tile]) -> tuple[bool, int, int]:
            dots = sum(not self._lure[tile] and tile not in eaten for tile in steps)
            wasteful = bool(state.dots) and not state.energizers.isdisjoint(steps)
            return wasteful, -dots, self._lure[steps[-1] if steps else pacman]

        return iter(sorted(map(list, runs), key=rank))
