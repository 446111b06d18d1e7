"""Board files, recognised by their content. Each format has a module."""

import os

from pacman_tui.maze.formats.decoding import naming, read_text, tidy
from pacman_tui.maze.formats.sketch import Loaded

__all__ = ["Loaded", "parse_board", "read_board"]


def parse_board(content: str, legend: str | None = None, tunnels: bool = True) -> Loaded:
    """The board in ``content``. Raises InputError, with the line and column, if it is faulty.

    ``legend`` says what a grid's marks mean, as in ``wall=#X,dot=*``. Without ``tunnels``,
    opposite borders are not joined.
    """
    # Imported here, because a game on a generated board starts without any reader.
    from pacman_tui.maze.formats.recognition import recognise

    return recognise(tidy(content), legend, tunnels)


def read_board(
    path: str | os.PathLike[str], legend: str | None = None, tunnels: bool = True
) -> Loaded:
    """The board in a file, as `parse_board` gives it. Errors name the file."""
    content = read_text(path)
    with naming(path):
        return parse_board(content, legend, tunnels)
