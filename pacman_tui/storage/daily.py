"""The best game on each daily board."""

from dataclasses import asdict, fields
from typing import Any

from pacman_tui.modes.daily import DailyResult, Days
from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format


def _parse(document: Node) -> Days:
    return {
        day["date"].date(): DailyResult(*(day[f.name].integer(0) for f in fields(DailyResult)))
        for day in document["days"].items()
    }


def _fields(days: Days) -> dict[str, Any]:
    return {"days": [{"date": str(date), **asdict(days[date])} for date in sorted(days)]}


DAILY: Format[Days] = Format("daily", {}, _parse, _fields)
