"""Board files, recognised by their content. Each format has a module."""

import os

from pacman_tui.errors import InputError
from pacman_tui.maze.formats import text
from pacman_tui.maze.formats.decoding import printable, read_text, tidy
from pacman_tui.maze.formats.sketch import Loaded

__all__ = ["Loaded", "parse_board", "read_board"]


def parse_board(content: str) -> Loaded:
    """The board in ``content``. Raises InputError, with the line and column, if it is faulty."""
    lines = tidy(content).split("\n")
    if not text.weight(lines):
        raise InputError("no board found")
    return text.read(lines)


def read_board(path: str | os.PathLike[str]) -> Loaded:
    """The board in a file. Errors name the file."""
    content = read_text(path)
    try:
        return parse_board(content)
    except InputError as error:
        raise InputError(f"{printable(os.fspath(path))}: {error}") from None
