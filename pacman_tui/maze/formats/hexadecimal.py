"""A-Maze-ing's output: a hex digit a cell, then an entry, an exit and the way between them."""

import re
from collections import Counter
from itertools import pairwise
from string import hexdigits
from typing import NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Grid, Tile
from pacman_tui.maze.cells import Cell, Size, cell_of, centre, corners, furnish, tile_of
from pacman_tui.maze.formats.decoding import fault, quoted
from pacman_tui.maze.formats.sketch import (
    Loaded,
    border_notices,
    check_plain,
    joined,
    left_out,
    nearest,
    part_in_play,
)
from pacman_tui.maze.limits import check_cells

_SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
"""In the order of their bits, lowest first."""
_LETTERS = {step: side[0].upper() for side, step in _SIDES.items()}
_HEX = re.compile("[0-9A-Fa-f]+")
_CORRIDOR = re.compile("[DF][57DF]*")
PLACE = re.compile(r"[(\[]?\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*[)\]]?")


class _Row(NamedTuple):
    line: int
    indent: int
    digits: str

    def fault(self, x: int, cause: str) -> InputError:
        return fault(self.line, self.indent + x + 1, cause)


def weight(lines: list[str]) -> int:
    """Mere numbers are no maze, and nor is one word unless it has a footer or is walled in."""
    rows = _clean_rows(lines)
    digits = "".join(row.digits for row in rows).upper()
    if len(rows) == 1 and not _CORRIDOR.fullmatch(digits) and not _entry(lines[rows[0].line :]):
        return 0
    return 0 if digits.isdecimal() else len(digits)


def is_whole(lines: list[str]) -> bool:
    """Whether the lines are a sound maze, with at most a footer besides."""
    if not weight(lines):
        return False
    try:
        rows = _rows(lines)
        _floor(rows)
    except InputError:
        return False
    return sum(bool(line.strip()) for line in lines) <= len(rows) + 3


def read(lines: list[str], tunnels: bool = True) -> Loaded:
    rows = _rows(lines)
    size = len(rows[0].digits), len(rows)
    floor = _floor(rows)
    drawing = Grid(*tile_of(size), frozenset(floor))
    drawing = joined(drawing, tunnels, drawing.tunnels if len(drawing.tunnels) == 1 else ())
    entry = _entry(lines[rows[-1].line :])
    start = tile_of(entry) if entry and tile_of(entry) in floor else None
    tiles = part_in_play(drawing, start)
    notices = left_out(len(floor) - len(tiles), "open tile", " that Pac-Man cannot reach")
    if start is None:
        start = nearest((t for t in tiles if t[0] % 2 and t[1] % 2), tile_of(centre(size)))
        cause = f"The entry {entry[0]},{entry[1]} is no open cell" if entry else "There is no entry"
        notices.append(f"{cause}: Pac-Man starts at {list(start)}.")
    notices.append("A hex maze has only walls: dots, energizers and ghosts are supplied.")
    board = furnish(size, tiles, start, drawing.cuts)
    return Loaded(board, (*border_notices(board, tunnels), *notices))


def _clean_rows(lines: list[str]) -> list[_Row]:
    """The lines of hex digits that have the usual length, up to the footer."""
    rows: list[_Row] = []
    for number, line in enumerate(lines, 1):
        if _HEX.fullmatch(line.strip()):
            rows.append(_row(number, line))
        elif rows and PLACE.fullmatch(line.strip()):
            break  # a way that only goes east would pass for a row
    digits: Counter[int] = Counter()
    for row in rows:
        digits[len(row.digits)] += len(row.digits)
    width = max(digits, key=digits.__getitem__, default=0)
    return [row for row in rows if len(row.digits) == width]


def _row(number: int, line: str) -> _Row:
    return _Row(number, len(line) - len(line.lstrip()), line.strip())


