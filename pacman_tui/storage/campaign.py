"""The campaign's progress: each level's stars and best score."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format

STARS = ("cleared", "escapes", "flawless")


@dataclass(frozen=True)
class LevelRecord:
    """The best that has been done on a level. Its stars may come from different games."""

    stars: frozenset[str] = frozenset()
    points: int = 0

    def joined(self, other: LevelRecord) -> LevelRecord:
        return LevelRecord(self.stars | other.stars, max(self.points, other.points))


Records = Mapping[str, LevelRecord]
"""By the level's name."""


def with_record(records: Records, level: str, record: LevelRecord) -> Records:
    return {**records, level: records.get(level, LevelRecord()).joined(record)}


def _parse(document: Node) -> Records:
    return {
        level["name"].text(): LevelRecord(
            frozenset(map(_parse_star, level["stars"].items())), level["points"].integer(0)
        )
        for level in document["levels"].items()
    }


def _parse_star(node: Node) -> str:
    if node.text() not in STARS:
        node.refuse(f"one of {', '.join(STARS)}")
    return node.text()


def _fields(records: Records) -> dict[str, Any]:
    return {
        "levels": [
            {"name": name, "stars": tuple(sorted(record.stars)), "points": record.points}
            for name, record in records.items()
        ]
    }


CAMPAIGN: Format[Records] = Format("campaign", {}, _parse, _fields)
