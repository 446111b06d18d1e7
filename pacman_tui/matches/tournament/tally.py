"""What the games of one matchup add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from pacman_tui.matches.tournament.games import GameResult, Matchup

_Z = 1.959964  # a standard normal variable lies within this of 0, 95% of the time


@dataclass(frozen=True)
class Tally:
    matchup: Matchup
    results: Sequence[GameResult]

    def count(self, outcome: str) -> int:
        return sum(result.outcome == outcome for result in self.results)

    @property
    def rate(self) -> float:
        """The share of games that ended in capture. A bot that fails has lost."""
        forfeits = sum(result.failed == "pacman" for result in self.results)
        return (self.count("caught") + forfeits) / len(self.results)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval, which stays sound at rates of 0 and 1."""
        rate, weight = self.rate, _Z**2 / len(self.results)
        centre = (rate + weight / 2) / (1 + weight)
        spread = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        return 0.0 if rate == 0 else centre - spread, 1.0 if rate == 1 else centre + spread

    @property
    def bound(self) -> int | None:
        """A promise that the hunter made in every game."""
        bounds = [result.bound for result in self.results if result.bound is not None]
        return max(bounds) if len(bounds) == len(self.results) else None

    @property
    def escapes(self) -> bool:
        return all(result.escapes for result in self.results)
