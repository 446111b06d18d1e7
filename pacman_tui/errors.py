"""The errors that a user can cause. Each carries one plain line, fit to be shown as it is."""

import operator


class InputError(ValueError):
    """A request, an option or a file cannot be used."""


class IllegalMove(InputError):
    """A move breaks the rules of the game."""


class TooCostly(InputError):
    """An exact answer needs more time or memory than it was allowed."""


class OutOfTime(BaseException):
    """Time is up. Like Ctrl+C, it may come at any line, and ``except Exception`` misses it."""


def write_failure(error: OSError) -> str:
    """Why a file was not written, to follow a colon."""
    return (error.strerror or "the write failed").lower()


def whole_number(name: str, value: object, least: int | None = None) -> int:
    """An argument of the Python API as an `int`. It may be numpy's, but no float and no flag."""
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        number = None
    if number is None or isinstance(value, bool) or (least is not None and number < least):
        since = "" if least is None else f" from {least}"
        raise InputError(f"{name} must be a whole number{since}, not {value!r}")
    return number
