"""Tell a file's format from its content, and hand it to that format's reader."""

import re

from pacman_tui.errors import InputError
from pacman_tui.maze.formats import config, dat, hexadecimal, lay, text
from pacman_tui.maze.formats.sketch import Loaded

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


def recognise(content: str) -> Loaded:
    if not content.strip():
        raise InputError(f"the file is empty; {_FORMATS}")
    lines = content.split("\n")
    if config.is_config(lines):
        return config.parse_config(lines).generate()
    if re.search(r"^[ \t]*p +tw +[0-9]", content, re.MULTILINE | re.IGNORECASE):
        raise InputError("this is a PACE graph, not a board; `analyze --graph` reads it")
    weight, read = max(((weigh(lines), read) for weigh, read in _READERS), key=lambda r: r[0])
    # A stray "####" or "2024" in a file of some other kind is no board.
    if weight < 2 or (weight < 12 and len("".join(content.split())) > 300):
        raise InputError(f"not a maze that can be read; {_FORMATS}")
    return read(lines)
