"""Numbering the ways to place a team. Ghosts are alike, so their order does not count."""

from math import comb

import numpy as np

from pacman_tui.strategy.finite.bit_slices import Indices


class Placements:
    """The combinatorial number system, on whole arrays: one array of tiles for each ghost."""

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
