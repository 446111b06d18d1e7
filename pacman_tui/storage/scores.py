"""High scores. Games share a table only if they are equally hard."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from pacman_tui.game.settings import Settings, format_speed, parse_speed
from pacman_tui.maze.board import Board
from pacman_tui.maze.source import ChosenBoard
from pacman_tui.storage.json_file import Count, Document, Format, Positive, rows
from pacman_tui.storage.progress import fingerprint

_PLACES = 10
_WITH_SLIPS = " and escape"
"""Added to the goal's name against the `tree` ghost bot. Older releases' tables lack it."""
_EARLIER_SPEEDS = {"2.25": "2.5"}
"""Maps the default speed to that of older releases, whose scores are shown beside it."""


@dataclass(frozen=True)
class ScoreKey:
    """What the games in one table of high scores have in common."""

    board: str
    hunter: str
    ghosts: Positive
    speed: str | float
    goal: str

    @classmethod
    def of(cls, board: Board, hunter: str, settings: Settings) -> "ScoreKey":
        """The table for a game that began on this board."""
        speed = format_speed(settings.speed)
        goal = settings.goal + _WITH_SLIPS * (hunter == "tree")
        return cls(fingerprint(board), hunter, settings.ghosts, speed, goal)

    @classmethod
    def of_play(cls, chosen: ChosenBoard, hunter: str, settings: Settings) -> "ScoreKey":
        """The table for a game of `play`.

        Against the `tree` bot, generated boards whose options differ only in the seed share a
        table.
        """
        key = cls.of(chosen.board, hunter, settings)
        if chosen.spec.seed is None or hunter != "tree":
            return key
        return replace(
            key, board=" ".join(["generated", *replace(chosen.spec, seed=None).arguments()])
        )


@dataclass(frozen=True)
class Score:
    points: Count
    level: Positive = 1
    rounds: Count = 0
    date: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")] = field(
        default_factory=lambda: datetime.date.today().isoformat()
    )


Tables = Mapping[ScoreKey, tuple[Score, ...]]


def with_score(tables: Tables, key: ScoreKey, score: Score) -> Tables:
    """The tables with one more score. Of equal scores, the earlier ranks higher."""
    return {**tables, key: _ranked([*tables.get(key, ()), score])}


def earlier_scores(tables: Tables, key: ScoreKey) -> tuple[Score, ...]:
    """The best scores of the same game under the earlier rules, if its rules have changed."""
    if not key.goal.endswith(_WITH_SLIPS):
        return ()
    goal = key.goal.removesuffix(_WITH_SLIPS)
    speeds = dict.fromkeys([key.speed, _EARLIER_SPEEDS.get(str(key.speed), key.speed)])
    keys = (replace(key, goal=goal, speed=speed) for speed in speeds)
    return _ranked([score for earlier in keys for score in tables.get(earlier, ())])


def _ranked(scores: list[Score]) -> tuple[Score, ...]:
    return tuple(sorted(scores, key=lambda score: -score.points)[:_PLACES])


@dataclass
class _Table:
    scores: list[Score]


def _parse(document: Document) -> Tables:
    tables: dict[ScoreKey, tuple[Score, ...]] = {}
    keys = rows(document, "tables", ScoreKey)
    for key, table in zip(keys, rows(document, "tables", _Table), strict=True):
        key = replace(key, speed=format_speed(parse_speed(str(key.speed))))
        tables[key] = _ranked([*tables.get(key, ()), *table.scores])
    return tables


def _fields(tables: Tables) -> Document:
    return {"tables": [asdict(key) | {"scores": list(scores)} for key, scores in tables.items()]}


SCORES: Format[Tables] = Format("scores", {}, _parse, _fields)
