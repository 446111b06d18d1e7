"""A user's function as a player. Each of its moves is checked before the game sees it."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from inspect import iscoroutine
from itertools import islice
from numbers import Integral
from typing import TypeVar

from pacman_tui.errors import IllegalMove
from pacman_tui.game.engine import Engine
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.players.users.script import Script

BotMove = TypeVar("BotMove")

_MOST_TILES = 1_000_000


class _UsersPlayer:
    def __init__(self, name: str, role: str, seed: int) -> None:
        self.name = name
        self._script = Script(name)
        self._function = self._script.load(role, seed)
        self._engine: Engine | None = None

    def _ask(
        self, view: View, check: Callable[[View, Tile | list[Tile]], BotMove], due: str
    ) -> BotMove:
        # A frozen graph still takes attributes, so each bot scribbles on a board of its own.
        self._engine = self._engine or Engine(replace(view.board), view.engine.settings)
        with self._script.running(view.round):
            answer = self._function(View(self._engine, view.state))
            move = _read_move(answer)
            shown = _show(answer) if move is None else ""
        if move is None:
            raise self._script.fault(view.round, f"it returned {shown}, not {due}")
        try:
            return check(view, move)
        except IllegalMove as error:
            raise self._script.fault(view.round, str(error)) from None


class UsersHunter(_UsersPlayer, Hunter):
    def __init__(self, name: str, seed: int) -> None:
        super().__init__(name, "hunter", seed)

    def __call__(self, view: View) -> Sequence[Tile]:
        return self._ask(view, _check_announcement, "a list with a tile (x, y) for each ghost")


class UsersPacman(_UsersPlayer, PacmanBot):
    def __init__(self, name: str, seed: int) -> None:
        super().__init__(name, "pacman", seed)

    def __call__(self, view: View) -> Tile | list[Tile]:
        return self._ask(view, _check_run, "a tile (x, y) or a list of steps")


def _check_announcement(view: View, move: Tile | list[Tile]) -> list[Tile]:
    if not isinstance(move, list):
        raise IllegalMove(f"it returned the tile {move}, not a list with a tile for each ghost")
    view.engine.announce(view.state, move)
    return move


def _check_run(view: View, move: Tile | list[Tile]) -> Tile | list[Tile]:
    if not isinstance(move, list):
        if move not in view.reachable:
            raise IllegalMove(f"{move} is not in view.reachable (Pac-Man is on {view.pacman})")
        return move
    steps = move[1:] if move[:1] == [view.pacman] else move  # networkx's paths hold their start
    view.engine.run(view.state, steps)
    return steps


def _read_move(answer: object) -> Tile | list[Tile] | None:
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
