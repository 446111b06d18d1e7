"""High scores. Games share a table only if they are equally hard."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pacman_tui.game.settings import Settings, format_speed
from pacman_tui.maze.board import Board
from pacman_tui.maze.source import ChosenBoard
from pacman_tui.storage.boards import fingerprint
from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format

_PLACES = 10


@dataclass(frozen=True)
class ScoreKey:
    board: str
    hunter: str
    ghosts: int
    speed: str
    goal: str

    @classmethod
    def of(cls, board: Board, hunter: str, settings: Settings) -> "ScoreKey":
        """The table for a game that began on this board."""
        speed = format_speed(settings.speed)
        return cls(fingerprint(board), hunter, settings.ghosts, speed, settings.goal)

    @classmethod
    def of_play(cls, chosen: ChosenBoard, hunter: str, settings: Settings) -> "ScoreKey":
        """As `of`, but against `tree` generated boards that differ only in their seed share one."""
        key = cls.of(chosen.board, hunter, settings)
        if chosen.spec.seed is None or hunter != "tree":
            return key
        return replace(
            key, board=" ".join(["generated", *replace(chosen.spec, seed=None).arguments()])
        )


@dataclass(frozen=True)
class Score:
    points: int
    level: int = 1
    rounds: int = 0
    date: str = field(default_factory=lambda: datetime.date.today().isoformat())


Tables = Mapping[ScoreKey, tuple[Score, ...]]


def with_score(tables: Tables, key: ScoreKey, score: Score) -> Tables:
    """Equal points are ranked by who came first."""
    return {**tables, key: _ranked([*tables.get(key, ()), score])}


def _ranked(scores: list[Score]) -> tuple[Score, ...]:
    return tuple(sorted(scores, key=lambda score: -score.points)[:_PLACES])


def _parse(document: Node) -> Tables:
    tables: dict[ScoreKey, tuple[Score, ...]] = {}
    for table in document["tables"].items():
        key = ScoreKey(
            table["board"].text(),
            table["hunter"].text(),
            table["ghosts"].integer(1),
            format_speed(table["speed"].speed()),
            table["goal"].text(),
        )
        tables[key] = _ranked([*tables.get(key, ()), *map(_parse_score, table["scores"].items())])
    return tables


def _parse_score(node: Node) -> Score:
    date = node["date"].date().isoformat()
    return Score(
        node["points"].integer(0), node["level"].integer(1), node["rounds"].integer(0), date
    )


def _fields(tables: Tables) -> dict[str, Any]:
    return {
        "tables": [
            asdict(key) | {"scores": list(map(asdict, scores))} for key, scores in tables.items()
        ]
    }


SCORES: Format[Tables] = Format("scores", {}, _parse, _fields)
