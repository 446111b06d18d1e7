"""Ladder progress: for each board and kind of rung, the most ghosts that Pac-Man has outlasted."""

from collections.abc import Mapping
from typing import Any

from pacman_tui.maze.board import Board
from pacman_tui.storage.boards import fingerprint
from pacman_tui.storage.documents import Node
from pacman_tui.storage.shelf import Format

Ladders = Mapping[tuple[str, str], int]


def ladder_key(board: Board | str, rungs: str) -> tuple[str, str]:
    """The ladder's own boards go by name, so that none need be made to read the progress."""
    return board if isinstance(board, str) else fingerprint(board), rungs


def with_rung(ladders: Ladders, key: tuple[str, str], ghosts: int) -> Ladders:
    return {**ladders, key: max(ghosts, ladders.get(key, 0))}


def _parse(document: Node) -> Ladders:
    return {
        (ladder["board"].text(), ladder["rungs"].text()): ladder["passed"].integer(0)
        for ladder in document["ladders"].items()
    }


def _fields(ladders: Ladders) -> dict[str, Any]:
    return {
        "ladders": [
            {"board": board, "rungs": rungs, "passed": passed}
            for (board, rungs), passed in ladders.items()
        ]
    }


LADDERS: Format[Ladders] = Format("ladders", {}, _parse, _fields)
