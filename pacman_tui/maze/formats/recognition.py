"""Tell a file's format from its content, and hand it to that format's reader."""

import re
from contextlib import suppress
from itertools import chain

from pacman_tui.errors import InputError
from pacman_tui.maze.formats import config, dat, graph, grid, hexadecimal, lay, text
from pacman_tui.maze.formats.rows import MarkRow, Rows, find_rows, json_rows
from pacman_tui.maze.formats.sketch import Loaded
from pacman_tui.maze.formats.walls import NoMaze
from pacman_tui.maze.limits import MAX_LINES, MAX_TILES

_READERS = (
    (text.weight, text.read),
    (lay.weight, lay.read),
    (dat.weight, dat.read),
    (hexadecimal.weight, hexadecimal.read),
)
"""How much of a file looks like each named format, and its reader. The heaviest takes the file."""

_FORMATS = (
    "the formats are text (a grid of tiles, whose marks --legend can name), Berkeley .lay, "
    "pacman4console .dat, MovingAI, and A-Maze-ing hex and config"
)
_TOO_LONG = (
    f"the file is too long; the limit is {MAX_TILES}x{MAX_TILES} tiles, in {MAX_LINES:,} lines"
)
_MOVING_AI = re.compile(r"^ *type +octile *$", re.MULTILINE | re.IGNORECASE)


def recognise(content: str, legend: str | None = None, tunnels: bool = True) -> Loaded:
    if not content.strip():
        raise InputError(f"the file is empty; {_FORMATS}")
    if len(content) - sum(map(content.count, " \t\n,;\"'")) > 3 * MAX_TILES**2:
        raise InputError(_TOO_LONG)
    rows = json_rows(content)
    lines = [] if rows else _lines(content)
    if config.is_config(lines):
        return config.parse_config(lines).generate()
    if kind := graph.declared_format(content):
        raise InputError(f"this is a {kind} graph, not a board; `analyze --graph` reads it")
    rows = rows or find_rows(lines)
    if _MOVING_AI.search(content):
        legend, tunnels = legend or "wall=@OTWotw,floor=.GSgs", False
    if legend:
        if rows is None:
            raise InputError("a legend is for a grid, but there are no rows of one length here")
        return grid.read(rows, legend, tunnels)
    return _by_likeness(lines, rows, tunnels)


def _by_likeness(lines: list[str], rows: Rows | None, tunnels: bool) -> Loaded:
    """Read a named format if the file is in one, and otherwise a grid whose legend is inferred."""
    weight, read = max(((weigh(lines), read) for weigh, read in _READERS), key=lambda r: r[0])
    # A stray "####" in a file of some other kind is no board.
    is_named = weight >= 12 or (
        weight >= 2 and sum(len("".join(line.split())) for line in lines) <= 300
    )
    is_ours = is_named and read in (text.read, lay.read)
    cause = ""
    if rows and not dat.weight(lines):
        with suppress(InputError):
            return _as_hex(rows, lines, tunnels)
        if not (is_ours and rows.is_plain) or _is_foreign(rows.full[1:-1]):
            try:
                return grid.read(rows, None, tunnels)
            except NoMaze as error:
                cause = f" ({error})"
    if not is_named:
        raise InputError(f"not a maze that can be read{cause}; {_FORMATS}")
    try:
        return read(lines, tunnels)
    except InputError:
        if rows and is_ours and _is_foreign(rows.rows):
            with suppress(NoMaze):
                return grid.read(rows, None, tunnels)
        raise


def _lines(content: str) -> list[str]:
    if content.count("\n") > MAX_LINES:
        content = re.sub(r"\n\s*\n", "\n\n", content, count=MAX_LINES)
    if content.count("\n") > MAX_LINES:
        raise InputError(_TOO_LONG)
    return content.split("\n")


def _as_hex(rows: Rows, lines: list[str], tunnels: bool) -> Loaded:
    """The hex maze whose digits are ``rows``, which may be spaced. Its footer is in ``lines``."""
    if not rows.is_plain:
        lines = ["".join(row) for row in rows.rows] + lines[rows.lines[-1] :]
    if hexadecimal.weight(lines) * 2 < rows.marks.total() and not hexadecimal.is_whole(lines):
        raise InputError("not hex")
    return hexadecimal.read(lines, tunnels)


def _is_foreign(rows: list[MarkRow]) -> bool:
    """Whether rows are in neither of the legends that we write."""
    marks = "".join(chain.from_iterable(rows)).lower()
    # So many are not doors or energizers, but floor or walls.
    is_overrun = any(marks.count(mark) > max(8, len(marks) // 10) for mark in "-x")
    return is_overrun or not any(set(marks) <= known.LEGEND.symbols.keys() for known in (text, lay))
