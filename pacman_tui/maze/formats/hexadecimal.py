"""Mazes given as the walls of each cell: hex files, and the CSV tables of the pyamaze library.

A *cell* is a square of the maze with a thin wall or an opening on each side. A hex file, from the
school exercise A-Maze-ing, has a digit for each cell, with a bit for each wall. Then comes a
*footer*: an entry, an exit and the way between them.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, pairwise, product
from string import hexdigits

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Grid, Tile
from pacman_tui.maze.cells import Cell, Size, cell_of, centre, corners, furnish, tile_of
from pacman_tui.maze.formats.decoding import fault, plain_number, quoted
from pacman_tui.maze.formats.sketch import Loaded, border_notices, left_out, nearest, part_in_play
from pacman_tui.maze.formats.text import check_plain
from pacman_tui.maze.limits import MAX_CELLS, check_cells

_SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
"""A cell's sides, in the order of their walls' bits in its digit, lowest first."""
_LETTERS = {step: side[0].upper() for side, step in _SIDES.items()}
_HEX = re.compile("[0-9A-F]+")
_SEPARATED = re.compile(r"\w(?:[ \t,;]++\w){2,}+")
_PYAMAZE = re.compile(r"\W*+cell(?:\W++[NESW]){4}\W*+", re.IGNORECASE)
_ONLY_A_MAZE = rb"[0-9A-Fa-f\s]*+[(\d,)\s]*+[NESW\s]*+"
_CellError = Callable[[Cell, str], InputError]  # from a cell and a cause, with its line in the file
COORDINATES = re.compile(r"[(\[]?\s*+(-?[0-9]{1,9})\s*+,\s*+(-?[0-9]{1,9})\s*+[)\]]?")


def is_hex(lines: list[str]) -> bool:
    """Whether the lines are a hex maze, perhaps a damaged one, and not a grid of letters."""
    texts, end = _tidy_lines(lines)
    rows = [texts[index] for index in _full_rows(texts[:end])]
    digits, written = "".join(rows), sum(map(bool, texts[:end]))
    if not digits or digits.isdecimal():
        return False
    if end < len(lines) and len(rows) * 10 > written:
        return True
    has_corners = digits[0] in "9BDF" and digits[-1] in "67EF"
    if len(rows) == 1:
        return has_corners and written == 1
    is_varied = len(set(digits)) > 4 and len(rows) * 2 > written
    # A digit with a wall to the east is followed by one with a wall to the west, and only then.
    agree = not re.search("[2367ABEF][0-7]|[014589CD][89A-F]", " ".join(rows))
    return (agree and len(set(digits)) > 2) or (has_corners and is_varied)


def is_whole(data: bytes) -> bool:
    """Whether a file holds a hex maze with at most a footer, and so may be replaced by another."""
    return bool(re.fullmatch(_ONLY_A_MAZE, data)) and is_hex(data.decode().split("\n"))


def read(lines: list[str], tunnels: bool | None = None) -> Loaded:
    """The hex maze in ``lines``. A missing or wrong footer gives a warning, and not an error."""
    texts, end = _tidy_lines(lines)
    whole = _full_rows(texts[:end])
    width = len(texts[whole[0]])
    # A damaged first or last row must not pass for a title or a footer.
    near = whole + [index for index in range(end) if _is_damaged(texts[index], width)]
    rows = [index for index in range(min(near), max(near) + 1) if texts[index]]
    check_cells(width, len(rows))
    if len(more := _full_rows(texts[end:])) > 1:
        raise fault(end + more[0] + 1, 1, "a second board starts here; a file holds only one")

    def error_at(cell: Cell, cause: str) -> InputError:
        return fault(rows[cell[1]] + 1, cell[0] + 1, cause)

    walls = {}
    for y, row in enumerate(texts[index] for index in rows):
        for x, digit in enumerate(row):
            if digit not in hexdigits:
                raise error_at((x, y), f"{quoted(digit)} is not a hex digit")
            walls[x, y] = int(digit, 16)
        if len(row) != width:
            cause = f"this row has {len(row)} cells, but line {whole[0] + 1} has {width}"
            raise error_at((min(width, len(row)), y), cause)
    places = filter(None, (COORDINATES.search(line[:100]) for line in lines[rows[-1] + 1 :]))
    return _maze(walls, error_at, [(int(at[1]), int(at[2])) for at in places], tunnels)


def _tidy_lines(lines: list[str]) -> tuple[list[str], int]:
    """Each line in capitals and with no separators between digits, and where the footer starts."""
    texts = [line.strip().upper() for line in lines]
    start = next((at for at, text in enumerate(texts) if _HEX.fullmatch(text)), 0)
    end = next(
        (at for at in range(start, len(texts)) if COORDINATES.fullmatch(texts[at])), len(texts)
    )
    return [re.sub(r"\W", "", text) if _SEPARATED.fullmatch(text) else text for text in texts], end


def _full_rows(texts: list[str]) -> list[int]:
    """The indices of the lines of hex digits that have the usual length."""
    rows = [index for index, text in enumerate(texts) if _HEX.fullmatch(text)]
    lengths = Counter(len(texts[index]) for index in rows)
    width = max(lengths, key=lambda length: length * lengths[length], default=0)
    return [index for index in rows if len(texts[index]) == width]


def _is_damaged(text: str, width: int) -> bool:
    """Whether a line is nearly a row of ``width`` hex digits."""
    digits = sum(character in hexdigits for character in text)
    return digits * 2 > width and digits >= len(text) - 1 and bool(text.strip("NESW"))


def pyamaze_heading(lines: list[str]) -> int | None:
    """The index of the line ``cell,E,W,N,S``, if this is a pyamaze table."""
    return next((at for at, line in enumerate(lines[:10]) if _PYAMAZE.fullmatch(line)), None)


def read_pyamaze(lines: list[str], start: int, tunnels: bool | None = None) -> Loaded:
    """The maze in a pyamaze table, whose heading is at index ``start`` of ``lines``.

    Each line below has ``"(row, column)"``, counted from 1, and a 1 for each open side.
    """
    bits = [1 << "NESW".index(side) for side in re.findall("[NESW]", lines[start].upper())[-4:]]
    texts = (line[:100].strip(" \t,;`") for line in lines[start + 1 :])
    table = csv.reader(texts, delimiter=max(",;\t", key=lines[start].count))
    walls: dict[Cell, int] = {}
    numbers = {}
    for name, *sides in filter(None, table):
        number, sides = start + 1 + table.line_num, [plain_number(it.strip()) for it in sides]
        place = COORDINATES.fullmatch(name.strip())
        if not (place and re.fullmatch("[01]( [01]){3}", " ".join(sides))):
            raise fault(number, 1, 'a line of a pyamaze table is like "(1, 2)",0,1,1,0')
        cell = int(place[2]) - 1, int(place[1]) - 1
        if cell in walls or not 0 <= min(cell) <= max(cell) < MAX_CELLS:
            raise fault(number, 1, f"each cell is listed once, and counts from 1 to {MAX_CELLS}")
        walls[cell], numbers[cell] = 15 - sum(compress(bits, map(int, sides))), number
    width, height = map(max, zip((0, 0), *walls, strict=True))
    for x, y in sorted(set(product(range(width + 1), range(height + 1))) - walls.keys()):
        raise InputError(f"this pyamaze table lacks the cell ({y + 1}, {x + 1})")
    return _maze(walls, lambda cell, cause: fault(numbers[cell], 1, cause), [], tunnels)


def _maze(
    walls: Mapping[Cell, int], error_at: _CellError, footer: Sequence[Cell], tunnels: bool | None
) -> Loaded:
    """The board with these walls round each cell. ``footer`` may have an entry and an exit."""
    size = max(walls)[0] + 1, max(walls)[1] + 1
    floor = _floor(walls, size, error_at)
    start = tile_of(footer[0]) if footer and tile_of(footer[0]) in floor else None
    # Any opening counts as marked, since these mazes have two only as an entry and an exit.
    drawing, tiles = part_in_play(Grid(*tile_of(size), floor), start, tunnels, ends=floor)
    notices = left_out(len(floor) - len(tiles), "open tile", " that Pac-Man cannot reach")
    if start is None:
        start = nearest((t for t in tiles if t[0] % 2 and t[1] % 2), tile_of(centre(size)))
        cause = "The entry is no open cell" if footer else "There is no entry"
        notices.append(f"{cause}: Pac-Man starts at {list(start)}.")
    notices.append("This file has only walls: dots, energizers and ghosts are supplied.")
    board = furnish(size, tiles, start, drawing.cuts)
    way_out = footer[1] if footer[1:] and tile_of(footer[1]) in tiles else None
    return Loaded(board, (*border_notices(board, tunnels), *notices), exit=way_out)


def _floor(walls: Mapping[Cell, int], size: Size, error_at: _CellError) -> frozenset[Tile]:
    """The open tiles. Raises InputError if two cells disagree about the wall between them."""
    floor: set[Tile] = set()
    gates = 0
    for (x, y), bits in walls.items():
        for bit, (side, (dx, dy)) in enumerate(_SIDES.items()):
            if bits >> bit & 1:
                continue
            floor.update((tile_of((x, y)), (2 * x + 1 + dx, 2 * y + 1 + dy)))
            if not walls[(x + dx) % size[0], (y + dy) % size[1]] >> (bit ^ 2) & 1:
                continue
            if (x + dx, y + dy) in walls:
                cause = f"this cell is open to the {side}, but its neighbour has a wall there"
                raise error_at((x, y), cause)
            gates += 1
            if gates > 2:  # an entry and an exit may be cut in the outer wall
                cause = f"the outer wall is open to the {side}; is part of the maze missing?"
                raise error_at((x, y), cause)
    return frozenset(floor)


def write(board: Board, exit_cell: Cell | None = None) -> str:
    """The board as a hex file, from Pac-Man's start to ``exit_cell`` or the farthest corner."""
    size = _size(board)
    rows = [
        "".join(f"{_wall_bits(board, tile_of((x, y))):X}" for x in range(size[0]))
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


def _wall_bits(board: Board, tile: Tile) -> int:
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
