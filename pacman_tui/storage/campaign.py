"""The campaign's progress: each level's stars and best score."""

from typing import Any

from pacman_tui.modes.campaign import STARS, LevelRecord, Progress
from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format


def _parse(document: Node) -> Progress:
    return Progress(
        {
            level["name"].text(): LevelRecord(
                frozenset(map(_parse_star, level["stars"].items())), level["points"].integer(0)
            )
            for level in document["levels"].items()
        }
    )


def _parse_star(node: Node) -> str:
    if node.text() not in STARS:
        node.refuse(f"one of {', '.join(STARS)}")
    return node.text()


def _fields(progress: Progress) -> dict[str, Any]:
    return {
        "levels": [
            {"name": name, "stars": tuple(sorted(record.stars)), "points": record.points}
            for name, record in progress.records.items()
        ]
    }


CAMPAIGN = Format("campaign", Progress({}), _parse, _fields)
