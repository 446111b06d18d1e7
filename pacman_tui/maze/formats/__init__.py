"""Board files, recognised by their content. Each format has a module."""

import os

from pacman_tui.maze.formats.decoding import naming, read_text, tidy
from pacman_tui.maze.formats.sketch import Loaded

__all__ = ["Loaded", "parse_board", "read_board"]


def parse_board(content: str) -> Loaded:
    """The board in ``content``. Raises InputError, with the line and column, if it is faulty."""
    # Imported here, because a game on a generated board starts without any reader.
    from pacman_tui.maze.formats.recognition import recognise

    return recognise(tidy(content))


def read_board(path: str | os.PathLike[str]) -> Loaded:
    """The board in a file. Errors name the file."""
    content = read_text(path)
    with naming(path):
        return parse_board(content)
