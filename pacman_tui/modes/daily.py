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
from pacman_tui.storage.progress import DailyResult, Days

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession

_CAUGHT = {0: "never caught", 1: "caught once", 2: "caught twice"}


def challenge_of(date: datetime.date) -> Challenge:
    """A date's game: four ghosts, one too few to trap Pac-Man, on a board seeded by the date."""
    return Challenge(BoardSpec(seed=date.year * 10_000 + date.month * 100 + date.day), 4, speed=2)


def result_of(game: PlaySession) -> DailyResult:
    return DailyResult(
        points=game.state.score,
        eaten=100 * game.standing.dots_eaten // game.dots,
        seconds=round(game.played),
        escapes=game.match.late_escapes,
        caught=game.deaths,
        lacks_slip=game.standing.slips_left > 0,
    )


def highlights(result: DailyResult) -> list[str]:
    """A result in a few short phrases, of which the points are the first."""
    time = f"{result.seconds // 60}:{result.seconds % 60:02}"
    return [
        f"{result.points:,} points",
        f"cleared in {time}" if result.cleared else f"{result.eaten}% eaten",
        count(result.escapes, "late slip"),
        _CAUGHT.get(result.caught, f"caught {result.caught} times"),
        "first try" if result.tries == 1 else f"best of {result.tries:,}",
    ]


def shared_line(result: DailyResult, date: datetime.date) -> str:
    """The day's result as one line of ASCII, for the player to paste and share."""
    return f"pacman-tui daily {date}: {', '.join(highlights(result))}"


def streak(date: datetime.date, *results: Days) -> int:
    """How many days in a row up to ``date`` were cleared. ``date`` itself may be still to clear."""
    cleared = {day.toordinal() for days in results for day in days if days[day].cleared}
    last = first = date.toordinal() - (date.toordinal() not in cleared)
    while first in cleared:
        first -= 1
    return last - first


class DailyMode(ChallengeMode):
    def __init__(self, options: DailyOptions, host: Host) -> None:
        self.date = options.date or datetime.date.today()
        super().__init__(DailyOptions(self.date), challenge_of(self.date), host)
        self._result: DailyResult | None = None
        self._earlier: DailyResult | None = None
        self._streak = 0

    def keys(self) -> list[Key]:
        copy = Key("c", self._copy, "Copy your result", "copy result" * self.over)
        return [*self.challenge_keys(), *[copy] * bool(self._result), self.escape_key()]

    def best(self) -> int:
        self._read_results()
        return self._result.points if self._result else 0

    def store(self, game: PlaySession) -> None:
        super().store(game)
        if game.state.score:
            self.host.storage.add_daily_try(self.date, result_of(game))
            self._read_results()

    def _read_results(self) -> None:
        storage = self.host.storage
        days, earlier = storage.daily_results(), storage.daily_results(earlier=True)
        self._result, self._earlier = days.get(self.date), earlier.get(self.date)
        self._streak = streak(self.date, days, earlier)
        if self._result is not None:
            self.host.say_on_exit(shared_line(self._result, self.date))

    def heading(self) -> tuple[str, str]:
        return "DAILY", str(self.date)

    def opening(self, game: PlaySession) -> TextType:
        if self._earlier is not None and self._result is None:
            points = count(self._earlier.points, "point")
            return f"Under the earlier rules you scored {points} here. Press an arrow to start."
        return Text.assemble(("This board is the same for everyone.", "bold"), " An arrow starts.")

    def table(self) -> Words | None:
        if self._result is None:
            return None
        points, *rest = highlights(self._result)
        table = Text.assemble((points, "bold pacman"), *(f", {fact}" for fact in rest), ".")
        if self._streak > 1:
            table.append(f"\nYou have cleared {self._streak} days in a row.", "good")
        if self._earlier is not None:
            before = ", ".join(highlights(self._earlier))
            table.append(f"\nUnder the earlier rules: {before}.", "muted")
        return Words(table, "Your best game")

    def ending(self, game: PlaySession) -> TextType:
        score, best = game.state.score, self._result
        better = " That is your best!" if best and 0 < game.record < score == best.points else ""
        return Text.assemble((f"You scored {count(score, 'point')}.", "bold"), (better, "good"))

    def _copy(self) -> None:
        assert self._result is not None
        self.host.copy(line := shared_line(self._result, self.date))
        self.host.notice(f"Sent to the clipboard, if your terminal allows: {line}")


make_mode = DailyMode
