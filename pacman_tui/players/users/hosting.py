"""A bot from a file plays in a process of its own.

There it shares no module with another bot and has no keyboard, and it can be ended whatever it
does. Starting a process costs more than most games do, so the next game of the same file reuses it.
"""

import atexit
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NoReturn, Self

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.game.view import NetView, View
from pacman_tui.maze.board import Tile
from pacman_tui.players.users.answers import Answer, BotFunction, BotRole, ask
from pacman_tui.players.users.script import Script
from pacman_tui.worker import Worker, WorkerDied

_TO_LOAD = 10.0
"""Seconds for a bot's imports, beyond the limit on a move."""

_idle: dict[BotRole, tuple[str, Worker]] = {}
_in_play: weakref.WeakSet[Worker] = weakref.WeakSet()


def is_thinking() -> bool:
    """Whether this process is waiting for a bot."""
    return any(worker.busy for worker in list(_in_play))


class HostedBot:
    """A file's function, for one game. Raises `InputError` with the cause when it fails."""

    def __init__(self, script: Script, role: BotRole, seed: int, move_limit: float | None) -> None:
        self._move_limit = move_limit
        self._last: View | None = None
        self._worker = _take_worker(role, script.path)
        _in_play.add(self._worker)
        weakref.finalize(self, _keep_worker, role, script.path, self._worker).atexit = False
        self._call(move_limit and move_limit + _TO_LOAD, _load, script, role, seed)

    def __call__(self, view: View) -> Answer:
        last, self._last = self._last, view
        if last is None:
            engine = Engine(view.board, view.engine.settings)
            self._call(None, _set_board, engine, self._move_limit is not None)
        dots = None if last and last.dots is view.dots else _Tiles(view.dots)
        state = replace(view.state, dots=frozenset(), energizers=_Tiles(view.energizers))
        answer: Answer = self._call(self._move_limit, _move, state, dots, view.net)
        return answer

    def _call(self, seconds: float | None, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return self._worker.call(function, *arguments, seconds=seconds)
        except TimeoutError:
            raise InputError(f"it took more than {seconds:g} s") from None
        except WorkerDied:
            raise InputError("it ended its own process, or memory ran out") from None


class _Tiles(frozenset[Tile]):
    """A set that keeps its order through a pickle, because a bot's ``min`` breaks ties by it."""

    _order: tuple[Tile, ...]

    def __new__(cls, tiles: Any) -> Self:
        self = super().__new__(cls, tiles)
        self._order = tuple(tiles)
        return self

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._order)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Tiles, (self._order,)

    def __repr__(self) -> str:
        return repr(frozenset(self))


def _take_worker(role: BotRole, path: str) -> Worker:
    if role in _idle:
        served, worker = _idle.pop(role)
        try:
            if served == path and not worker.call(_has_threads, seconds=_TO_LOAD):
                return worker
        except (WorkerDied, TimeoutError):
            pass
        worker.close()
    return Worker()


def _keep_worker(role: BotRole, path: str, worker: Worker) -> None:
    _in_play.discard(worker)
    if worker.busy or role in _idle:
        worker.close()
    else:
        _idle[role] = path, worker


@atexit.register
def _close_workers() -> None:
    for worker in [*_in_play, *(worker for _, worker in _idle.values())]:
        worker.close()


# The rest runs in the bot's process.

_bot: tuple[BotFunction, BotRole, str]
_engine: Engine
_dots: frozenset[Tile]


def _load(script: Script, role: BotRole, seed: int) -> None:
    global _bot
    sys.stdout, sys.breakpointhook = sys.stderr, _refuse_breakpoint
    _bot = _uninterrupted(script.load, role, seed), role, script.path


def _set_board(engine: Engine, timed: bool) -> None:
    global _engine
    _engine = engine
    if timed:
        _ = engine.board.graph  # importing networkx is not the bot's doing


def _move(state: State, dots: frozenset[Tile] | None, net: NetView | None) -> Answer:
    """The dots are most of a state, so they are sent only when they change."""
    global _dots
    _dots = _dots if dots is None else dots
    function, role, file = _bot
    view = View(_engine, replace(state, dots=_dots), net)
    answer: Answer = _uninterrupted(ask, function, role, view, file)
    return answer


def _uninterrupted(function: Callable[..., Any], *arguments: object) -> Any:
    """Ctrl+C raises nothing in a worker, so this exception is the bot's own."""
    try:
        return function(*arguments)
    except KeyboardInterrupt:
        raise InputError("it raised KeyboardInterrupt") from None


def _has_threads() -> bool:
    """Any but the main one, and the one that reads the pipe."""
    return threading.active_count() > 2


def _refuse_breakpoint(*_arguments: object, **_keywords: object) -> NoReturn:
    raise RuntimeError("a bot has no keyboard, so it cannot stop at a breakpoint")
