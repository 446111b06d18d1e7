"""Running a user's code: loading a bot's file, and reading what its function returns or raises."""

import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from functools import cache
from importlib.util import decode_source
from inspect import iscoroutine
from itertools import islice
from numbers import Integral
from pathlib import Path
from types import CodeType, ModuleType
from typing import Literal

from pacman_tui.errors import InputError
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.maze.formats.decoding import read_text

BotRole = Literal["hunter", "pacman"]
BotFunction = Callable[[View], object]
Answer = Tile | list[Tile]

EXPECTED = {
    "hunter": "a list with a tile (x, y) for each ghost",
    "pacman": "a tile (x, y) or a list of steps",
}
_MOST_TILES = 1_000_000
_LONGEST_MESSAGE = 200


class BotFault(InputError):
    """A user's bot failed. The message names the bot, the round and the cause."""

    role = ""
    """The side that the bot played, ``hunter`` (the ghosts) or ``pacman``; empty if not playing."""


def bot_fault(name: str, round_: int | None, cause: object, role: str = "") -> BotFault:
    when = "before round 0" if round_ is None else f"in round {round_}"
    fault = BotFault(f"the bot {name} failed {when}: {cause}")
    fault.role = role
    return fault


class Script:
    """A user's bot, named as ``FILE.py:NAME``. Making one compiles the file but does not run it."""

    def __init__(self, name: str, role: str = "") -> None:
        file, _, self._function = name.rpartition(":")
        if not file or not self._function.isidentifier():
            raise InputError(f"name a bot of your own as FILE.py:NAME, not {name!r}")
        try:
            self._source = _read_source(os.path.expanduser(file))
            self.path = os.path.realpath(os.path.expanduser(file))
            self._compile()
        except InputError as error:
            raise bot_fault(name, None, error, role) from None

    def load(self, role: BotRole, seed: int) -> BotFunction:
        """Run the file afresh, and return the bot. Call it only in a process kept for this file."""
        folder = os.path.dirname(self.path)
        _forget_modules_in(folder)
        if folder not in sys.path:
            sys.path.append(folder)
        random.seed(random_seed(role, seed))
        if "numpy" in self._source:
            import numpy

            numpy.random.seed(random.getrandbits(32))
        module = sys.modules[f"_users_{role}"] = ModuleType(f"_users_{role}")
        module.__file__ = self.path
        with _users_code(self.path):
            exec(self._compile(), vars(module))
        function: BotFunction | None = vars(module).get(self._function)
        if not callable(function):
            defined = [
                name
                for name, value in vars(module).items()
                if callable(value) and getattr(value, "__module__", "") == module.__name__
            ]
            hint = f" (it has {', '.join(defined)})" if defined else ""
            raise InputError(f"the file has no function {self._function}{hint}")
        return function

    def _compile(self) -> CodeType:
        try:
            return compile(self._source, self.path, "exec", dont_inherit=True)
        except SyntaxError as error:
            where = f" (line {error.lineno})" if error.lineno else ""
            raise InputError(f"{type(error).__name__}: {error.msg}{where}") from None
        except (ValueError, RecursionError, MemoryError):
            raise InputError("the file is not Python") from None


def random_seed(role: BotRole, seed: int) -> str:
    """What `random` is seeded with, for a bot on this side in the game with this seed."""
    return f"user's {role} {seed}"


def ask(function: BotFunction, role: BotRole, view: View, file: str | None) -> Answer:
    """Call a bot and return its move as tiles. Raises `InputError` if it fails or gives no move."""
    with _users_code(file):
        answer = function(view)
        if (move := read_move(answer)) is not None:
            return move
        if iscoroutine(answer):
            answer.close()  # or Python adds a warning of its own
        shown = "a coroutine" if iscoroutine(answer) else reprlib.repr(answer)
    raise InputError(f"it returned {shown}, not {EXPECTED[role]}")


def read_move(answer: object) -> Answer | None:
    """Convert a bot's answer (tuples, lists, arrays, generators) to a tile or tiles, else None."""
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


@contextmanager
def _users_code(file: str | None) -> Iterator[None]:
    """Turn what the block raises into an `InputError` of one line, with its line in ``file``."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        message = " ".join(str(summary).split())
        message = message[:_LONGEST_MESSAGE] + "..." * (len(message) > _LONGEST_MESSAGE)
        what = f"{type(error).__name__}: {message}".removesuffix(": ")
        what = "it called sys.exit" if isinstance(error, SystemExit) else what
        lines = [frame.lineno for frame in summary.stack if frame.filename == file]
        raise InputError(f"{what} (line {lines[-1]})" if lines else what) from error


def _read_source(file: str) -> str:
    """Read a bot's file, decoded as Python would, or else as Notepad and PowerShell save text."""
    text = read_text(file)
    try:
        source = decode_source(Path(file).read_bytes())
    except (OSError, SyntaxError, ValueError, LookupError):
        return text
    return text if "\0" in source or "\x1a" in source else source


@cache
def _own_modules() -> frozenset[str]:
    """The modules that were imported before any of the bot's."""
    return frozenset(sys.modules) | {"pacman_tui"}


def _forget_modules_in(folder: str) -> None:
    """Drop the modules that a bot imported from beside its file: they may hold state too."""
    beside = set()
    for name in sys.modules.keys() - _own_modules():
        if "." not in name and (spec := getattr(sys.modules[name], "__spec__", None)):
            places = spec.submodule_search_locations or [spec.origin or ""]
            if any(os.path.dirname(place) == folder for place in places):
                beside.add(name)
    for name in list(sys.modules):
        if name.partition(".")[0] in beside:
            del sys.modules[name]
