"""Reading board files, whose format is told from the content. An ambiguous file is refused."""

import os
import re

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import naming, read_text, tidy
from pacman_tui.maze.formats.sketch import Loaded
from pacman_tui.maze.limits import MAX_LINES, MAX_TILES

__all__ = ["Loaded", "parse_board", "read_board"]

_EDGE_HEADING = r'(?i)[",]{0,4}(source|from)"?[,;\t]"?(target|to)\b'
_TOO_LONG = f"the file is over the limit of {MAX_TILES}x{MAX_TILES} tiles, in {MAX_LINES:,} lines"


def read_board(
    path: str | os.PathLike[str], legend: str | None = None, tunnels: bool | None = None
) -> Loaded:
    """The board in a file, as `parse_board` gives it. Errors name the file."""
    content = read_text(path)
    with naming(path):
        return parse_board(content, legend, tunnels)


def parse_board(content: str, legend: str | None = None, tunnels: bool | None = True) -> Loaded:
    """The board in ``content``. Raises InputError, naming the place, if it is faulty or ambiguous.

    ``legend`` says what a grid's characters mean, as in ``wall=#X,dot=*``. ``tunnels`` says whether
    opposite borders are joined; with None, that is inferred from the board.
    """
    # Imported here, because a game on a generated board starts without any reader.
    from pacman_tui.maze.formats import config, graph, grid, hexadecimal, rows

    content = tidy(content)
    if not content.strip():
        raise InputError("the file is empty")
    if kind := graph.declared_format(content) or (re.match(_EDGE_HEADING, content) and "CSV"):
        raise InputError(f"this is a {kind} graph, not a board; `analyze --graph` reads it")
    lines = content.split("\n")
    if (heading := hexadecimal.pyamaze_heading(lines)) is not None:
        return hexadecimal.read_pyamaze(lines, heading, tunnels)
    if len(content) - sum(map(content.count, " \t\n,;\"'")) > 3 * MAX_TILES**2:
        raise InputError(_TOO_LONG)
    if table := rows.json_rows(content):
        return grid.read_rows(table, legend, tunnels)
    if len(lines) > MAX_LINES:
        raise InputError(_TOO_LONG)
    if config.is_config(lines):
        return config.parse_config(lines).generate()
    if not legend and hexadecimal.is_hex(lines):
        return hexadecimal.read(lines, tunnels)
    return grid.read(lines, legend, tunnels)
