"""The best game on each daily board."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format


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


Days = Mapping[datetime.date, DailyResult]


def with_try(days: Days, date: datetime.date, result: DailyResult) -> Days:
    if (before := days.get(date)) is not None:
        best = max(before, result, key=lambda one: one.points)
        result = replace(best, tries=before.tries + 1)
    return {**days, date: result}


def _parse(document: Node) -> Days:
    return {
        day["date"].date(): DailyResult(*(day[f.name].integer(0) for f in fields(DailyResult)))
        for day in document["days"].items()
    }


def _fields(days: Days) -> dict[str, Any]:
    return {"days": [{"date": str(date), **asdict(days[date])} for date in sorted(days)]}


DAILY: Format[Days] = Format("daily", {}, _parse, _fields)