def _rows(lines: list[str]) -> list[_Row]:
    clean = _clean_rows(lines)
    first, last, width = clean[0].line, clean[-1].line, len(clean[0].digits)
    check_cells(width, len(clean))
    # A damaged first or last row must not pass for a title or a footer.
    while first > 1 and _is_damaged(lines[first - 2].strip(), width):
        first -= 1
    while last < len(lines) and _is_damaged(lines[last].strip(), width):
        last += 1
    rows = [_row(n, line) for n, line in enumerate(lines[first - 1 : last], first) if line.strip()]
    for row in rows:
        for x, digit in enumerate(row.digits):
            if digit not in hexdigits:
                raise row.fault(x, f"{quoted(digit)} is not a hex digit")
        if len(row.digits) != width:
            cause = f"this row has {len(row.digits)} cells, but line {clean[0].line} has {width}"
            raise row.fault(min(width, len(row.digits)), cause)
    return rows


def _is_damaged(text: str, width: int) -> bool:
    digits = sum(character in hexdigits for character in text)
    is_footer = PLACE.fullmatch(text) or set(text.upper()) <= set(_LETTERS.values())
    return not is_footer and digits * 2 > width and digits >= len(text) - 1


def _floor(rows: list[_Row]) -> set[Tile]:
    walls = {(x, y): int(d, 16) for y, row in enumerate(rows) for x, d in enumerate(row.digits)}
    width, height = len(rows[0].digits), len(rows)
    floor: set[Tile] = set()
    gates = 0
    for (x, y), bits in walls.items():
        for bit, (side, (dx, dy)) in enumerate(_SIDES.items()):
            if bits >> bit & 1:
                continue
            floor.update((tile_of((x, y)), (2 * x + 1 + dx, 2 * y + 1 + dy)))
            if not walls[(x + dx) % width, (y + dy) % height] >> (bit ^ 2) & 1:
                continue
            if (x + dx, y + dy) in walls:
                cause = f"but its neighbour {x + dx},{y + dy} has a wall there"
                raise rows[y].fault(x, f"cell {x},{y} is open to the {side}, {cause}")
            gates += 1
            if gates > 2:  # an entry and an exit may be cut in the outer wall
                cause = f"the outer wall is open to the {side}; is part of the maze missing?"
                raise rows[y].fault(x, cause)
    return floor


def _entry(footer: list[str]) -> Cell | None:
    for line in footer:
        if place := PLACE.search(line):
            return int(place[1]), int(place[2])
    return None


def write(board: Board, exit_cell: Cell | None = None) -> str:
    """The entry is Pac-Man's start. By default the exit is the corner farthest from it."""
    size = _size(board)
    rows = [
        "".join(f"{_walls(board, tile_of((x, y))):X}" for x in range(size[0]))
        for y in range(size[1])
    ]
    distances = board.distances([board.pacman])
    ends = [t for t in map(tile_of, corners(size)) if distances.get(t)]
    ends = ends or [t for t in distances if t[0] % 2 and t[1] % 2]
    end = max(ends, key=distances.__getitem__) if exit_cell is None else tile_of(exit_cell)
    way = [cell_of(tile) for tile in board.descend(end, distances)[::-2]]
    letters = "".join(_LETTERS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(way))
    footer = [f"{x},{y}" for x, y in (way[0], way[-1])]
    return "\n".join([*rows, "", *footer, letters, ""])


def _walls(board: Board, tile: Tile) -> int:
    x, y = tile
    steps = enumerate(_SIDES.values())
    return sum(1 << bit for bit, (dx, dy) in steps if (x + dx, y + dy) not in board.tiles)


def _size(board: Board) -> Size:
    """The board's size in cells. Raises InputError if it is not made of cells."""
    check_plain(board, "hex")
    refusal = "the hex format holds only a grid of cells with thin walls"
    if not (board.width % 2 and board.height % 2):
        raise InputError(f"{refusal}, and {board.width}x{board.height} tiles is not odd by odd")
    for (x, y), around in board.neighbours.items():
        is_cell, is_passage = x % 2 and y % 2, (x + y) % 2 and len(around) == 2
        if not (is_cell or is_passage):
            raise InputError(f"{refusal}, and tile [{x}, {y}] is off that grid")
    if not (board.pacman[0] % 2 and board.pacman[1] % 2):
        raise InputError(f"{refusal}, and Pac-Man starts between two cells")
    return board.width // 2, board.height // 2
