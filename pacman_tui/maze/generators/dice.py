"""Seeded random choices that come out the same in every Python version."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")


def draw_seed() -> int:
    """A fresh seed that is short enough to read out."""
    return SystemRandom().randrange(1, 100_000)


class Dice:
    """Seeded choices, built on ``Random.random``: Python promises no other method's results."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """The options in random order. They must come in a fixed order, so not from a set."""
        return sorted(options, key=lambda _: self._random())

    def weighted(self, weights: Sequence[int]) -> int:
        """A random index into ``weights``, with a probability in proportion to the number there."""
        totals = list(accumulate(weights))
        return bisect_right(totals, self.below(totals[-1]))
