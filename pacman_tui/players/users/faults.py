"""Whatever goes wrong in a user's bot, as one line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from pacman_tui.errors import InputError

_LONGEST_MESSAGE = 200


class BotFault(InputError):
    """A user's bot failed. The message names the bot, the round and the cause."""

    role = ""
    """The side that it played, ``hunter`` or ``pacman``, if it was playing."""


def bot_fault(name: str, round_: int | None, cause: object, role: str = "") -> BotFault:
    when = "before round 0" if round_ is None else f"in round {round_}"
    fault = BotFault(f"the bot {name} failed {when}: {cause}")
    fault.role = role
    return fault


@contextmanager
def running(file: str | None) -> Iterator[None]:
    """Around the user's code. What it raises becomes an `InputError`, with its line in ``file``."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise InputError(_describe(error, file)) from error


def _describe(error: BaseException, file: str | None) -> str:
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
        if frame.f_code.co_filename == file
    ]
    return f"{what} (line {lines[-1]})" if lines else what
