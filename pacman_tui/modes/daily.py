"""The daily board: one for each date, with a result to share."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.challenge import Challenge, ChallengeMode
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import DailyOptions
from pacman_tui.modes.page import Words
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


class DailyMode(ChallengeMode):
    def __init__(self, options: DailyOptions, host: Host) -> None:
        self.date = options.date or datetime.date.today()
        super().__init__(DailyOptions(self.date), challenge_of(self.date), host)
        self._result: DailyResult | None = None
        self._streak = 0

    def keys(self) -> list[Key]:
        copy = Key("c", self._copy, "Copy your result", "copy result")
        shareable = self._result is not None and not self.moving
        return [*self.challenge_keys(), *[copy] * shareable, self.escape_key()]

    def best(self) -> int:
        self._read_results()
        return self._result.points if self._result else 0

    def store(self, game: PlaySession) -> None:
        super().store(game)
        if game.state.score:
            self.host.storage.add_daily_try(self.date, result_of(game))
            self._read_results()

    def _read_results(self) -> None:
        days = self.host.storage.daily_results()
        self._result, self._streak = days.get(self.date), streak(days, self.date)
        if self._result is not None:
            self.host.say_on_exit(shared_line(self._result, self.date))

    def heading(self) -> tuple[str, str]:
        return "DAILY", str(self.date)

    def opening(self, game: PlaySession) -> TextType:
        return Text.assemble(("One board, the same for everyone.", "bold"), " Late slips pay best.")

    def table(self) -> Words | None:
        if self._result is None:
            return None
        points, *rest = highlights(self._result)
        table = Text.assemble((points, "bold pacman"), *(f"\n{fact}" for fact in rest))
        if self._streak > 1:
            table.append(f"\n{count(self._streak, 'daily board')} cleared in a row", "good")
        table.append("\n\nc copies this as one line. It is also printed when you quit.", "muted")
        return Words(table, "Your result")

    def ending(self, game: PlaySession) -> TextType:
        score = game.state.score
        better = " Your best yet!" if 0 < game.record < score else ""
        return Text.assemble(
            (f"{score:,} points.", "bold"), (better, "bold good"), " Enter tries again."
        )

    def _copy(self) -> None:
        assert self._result is not None
        self.host.copy(line := shared_line(self._result, self.date))
        self.host.notice(f"Sent to the clipboard, if your terminal allows: {line}")


make_mode = DailyMode
