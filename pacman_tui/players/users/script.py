"""A bot's file: reading it, and running it afresh for a game."""

import os
import random
import sys
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import read_text
from pacman_tui.players.users.answers import BotFunction, BotRole, seed_random
from pacman_tui.players.users.faults import bot_fault, running


class Script:
    """A ``FILE.py:NAME`` that compiles. Making one runs none of the user's code."""

    def __init__(self, name: str, role: str = "") -> None:
        self.name = name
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
        """Run the file afresh. Only a process that serves this file alone may call this."""
        folder = os.path.dirname(self.path)
        _forget_neighbours(folder)
        if folder not in sys.path:
            sys.path.append(folder)
        seed_random(role, seed)
        if "numpy" in self._source:
            import numpy

            numpy.random.seed(random.getrandbits(32))
        module = sys.modules[f"_users_{role}"] = ModuleType(f"_users_{role}")
        module.__file__ = self.path
        with running(self.path):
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


def _read_source(file: str) -> str:
    """As Python would read it, or else as Notepad and PowerShell save it."""
    text = read_text(file)
    try:
        source = decode_source(Path(file).read_bytes())
    except (OSError, SyntaxError, ValueError, LookupError):
        return text
    return text if "\0" in source or "\x1a" in source else source


@cache
def _own_modules() -> frozenset[str]:
    """What was imported before the bot was."""
    return frozenset(sys.modules) | {"pacman_tui"}


def _forget_neighbours(folder: str) -> None:
    """Drop the modules that a bot imported from beside its file: they may hold state too."""
    own = _own_modules()
    beside = set()
    for name in sys.modules.keys() - own:
        if "." not in name and (spec := getattr(sys.modules[name], "__spec__", None)):
            places = spec.submodule_search_locations or [spec.origin or ""]
            if any(os.path.dirname(place) == folder for place in places):
                beside.add(name)
    for name in list(sys.modules):
        if name.partition(".")[0] in beside:
            del sys.modules[name]
