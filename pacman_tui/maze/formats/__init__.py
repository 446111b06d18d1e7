"""Board files, recognised by their content. Each format has a module."""

import os
import re
from collections.abc import Callable
from typing import TypeVar

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board
from pacman_tui.maze.formats import config, dat, graph, hexadecimal, lay, text
from pacman_tui.maze.formats.decoding import printable, read_text, tidy
from pacman_tui.maze.formats.sketch import Loaded

__all__ = ["WRITERS", "Loaded", "parse_board", "read_board", "read_config"]

T = TypeVar("T")

WRITERS: dict[str, Callable[[Board], str]] = {
    "text": text.write,
    "lay": lay.write,
    "hex": hexadecimal.write,
    "gr": graph.write,
}
"""Each raises InputError for a board that its format cannot hold."""

_READERS = (
    (text.weight, text.read),
    (lay.weight, lay.read),
    (dat.weight, dat.read),
    (hexadecimal.weight, hexadecimal.read),
)
"""How much of a file looks like each format, and its reader. The heaviest takes the file."""

_FORMATS = (
    "the formats are text (# walls), Berkeley .lay (% walls), pacman4console .dat, "
    "and A-Maze-ing hex and config"
)


def parse_board(content: str) -> Loaded:
    """The board in ``content``. Raises InputError, with the line and column, if it is faulty."""
    content = tidy(content)
    lines = content.split("\n")
    if config.is_config(lines):
        return config.parse_config(lines).generate()
    if re.search(r"^[ \t]*p +tw +[0-9]", content, re.MULTILINE | re.IGNORECASE):
        raise InputError("this is a PACE graph, not a board; `analyze --graph` reads it")
    weight, read = max(((weigh(lines), read) for weigh, read in _READERS), key=lambda r: r[0])
    if not content.strip():
        raise InputError(f"the file is empty; {_FORMATS}")
    # A stray "####" or "2024" in a file of some other kind is no board.
    if weight < 2 or (weight < 12 and len(content) > 500):
        raise InputError(f"not a maze that can be read; {_FORMATS}")
    return read(lines)


def read_board(path: str | os.PathLike[str]) -> Loaded:
    """The board in a file. Errors name the file."""
    return _read(path, parse_board)


def read_config(path: str | os.PathLike[str]) -> config.Config:
    return _read(path, lambda content: config.parse_config(content.split("\n")))


def _read(path: str | os.PathLike[str], parse: Callable[[str], T]) -> T:
    content = read_text(path)
    try:
        return parse(content)
    except InputError as error:
        raise InputError(f"{printable(os.fspath(path))}: {error}") from None
