"""Asking a user's function for a move, and reading whatever it returns."""

import random
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from inspect import iscoroutine
from itertools import islice
from numbers import Integral
from typing import Literal

from pacman_tui.errors import InputError
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.users.faults import running

BotRole = Literal["hunter", "pacman"]
BotFunction = Callable[[View], object]
Answer = Tile | list[Tile]

_DUE = {
    "hunter": "a list with a tile (x, y) for each ghost",
    "pacman": "a tile (x, y) or a list of steps",
}
_MOST_TILES = 1_000_000


def seed_random(role: BotRole, seed: int) -> None:
    random.seed(f"user's {role} {seed}")


def ask(function: BotFunction, role: BotRole, view: View, file: str | None) -> Answer:
    """The function's answer as plain tiles. Raises `InputError` with the cause if it has none."""
    with running(file):
        answer = function(view)
        move = _read_move(answer)
        shown = _show(answer) if move is None else ""
    if move is None:
        raise InputError(f"it returned {shown}, not {_DUE[role]}")
    return move


def _read_move(answer: object) -> Answer | None:
    """A tile or a list of tiles, from tuples, lists, arrays or generators of whole numbers."""
    items = _in_order(answer, _MOST_TILES)
    if items is None:
        return None
    if (tile := _read_tile(items)) is not None:
        return tile
    tiles = [tile for item in items if (tile := _read_tile(item)) is not None]
    return tiles if len(tiles) == len(items) else None


def _read_tile(value: object) -> Tile | None:
    items = _in_order(value, 2) or []
    numbers = [int(it) for it in items if isinstance(it, Integral) and not isinstance(it, bool)]
    if len(items) == len(numbers) == 2 and max(map(abs, numbers)) < 2**63:
        return numbers[0], numbers[1]
    return None


def _in_order(value: object, most: int) -> list[object] | None:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Set | Mapping):
        return None
    items = list(islice(value, most + 1))
    return items if len(items) <= most else None


def _show(answer: object) -> str:
    if iscoroutine(answer):
        answer.close()  # or Python adds a warning of its own
        return "a coroutine"
    return reprlib.repr(answer)
