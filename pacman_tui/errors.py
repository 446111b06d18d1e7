"""The errors that a user can cause. Each carries one plain line, fit to be shown as it is."""


class InputError(ValueError):
    """A request, an option or a file cannot be used."""


class IllegalMove(InputError):
    """A move breaks the rules of the game."""


class TooCostly(InputError):
    """An exact answer needs more time or memory than it was allowed."""


def write_failure(error: OSError) -> str:
    """Why a file was not written, to follow a colon."""
    return (error.strerror or "the write failed").lower()
