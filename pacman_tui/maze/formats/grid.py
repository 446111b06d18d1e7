"""Read a grid in any legend. What the user does not say of its marks is told from the picture."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, product
from math import gcd, inf

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, quoted
from pacman_tui.maze.formats.rows import MarkRow, Rows, is_mark
from pacman_tui.maze.formats.sketch import (
    DOOR,
    DOT,
    ENERGIZER,
    FLOOR,
    GHOST,
    PACMAN,
    WALL,
    Loaded,
    gates,
    settle,
)
from pacman_tui.maze.formats.walls import LINES, SOLID, NoMaze, check_guess, find_walls
from pacman_tui.maze.limits import check_tiles

ROLES = {
    "wall": WALL,
    "floor": FLOOR,
    "dot": DOT,
    "energizer": ENERGIZER,
    "door": DOOR,
    "pacman": PACMAN,
    "ghost": GHOST,
}

_LEVEL = frozenset("-─━═╴╶╸╺")
_UPRIGHT = LINES - _LEVEL
_USUAL = {
    ".·•": (DOT, inf),
    "oO■": (ENERGIZER, 8),
    "-≡": (DOOR, 4),
    "Gg": (GHOST, 10),
    "Pp": (PACMAN, 1),
}
"""What these marks stand for, unless there are more of them than this. Others are floor."""


def parse_legend(legend: str) -> list[tuple[str, str]]:
    """The marks and the symbol of each entry in a legend such as ``wall=#X,dot=*``."""
    entries = []
    for entry in re.split(r", ?(?=\w+=)", legend):
        role, _, marks = entry.partition("=")
        if role.lower() not in ROLES or not marks:
            raise InputError(
                f"a legend is written like wall=#X,dot=* and not {quoted(entry)}; "
                f"it can name {', '.join(ROLES)}"
            )
        entries.append((marks, ROLES[role.lower()]))
    return entries


def read(grid: Rows, legend: str | None = None, tunnels: bool = True) -> Loaded:
    """The board in ``grid``. Raises NoMaze, or InputError if a mark is in doubt."""
    check_tiles(width := max(map(len, grid.rows)), len(grid.rows))
    given = {
        mark: symbol
        for marks, symbol in (parse_legend(legend) if legend else ())
        for mark in ([marks] if marks in grid.marks else marks)
    }
    rows: list[MarkRow] = [[*row, *FLOOR * (width - len(row))] for row in grid.rows]
    if len(slips := [mark for mark in grid.marks if not is_mark(mark)]) == 1:
        y = next(y for y, row in enumerate(rows) if slips[0] in row)
        raise grid.fault(rows[y].index(slips[0]), y, f"{quoted(slips[0])} is not a tile")
    if slips:
        raise NoMaze("its cells hold words")
    if is_told := WALL in given.values():
        walls = {mark for mark in grid.marks if given.get(mark) == WALL}
    else:
        rows = _one_mark_a_tile(_without_notes(rows))
        walls = find_walls(rows, given)
    _check_shape(grid)
    marks = Counter(chain.from_iterable(rows))
    symbols = {mark: WALL if mark in walls else _usual(mark, marks) for mark in marks} | given
    drawing = ["".join(map(symbols.__getitem__, row)) for row in rows]
    if "".join(drawing).count(PACMAN) > 1:
        raise InputError("more than one tile is marked as Pac-Man")
    try:
        loaded = settle(drawing, tunnels, gates(rows))
    except InputError as error:
        raise (InputError if is_told else NoMaze)(str(error)) from None
    if not is_told:
        check_guess(grid, rows, walls, given, loaded.board.tiles)
    said = (
        f"{_listed(found)} as {role.replace('pacman', 'Pac-Man')}"
        for role, symbol in ROLES.items()
        if (found := [mark for mark in marks if symbols[mark] == symbol])
    )
    return replace(loaded, notices=(f"Read {'; '.join(said)}.", *loaded.notices))


def _usual(mark: str, marks: Counter[str]) -> str:
    for spellings, (symbol, most) in _USUAL.items():
        if mark in spellings and sum(marks[spelling] for spelling in spellings) <= most:
            return symbol
    return FLOOR


def _without_notes(rows: list[MarkRow]) -> list[MarkRow]:
    """Cut off words, such as ``<-- EXIT``, that stand to the left or the right of solid walls."""
    columns = list(zip(*rows, strict=True))
    if walled := [x for x, column in enumerate(columns) if not set(SOLID).isdisjoint(column)]:
        left, right = walled[0], walled[-1] + 1
        beside = set().union(*columns[:left], *columns[right:])
        if FLOOR in beside and sum(map(str.isalpha, beside)) > 2 and right - left > 2:
            return [row[left:right] for row in rows]
    return rows


def _one_mark_a_tile(rows: list[MarkRow]) -> list[MarkRow]:
    """Narrow a picture that is drawn wide: ``+--+--+`` walls, or every mark twice."""
    if len(rows[0]) > 5 and all(row[::2] == row[1::2] for row in rows):
        return [row[::2] for row in rows]
    if not (_LEVEL.intersection(rows[0]) and _UPRIGHT.intersection(rows[1])):
        return rows
    corner = rows[0][0]  # some draw the posts as "o"
    posts = [x for x, mark in enumerate(rows[0]) if mark == corner != FLOOR]
    uprights = (x for row in rows for x, mark in enumerate(row) if mark in _UPRIGHT)
    across = gcd(*posts, *uprights)
    down = gcd(*(y for y, row in enumerate(rows) if _LEVEL.intersection(row)))
    if not (2 <= across <= 6 and 2 <= down <= 3):
        return rows

    def spans(size: int, step: int) -> list[range]:
        posts = range(0, size, step)
        return [span for at in posts for span in (range(at, at + 1), range(at + 1, at + step))][:-1]

    def mark(xs: range, ys: range) -> str:
        is_post = xs[0] % across == ys[0] % down == 0
        return "+" if is_post else max(rows[y][x] for x, y in product(xs, ys))

    return [[mark(xs, ys) for xs in spans(len(rows[0]), across)] for ys in spans(len(rows), down)]


def _check_shape(grid: Rows) -> None:
    if grid.rival:
        raise fault(grid.rival, 1, "a second board starts here; a file holds only one")
    if FLOOR in grid.marks or (grid.is_plain and DOT in grid.marks):
        return  # a picture's short rows are padded
    usual = len(grid.full[0])
    for y, row in enumerate(grid.rows):
        if len(row) != usual:
            cause = f"this row has {len(row)} tiles, but others have {usual}"
            raise grid.fault(min(len(row), usual), y, cause)


def _listed(marks: list[str]) -> str:
    if len(marks) > 3 and LINES.issuperset(marks):
        return "lines"
    return ", ".join("space" if mark == " " else quoted(mark) for mark in marks)
