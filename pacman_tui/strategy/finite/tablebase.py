"""Solved games, as players look them up: the rounds to capture, or Pac-Man's safe tiles."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from pacman_tui.maze.board import Tile
from pacman_tui.strategy.finite.bit_slices import BitWords, Placements
from pacman_tui.strategy.finite.problem import NEVER, Problem, ProgressCallback
from pacman_tui.strategy.finite.retrograde import Retrograde
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.treewidth.bits import members

_BLOCK_ROWS = 256


class Tablebase:
    """For every position of a problem, the rounds that the ghosts need to force a capture.

    Each binary digit of the numbers has its own bit array. These are kept in compressed blocks,
    which are unpacked on demand.
    """

    def __init__(
        self, problem: Problem, blocks: Sequence[bytes | memoryview], ghosts_win: bool, longest: int
    ) -> None:
        self.problem, self._blocks, self.ghosts_win = problem, blocks, ghosts_win
        self.longest = longest
        """The most rounds that any forced capture takes."""
        self._placements = Placements(len(problem.numbers), problem.ghosts)
        self._weights = 1 << np.arange(max(longest.bit_length(), 1))
        self._block = lru_cache(maxsize=256)(self._open)

    @classmethod
    def build(cls, problem: Problem, report: ProgressCallback) -> Tablebase:
        solver = Retrograde(problem, report)
        shape = len(problem.steps) * problem.placements, problem.words
        planes: list[BitWords] = [np.zeros(shape, np.uint64)]
        rounds = 0
        for rounds, phase, rows, lost in solver.losses():
            if rounds.bit_length() > len(planes):
                planes.append(np.zeros(shape, np.uint64))
            row, word = lost.nonzero()
            places = (rows[row] + phase * problem.placements) * shape[1] + word
            bits = lost[row, word]
            for power, plane in enumerate(planes):
                if rounds >> power & 1:
                    plane.reshape(-1)[places] |= bits
        ghosts_win = solver.ghosts_win()
        del solver
        blocks = []
        for start in range(0, shape[0], _BLOCK_ROWS):
            report(problem, "packing", start / shape[0])
            block = np.array([plane[start : start + _BLOCK_ROWS] for plane in planes], "<u8")
            blocks.append(zlib.compress(block.tobytes(), 1))
        return cls(problem, blocks, ghosts_win, rounds)

    @classmethod
    def from_bytes(cls, problem: Problem, data: memoryview) -> Tablebase:
        start = 8 + int.from_bytes(data[:8], "little")
        summary = json.loads(bytes(data[8:start]))
        ends = accumulate(summary.pop("sizes"), initial=start)
        return cls(problem, [data[begin:end] for begin, end in pairwise(ends)], **summary)

    def to_bytes(self) -> list[bytes | memoryview]:
        """The table for the cache: the length of a JSON summary, the summary, and the blocks."""
        facts = {"ghosts_win": self.ghosts_win, "longest": self.longest}
        summary = json.dumps(facts | {"sizes": list(map(len, self._blocks))}).encode()
        return [len(summary).to_bytes(8, "little"), summary, *self._blocks]

    def rounds(self, ghosts: Sequence[Tile], round_: int = 0) -> dict[Tile, int]:
        """For each tile that Pac-Man may be on, the rounds to capture, with the ghosts to move."""
        return dict(zip(self.problem.numbers, self.row(ghosts, round_).tolist(), strict=True))

    def row(self, ghosts: Sequence[Tile], round_: int) -> NDArray[np.int64]:
        """What `rounds` gives, as an array in the order of ``problem.numbers``."""
        team = [self.problem.numbers[tile] for tile in ghosts]
        number = self._placements.number(team)
        number += round_ % len(self.problem.steps) * self._placements.count
        block, row = divmod(number, _BLOCK_ROWS)
        bits = np.unpackbits(self._block(block)[:, row], 1, len(self.problem.numbers), "little")
        rounds: NDArray[np.int64] = self._weights @ bits
        rounds[rounds == 0] = NEVER
        rounds[team] = 0
        return rounds

    def _open(self, block: int) -> NDArray[np.uint8]:
        data = np.frombuffer(zlib.decompress(self._blocks[block]), np.uint8)
        return data.reshape(len(self._weights), -1, 8 * self.problem.words)


class SolvedHaven(Haven):
    """Pac-Man's safe tiles in a problem that he wins. They hold at any higher speed too."""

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
