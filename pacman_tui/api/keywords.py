"""Checking the keywords of the Python API, which may be given values of any type."""

from collections.abc import Callable
from functools import wraps
from numbers import Real
from typing import Any, TypeVar, cast

from pacman_tui.errors import InputError, whole_number
from pacman_tui.game.settings import Rules

Function = TypeVar("Function", bound=Callable[..., Any])

_WHOLE_NUMBERS = {"bag": None, "game_seed": None, "games": 1, "jobs": 1, "rounds": 1}
"""The keywords that take a whole number, each with its least allowed value, or None."""
_SWITCHES = "fewest_zones", "keep_going", "staircase", "table", "trace"
_DEMANDS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "time_limit": ("0 or more seconds", lambda it: isinstance(it, Real) and float(it) >= 0),
    "move_limit": ("seconds above 0", lambda it: isinstance(it, Real) and float(it) > 0),
    "memory": ("gigabytes above 0", lambda it: isinstance(it, Real) and float(it) > 0),
    "progress": ("a function", callable),
    **dict.fromkeys(_SWITCHES, ("True or False", lambda it: isinstance(it, int))),
    **dict.fromkeys(("goal", "rules", "side"), ("a word", lambda it: isinstance(it, str))),
}


def checking_keywords(function: Function) -> Function:
    """Have a function raise `InputError` for a keyword's bad value, before it does any work.

    `None` stands for a keyword's default, except that a ``time_limit`` of `None` is passed on.
    """
    optional = (function.__kwdefaults__ or {}).keys() - {"time_limit"}

    @wraps(function)
    def with_checks(*arguments: Any, **keywords: Any) -> Any:
        given = (name for name in keywords if keywords[name] is not None or name not in optional)
        return function(*arguments, **{name: checked(name, keywords[name]) for name in given})

    return cast(Function, with_checks)


def checked(name: str, value: Any) -> Any:
    """The value of a keyword, with numpy's whole numbers as `int`. Raises `InputError` if bad."""
    if name in _WHOLE_NUMBERS:
        return whole_number(name, value, _WHOLE_NUMBERS[name])
    if name in _DEMANDS and value is not None and not _DEMANDS[name][1](value):
        raise InputError(f"{name.replace('_', ' ')} must be {_DEMANDS[name][0]}, not {value!r}")
    return value


def rules_for(is_graph: bool, asked: Rules | None) -> Rules:
    """Whether ghosts walk or fly: as ``asked``, or by default walk on a board, fly on a graph."""
    if is_graph and asked == "walking":
        raise InputError("on a graph the ghosts fly, so the rules cannot be walking")
    return ("flying" if is_graph else "walking") if asked is None else asked
