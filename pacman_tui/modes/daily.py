"""The daily board: one for each date, with a result to share."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.challenge import Challenge
from pacman_tui.plural import count

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession

_CAUGHT = {0: "never caught", 1: "caught once", 2: "caught twice"}


def challenge_of(date: datetime.date) -> Challenge:
    """A default board, whose seed is the date's digits, one ghost short."""
    return Challenge(BoardSpec(seed=date.year * 10_000 + date.month * 100 + date.day), 4, speed=2)


@dataclass(frozen=True)
class DailyResult:
    """The best game of a day."""

    points: int
    eaten: int
    """The percentage of the board, which is 100 only if it was cleared."""
    seconds: int
    escapes: int
    """The late ones."""
    caught: int
    tries: int = 1

    @classmethod
    def of(cls, game: PlaySession) -> DailyResult:
        state = game.state
        eaten = 100 * (game.dots - len(state.dots) - len(state.energizers)) // game.dots
        return cls(state.score, eaten, round(game.played), game.match.late_escapes, game.deaths)

    @property
    def facts(self) -> list[str]:
        time = f"{self.seconds // 60}:{self.seconds % 60:02}"
        return [
            f"{self.points:,} points",
            f"cleared in {time}" if self.eaten == 100 else f"{self.eaten}% eaten",
            count(self.escapes, "late escape"),
            _CAUGHT.get(self.caught, f"caught {self.caught} times"),
            "first try" if self.tries == 1 else f"best of {self.tries:,}",
        ]

    def line(self, date: datetime.date) -> str:
        """The result to paste, in ASCII."""
        return f"pacman-tui daily {date}: {', '.join(self.facts)}"


Days = Mapping[datetime.date, DailyResult]


def with_try(days: Days, date: datetime.date, result: DailyResult) -> Days:
    if (before := days.get(date)) is not None:
        best = max(before, result, key=lambda one: one.points)
        result = replace(best, tries=before.tries + 1)
    return {**days, date: result}


def streak(days: Days, date: datetime.date) -> int:
    """The boards cleared in a row, up to this date's or, while that is not, the one before."""
    cleared = {day.toordinal() for day, result in days.items() if result.eaten == 100}
    last = first = date.toordinal() - (date.toordinal() not in cleared)
    while first in cleared:
        first -= 1
    return last - first
