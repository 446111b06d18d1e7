"""What the player has achieved: campaign stars, daily results, ladder rungs and solved puzzles."""

import datetime
import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Literal, get_args

from pacman_tui.maze.board import Board
from pacman_tui.storage.json_file import Count, Document, Format, Positive, check, rows

Star = Literal["cleared", "escapes", "flawless"]
STARS: tuple[str, ...] = get_args(Star)
"""The stored names of a level's three stars. What earns each depends on the level."""


def fingerprint(board: Board) -> str:
    """A short name for a board, from its tiles, edges, food and starts. It must never change."""
    parts = [(board.width, board.height)], [board.pacman], board.ghosts
    layers = map(sorted, (board.tiles, board.dots, board.energizers))
    text = "\n".join(" ".join(f"{x},{y}" for x, y in part) for part in (*parts, *layers))
    edges = {"cuts": sorted(board.cuts), "links": sorted(board.links)}
    if edges := {name: pairs for name, pairs in edges.items() if pairs}:
        text += str(edges)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class LevelRecord:
    """The best that has been done on a campaign level. Its stars may come from different games."""

    stars: frozenset[str] = frozenset()
    points: int = 0


Records = Mapping[str, LevelRecord]
"""Each campaign level's record, by the level's name."""


def with_record(records: Records, level: str, record: LevelRecord) -> Records:
    """Add a game's stars to a level's, and keep the higher score."""
    best = records.get(level, record)
    return {
        **records,
        level: LevelRecord(best.stars | record.stars, max(best.points, record.points)),
    }


@dataclass
class _LevelRow:
    name: str
    stars: tuple[Star, ...]
    points: Count


def _parse_levels(document: Document) -> Records:
    levels = rows(document, "levels", _LevelRow)
    return {level.name: LevelRecord(frozenset(level.stars), level.points) for level in levels}


def _level_fields(records: Records) -> Document:
    return {
        "levels": [
            {"name": name, "stars": tuple(sorted(record.stars)), "points": record.points}
            for name, record in records.items()
        ]
    }


CAMPAIGN: Format[Records] = Format("campaign-2", {}, _parse_levels, _level_fields)
EARLIER_CAMPAIGN = replace(CAMPAIGN, kind="campaign")
"""Results from when eating every dot was enough to clear a board. Shown, and never added to."""


@dataclass(frozen=True)
class DailyResult:
    """The best game on one day's board."""

    points: Count
    eaten: Count
    """The percentage of the dots, rounded down."""
    seconds: Count
    escapes: Count
    """How often Pac-Man broke out after the ghosts had closed far in on him."""
    caught: Count
    tries: Count = 1
    lacks_slip: bool = False
    """The game ended before Pac-Man had broken out of the ghosts' ring, which clearing takes."""

    @property
    def cleared(self) -> bool:
        return self.eaten == 100 and not self.lacks_slip


Days = Mapping[datetime.date, DailyResult]


def with_try(days: Days, date: datetime.date, result: DailyResult) -> Days:
    """Count one more try on a date, and keep the best result: cleared first, then by points."""
    if (before := days.get(date)) is not None:
        best = max(before, result, key=lambda one: (one.cleared, one.points))
        result = replace(best, tries=before.tries + 1)
    return {**days, date: result}


def _parse_days(document: Document) -> Days:
    results = rows(document, "days", DailyResult)
    dates = (check(day.get("date"), datetime.date, "date") for day in document["days"])
    return dict(zip(dates, results, strict=True))


def _day_fields(days: Days) -> Document:
    return {"days": [{"date": date, **asdict(days[date])} for date in sorted(days)]}


DAILY: Format[Days] = Format("daily-2", {}, _parse_days, _day_fields)
EARLIER_DAILY = replace(DAILY, kind="daily")
"""Results from when eating every dot was enough to clear a board. Shown, and never added to."""


@dataclass(frozen=True)
class PassedRung:
    """The most ghosts outlasted on one board in the ladder, a series of ever harder games."""

    board: str
    """The board's `fingerprint`. The ladder's own boards go by name instead."""
    rungs: str
    passed: Count


LADDERS: Format[list[PassedRung]] = Format(
    "ladders", [], lambda it: rows(it, "ladders", PassedRung), lambda it: {"ladders": it}
)


@dataclass(frozen=True, order=True)
class PuzzleKey:
    """Which puzzle has been solved."""

    board: str
    """The board's `fingerprint`."""
    kind: str
    level: Positive
    number: Positive


PUZZLES: Format[frozenset[PuzzleKey]] = Format(
    "puzzles",
    frozenset(),
    lambda document: frozenset(rows(document, "solved", PuzzleKey)),
    lambda solved: {"solved": sorted(solved)},
)
