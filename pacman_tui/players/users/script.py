"""Loading and running a user's function, so that whatever goes wrong in it becomes one line."""

import os
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType

from pacman_tui.errors import InputError
from pacman_tui.game.view import View
from pacman_tui.maze.formats.decoding import read_text

_LONGEST_MESSAGE = 200


class Script:
    """A compiled ``FILE.py:NAME``. Making one runs none of the user's code."""

    def __init__(self, name: str) -> None:
        self.name = name
        file, _, self._function = name.rpartition(":")
        if not file or not self._function.isidentifier():
            raise InputError(f"name a bot of your own as FILE.py:NAME, not {name!r}")
        try:
            source = _read_source(os.path.expanduser(file))
        except InputError as error:
            raise self.fault(None, str(error)) from None
        self._path = Path(os.path.realpath(os.path.expanduser(file)))
        self._uses_numpy = "numpy" in source
        self._code = self._compile(source)

    def load(self, role: str, seed: int) -> Callable[[View], object]:
        """Run the file afresh, so that nothing is left over from another game."""
        _forget_neighbours(self._path.parent)
        if str(self._path.parent) not in sys.path:
            sys.path.append(str(self._path.parent))
        random.seed(f"user's {role} {seed}")
        if self._uses_numpy:
            import numpy

            numpy.random.seed(random.getrandbits(32))
        module = sys.modules[f"_users_{role}"] = ModuleType(f"_users_{role}")
        module.__file__ = str(self._path)
        with self.running(None):
            exec(self._code, vars(module))
        function: Callable[[View], object] | None = vars(module).get(self._function)
        if not callable(function):
            defined = [
                name
                for name, value in vars(module).items()
                if callable(value) and getattr(value, "__module__", "") == module.__name__
            ]
            hint = f" (it has {', '.join(defined)})" if defined else ""
            raise self.fault(None, f"the file has no function {self._function}{hint}")
        return function

    @contextmanager
    def running(self, round_: int | None) -> Iterator[None]:
        """Around the user's code. Its prints go to stderr, which keeps stdout for results."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self.fault(round_, self._describe(error)) from None

    def fault(self, round_: int | None, cause: str) -> InputError:
        when = "before round 0" if round_ is None else f"in round {round_}"
        return InputError(f"the bot {self.name} failed {when}: {cause}")

    def _compile(self, source: str) -> CodeType:
        try:
            return compile(source, str(self._path), "exec", dont_inherit=True)
        except SyntaxError as error:
            where = f" (line {error.lineno})" if error.lineno else ""
            raise self.fault(None, f"{type(error).__name__}: {error.msg}{where}") from None
        except (ValueError, RecursionError, MemoryError):
            raise self.fault(None, "the file is not Python") from None

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, SystemExit):
            what = "it called sys.exit"
        else:
            summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
            message = " ".join(str(summary).split())
            if len(message) > _LONGEST_MESSAGE:
                message = message[:_LONGEST_MESSAGE] + "..."
            what = type(error).__name__ + (f": {message}" if message else "")
        lines = [
            line
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == str(self._path)
        ]
        return f"{what} (line {lines[-1]})" if lines else what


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
    """What was imported before the first bot was."""
    return frozenset(sys.modules) | {"pacman_tui"}


def _forget_neighbours(folder: Path) -> None:
    """Drop the modules that a bot imported from beside its file: they may hold state too."""
    own = _own_modules()
    beside = set()
    for name in sys.modules.keys() - own:
        if "." not in name and (spec := getattr(sys.modules[name], "__spec__", None)):
            places = spec.submodule_search_locations or [spec.origin or ""]
            if any(os.path.dirname(place) == str(folder) for place in places):
                beside.add(name)
    for name in list(sys.modules):
        if name.partition(".")[0] in beside:
            del sys.modules[name]
