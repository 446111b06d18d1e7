"""The puzzles that have been solved."""

from typing import Any, NamedTuple

from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format


class PuzzleKey(NamedTuple):
    board: str
    """Its fingerprint."""
    kind: str
    level: int
    number: int


def _parse(document: Node) -> frozenset[PuzzleKey]:
    return frozenset(
        PuzzleKey(
            it["board"].text(), it["kind"].text(), it["level"].integer(1), it["number"].integer(1)
        )
        for it in document["solved"].items()
    )


def _fields(solved: frozenset[PuzzleKey]) -> dict[str, Any]:
    return {"solved": [puzzle._asdict() for puzzle in sorted(solved)]}


PUZZLES: Format[frozenset[PuzzleKey]] = Format("puzzles", frozenset(), _parse, _fields)
