"""A user's bot as a player. Each of its moves is checked before the game sees it.

A bot from a file plays in a process of its own. There it shares no module with another bot, has no
keyboard, and can be ended whatever it does. The next game of the same file reuses the process.
"""

import atexit
import random
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any, NoReturn, Self

from pacman_tui.errors import IllegalMove, InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.game.view import NetView, View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.players.users.script import (
    Answer,
    BotFunction,
    BotRole,
    Script,
    ask,
    bot_fault,
    random_seed,
)
from pacman_tui.worker import WorkerDied, WorkerPool, ask_parent, packed

_SECONDS_TO_LOAD = 10.0
"""The extra seconds, on top of the time limit for a move, that a bot's file gets to load."""

_workers = WorkerPool(most_idle=2, own_group=True, background=False)
atexit.register(_workers.close)


def name_of(bot: str | BotFunction) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def is_thinking() -> bool:
    """Whether this process is waiting for an answer from a bot's worker process."""
    return any(worker.busy for worker in list(_workers.lent))


def legal_move(role: BotRole, view: View, move: Answer) -> list[Tile]:
    """Check a bot's move, and return the ghosts' tiles or Pac-Man's steps. Raises `IllegalMove`."""
    if role == "hunter":
        if not isinstance(move, list):
            raise IllegalMove(f"{move} is one tile, not a list with a tile for each ghost")
        view.engine.announce(view.state, move)
        return move
    if not isinstance(move, list):
        if move not in view.reachable:
            raise IllegalMove(f"{move} is not in view.reachable (Pac-Man is on {view.pacman})")
        return view.steps_for(move)
    steps = move[1:] if move[:1] == [view.pacman] else move  # networkx's paths hold their start
    view.engine.run(view.state, steps)
    return steps


class UsersBot(Hunter, PacmanBot):
    """A user's function or ``FILE.py:NAME``, playing the ghosts or Pac-Man. Raises `BotFault`."""

    def __init__(
        self, bot: str | BotFunction, role: BotRole, seed: int, move_limit: float | None = None
    ) -> None:
        self.name, self._role = name_of(bot), role
        self._ask: Callable[[View], Answer]
        if not isinstance(bot, str):
            self._ask = _InThisProcess(bot, role, seed, move_limit)
            return
        script = Script(bot, role)
        try:
            self._ask = _InWorker(script, role, seed, move_limit)
        except InputError as error:
            raise bot_fault(self.name, None, error, role) from None

    def __call__(self, view: View) -> list[Tile]:
        try:
            return legal_move(self._role, view, self._ask(view))
        except InputError as error:
            raise bot_fault(self.name, view.round, error, self._role) from error.__cause__


class _InThisProcess:
    """Asks a bot function for moves in this process, giving it its own seeded `random` state.

    A function cannot be stopped, so a move over the time limit fails only once it is returned.
    """

    def __init__(self, bot: BotFunction, role: BotRole, seed: int, limit: float | None) -> None:
        self._chance = random.Random(random_seed(role, seed)).getstate()
        self._function, self._role, self._limit = bot, role, limit
        self._file = getattr(getattr(bot, "__code__", None), "co_filename", None)
        self._engine: Engine | None = None

    def __call__(self, view: View) -> Answer:
        if self._engine is None:  # a frozen graph still takes attributes, so each bot gets copies
            self._engine = Engine(replace(view.board), view.engine.settings)
            self._tree = cache(lambda: deepcopy(view.tree))
        own, began = View(self._engine, view.state, view.net, self._tree), time.monotonic()
        callers = random.getstate()
        random.setstate(self._chance)
        try:
            answer = ask(self._function, self._role, own, self._file)
        finally:
            self._chance = random.getstate()
            random.setstate(callers)
        if self._limit and time.monotonic() - began > self._limit:
            raise InputError(f"it took more than {self._limit:g} s")
        return answer


class _InWorker:
    """Asks a bot in a user's file for moves, running it in a worker process."""

    def __init__(self, bot: Script, role: BotRole, seed: int, limit: float | None) -> None:
        self._limit, purpose = limit, (role, bot.path)
        self._dots: frozenset[Tile] | None = None
        self._worker = _workers.take(purpose)
        if not self._is_clean():
            _workers.give_back(self._worker, reuse=False)
            self._worker = _workers.take(purpose)
        weakref.finalize(self, _workers.give_back, self._worker, purpose).atexit = False
        self._call(limit and limit + _SECONDS_TO_LOAD, _load, bot, role, seed)

    def __call__(self, view: View) -> Answer:
        last, self._dots = self._dots, view.dots
        if last is None:
            self._call(None, _set_board, Engine(view.board, view.engine.settings), self._limit)
        dots = None if last is view.dots else _Tiles(view.dots)
        state = replace(view.state, dots=frozenset(), energizers=_Tiles(view.energizers))
        answer: Answer = self._call(self._limit, _move, state, dots, view.net, view=view)
        return answer

    def _is_clean(self) -> bool:
        """Whether the worker's last game left no thread running, which could affect this one."""
        with suppress(InputError):
            return bool(self._call(_SECONDS_TO_LOAD, threading.active_count) == 1)
        return False

    def _call(
        self,
        seconds: float | None,
        function: Callable[..., Any],
        *arguments: object,
        view: View | None = None,
    ) -> Any:
        """Call a function in the worker. The time to fetch ``view.tree`` is not counted."""
        self._worker.send(packed(function, *arguments))
        try:
            (result,) = self._worker.results(seconds, lambda: view and view.tree)
        except TimeoutError:
            raise InputError(f"it took more than {seconds:g} s") from None
        except WorkerDied:
            raise InputError("it ended its own process, or memory ran out") from None
        return result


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


# The rest runs in the bot's process.

_bot: tuple[BotFunction, BotRole, str]
_engine: Engine
_dots: frozenset[Tile]
_tree = cache(ask_parent)


def _load(script: Script, role: BotRole, seed: int) -> None:
    global _bot
    sys.stdout, sys.breakpointhook = sys.stderr, _refuse_breakpoint
    _bot = _uninterrupted(script.load, role, seed), role, script.path


def _set_board(engine: Engine, move_limit: float | None) -> None:
    global _engine
    _engine = engine
    _tree.cache_clear()
    if move_limit:
        _ = engine.board.graph  # importing networkx must not count against the first move


def _move(state: State, dots: frozenset[Tile] | None, net: NetView | None) -> Any:
    """Ask the bot for a move. To save sending them, ``dots`` is None if no dot has changed."""
    global _dots
    _dots = _dots if dots is None else dots
    function, role, file = _bot
    view = View(_engine, replace(state, dots=_dots), net, _tree)
    return _uninterrupted(ask, function, role, view, file)


def _uninterrupted(function: Callable[..., Any], *arguments: object) -> Any:
    """Call the user's code. Workers ignore Ctrl+C, so a KeyboardInterrupt is the bot's error."""
    try:
        return function(*arguments)
    except KeyboardInterrupt:
        raise InputError("it raised KeyboardInterrupt") from None


def _refuse_breakpoint(*_arguments: object, **_keywords: object) -> NoReturn:
    raise RuntimeError("a bot has no keyboard, so it cannot stop at a breakpoint")
