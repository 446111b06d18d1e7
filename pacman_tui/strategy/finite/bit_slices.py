"""Many sets of tiles at once, in two layouts, and many placements of the ghosts as numbers.

As *rows*, each set is a few 64-bit words with one bit a tile: good for storing and looking up. As
*slices*, each tile has one bit for every set, so that one OR of two tiles' slices takes a step
along that edge in all the sets together.
"""

from collections.abc import Iterable, Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

BitWords = NDArray[np.uint64]
Indices = NDArray[np.intp]

_SWAPS = [
    (span, np.uint64(sum(1 << bit for bit in range(64) if not bit & span)))
    for span in (32, 16, 8, 4, 2, 1)
]


def run_starts(values: Indices) -> NDArray[np.bool_]:
    """A mask that is true for each value that differs from the one before it."""
    starts = np.ones(len(values), np.bool_)
    starts[1:] = values[1:] != values[:-1]
    return starts


def to_rows(sets: Sequence[Iterable[int]], size: int) -> BitWords:
    """Sets of numbers below ``size``, each as a row of bits."""
    bits = np.zeros((len(sets), -(-max(size, 1) // 64) * 64), np.bool_)
    for row, members in zip(bits, sets, strict=True):
        row[list(members)] = True
    return np.packbits(bits, axis=1, bitorder="little").view("<u8").astype(np.uint64)


def to_slices(rows: BitWords) -> BitWords:
    """Turn rows into slices, one for each bit of a row. Empty sets fill up the last word."""
    count, words = rows.shape
    columns = np.zeros((words, -(-count // 64) * 64), np.uint64)
    columns[:, :count] = rows.T
    return _transpose(columns, words).reshape(words * 64, -1)


def to_columns(slices: BitWords, count: int) -> BitWords:
    """Turn slices back into ``count`` rows, transposed (a set per column). Alters ``slices``."""
    words = len(slices) // 64
    return _transpose(slices, words).reshape(words, -1)[:, :count]


def _transpose(bits: BitWords, words: int) -> BitWords:
    """Flip each 64x64 square of bits, in place, by swapping ever smaller corners."""
    for span, mask in _SWAPS:
        halves = bits.reshape(words * 32 // span, 2, -1)
        low, high = halves[:, 0], halves[:, 1]
        swap = low >> np.uint64(span)
        swap ^= high
        swap &= mask
        high ^= swap
        swap <<= np.uint64(span)
        low ^= swap
    return bits


class SlicedGraph:
    """A graph that can grow many sets of its tiles along the edges at once, held as slices."""

    def __init__(self, neighbours: list[list[int]]) -> None:
        self.size = len(neighbours)
        self.words = -(-self.size // 64)
        padded = neighbours + [[spare] for spare in range(self.size, self.words * 64)]
        self._everywhere = [np.array([around[end] for around in padded]) for end in (0, -1)]
        self._at_junctions = [
            np.array([(tile, near[way]) for tile, near in enumerate(padded) if way < len(near) - 1])
            for way in range(1, max(map(len, neighbours)) - 1)
        ]

    def holding(self, members: list[Indices]) -> BitWords:
        """Build sets, as slices. Set ``i`` holds ``members[0][i]``, ``members[1][i]`` and so on."""
        count = len(members[0])
        width = -(-count // 64)
        lane, column = np.divmod(np.arange(count), width)
        bit = np.uint64(1) << lane.astype(np.uint64)
        slices = np.zeros(self.words * 64 * width, np.uint64)
        for tiles in members:
            np.bitwise_or.at(slices, tiles * width + column, bit)
        return slices.reshape(-1, width)

    def grow(self, slices: BitWords) -> BitWords:
        """Add to each set the neighbours of its tiles."""
        first, last = self._everywhere
        grown = slices.take(first, axis=0)
        grown |= slices.take(last, axis=0)
        grown |= slices
        for edges in self._at_junctions:
            grown[edges[:, 0]] |= slices[edges[:, 1]]
        return grown

    def within(self, slices: BitWords, steps: int, free: BitWords | None = None) -> BitWords:
        """Add to each set the tiles at most ``steps`` from it, by way of ``free`` tiles."""
        for step in range(steps):
            before, slices = slices, self.grow(slices if free is None else slices & free)
            if step % 8 == 7 and not (slices & ~before).any():
                break
        return slices


class Placements:
    """Numbers the ways to place the ghosts on the tiles, by the combinatorial number system.

    Ghosts are alike, so their order does not count. A ``team`` holds many placements: for each
    ghost, an array of its tile in each.
    """

    def __init__(self, tiles: int, ghosts: int) -> None:
        self.count = comb(tiles + ghosts - 1, ghosts)
        self._terms = [
            np.array([comb(tile + ghost, ghost + 1) for tile in range(tiles)], np.intp)
            for ghost in range(ghosts)
        ]

    def number(self, team: list[int]) -> int:
        return sum(int(terms[tile]) for terms, tile in zip(self._terms, sorted(team), strict=True))

    def numbers(self, team: list[Indices]) -> Indices:
        """The number of each placement. The ghosts may come in any order."""
        team = list(team)
        for end in range(1, len(team)):
            for at in range(end, 0, -1):
                one, other = team[at - 1], team[at]
                team[at - 1], team[at] = np.minimum(one, other), np.maximum(one, other)
        numbers = team[0].copy()
        for terms, tiles in zip(self._terms[1:], team[1:], strict=True):
            numbers += terms.take(tiles)
        return numbers

    def team(self, numbers: Indices) -> list[Indices]:
        team = []
        for terms in reversed(self._terms):
            team.append(terms.searchsorted(numbers, "right") - 1)
            numbers = numbers - terms.take(team[-1])
        return team[::-1]
