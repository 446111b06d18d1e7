"""The errors that a user can cause. Each carries one plain line, fit to be shown as it is."""

import operator


class InputError(ValueError):
    """A request, an option or a file cannot be used."""


class IllegalMove(InputError):
    """A move breaks the rules of the game."""


class TooCostly(InputError):
    """An exact answer needs more time or memory than it was allowed."""


class OutOfTime(BaseException):
    """Raised at any line when a time limit ends. As with Ctrl+C, ``except Exception`` misses it."""


def write_failure(error: OSError) -> str:
    """The cause of a failed write in lower case, to end a message like "cannot write X: ..."."""
    return (error.strerror or "the write failed").lower()


def whole_number(name: str, value: object, least: int | None = None) -> int:
    """``value`` as an `int`. Raises InputError for a float, a bool, or a number below ``least``."""
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        number = None
    if number is None or isinstance(value, bool) or (least is not None and number < least):
        since = "" if least is None else f" from {least}"
        raise InputError(f"{name} must be a whole number{since}, not {value!r}")
    return number
