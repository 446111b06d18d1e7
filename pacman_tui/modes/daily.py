"""The daily board: one for each date, with a result to share."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.challenge import Challenge
from pacman_tui.plural import count
from pacman_tui.storage.daily import DailyResult, Days

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession

_CAUGHT = {0: "never caught", 1: "caught once", 2: "caught twice"}


def challenge_of(date: datetime.date) -> Challenge:
    """A default board, whose seed is the date's digits, one ghost short."""
    return Challenge(BoardSpec(seed=date.year * 10_000 + date.month * 100 + date.day), 4, speed=2)


def result_of(game: PlaySession) -> DailyResult:
    state = game.state
    eaten = 100 * (game.dots - len(state.dots) - len(state.energizers)) // game.dots
    return DailyResult(state.score, eaten, round(game.played), game.match.late_escapes, game.deaths)


def highlights(result: DailyResult) -> list[str]:
    time = f"{result.seconds // 60}:{result.seconds % 60:02}"
    return [
        f"{result.points:,} points",
        f"cleared in {time}" if result.eaten == 100 else f"{result.eaten}% eaten",
        count(result.escapes, "late escape"),
        _CAUGHT.get(result.caught, f"caught {result.caught} times"),
        "first try" if result.tries == 1 else f"best of {result.tries:,}",
    ]


def shared_line(result: DailyResult, date: datetime.date) -> str:
    """The result to paste, in ASCII."""
    return f"pacman-tui daily {date}: {', '.join(highlights(result))}"


def streak(days: Days, date: datetime.date) -> int:
    """The boards cleared in a row, up to this date's or, while that is not, the one before."""
    cleared = {day.toordinal() for day, result in days.items() if result.eaten == 100}
    last = first = date.toordinal() - (date.toordinal() not in cleared)
    while first in cleared:
        first -= 1
    return last - first
