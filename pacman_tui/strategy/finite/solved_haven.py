"""Pac-Man's escape, read from the rows that a search for the winner has left safe."""

import zlib
from collections.abc import Sequence
from functools import cached_property

from pacman_tui.maze.board import Tile
from pacman_tui.strategy.finite.placements import Placements
from pacman_tui.strategy.finite.problem import Problem
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.treewidth.bits import members


class SolvedHaven(Haven):
    """A haven from a solved problem: against its ghosts, at its speed and any higher one."""

    def __init__(self, problem: Problem, packed: bytes) -> None:
        super().__init__(problem.board, "walking")
        self._problem, self._packed = problem, packed
        self._placements = Placements(len(problem.neighbours), problem.ghosts)

    def safe_starts(self, ghosts: Sequence[Tile]) -> frozenset[Tile]:
        problem, size = self._problem, 8 * self._problem.words
        start = size * self._placements.number([problem.numbers[tile] for tile in ghosts])
        row = int.from_bytes(self._rows[start : start + size], "little")
        return frozenset(problem.stops[stop] for stop in members(row))

    @cached_property
    def _rows(self) -> bytes:
        return zlib.decompress(self._packed)
