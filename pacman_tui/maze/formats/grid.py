"""Read a picture of a maze, in rows of text, as a board.

A *mark* is the character or number with which the file draws a tile. Each stands for a *symbol*:
our own character for wall, floor, dot and so on (`SYMBOLS`). A *legend*, such as ``wall=#X,dot=*``,
says which. If a mark could be wall or floor, the error names the ``--legend`` that settles it.
"""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain
from math import gcd, inf

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board
from pacman_tui.maze.formats.decoding import fault, quoted
from pacman_tui.maze.formats.rows import Row, Rows, find_rows, is_mark
from pacman_tui.maze.formats.sketch import (
    DOOR,
    DOT,
    ENERGIZER,
    FLOOR,
    GHOST,
    PACMAN,
    SYMBOLS,
    WALL,
    Loaded,
    settle,
)
from pacman_tui.maze.formats.text import SIZE_LINE
from pacman_tui.maze.limits import check_tiles

_ROLE_NAMES = "wall", "floor", "dot", "energizer", "door", "pacman", "ghost"
_ROLES = dict(zip(_ROLE_NAMES, SYMBOLS, strict=True))
_SOLID = "#%█▓"
_LINES = frozenset("+-|") | frozenset(map(chr, range(0x2500, 0x2580)))
_HORIZONTAL = frozenset("-─━═╴╶╸╺")
_MISSING = "\0"
"""The mark with which a row shorter than the others is padded."""
_USUAL_MEANINGS = {
    FLOOR: (FLOOR, inf, inf),
    _MISSING: (WALL, inf, inf),
    ".·•": (DOT, inf, inf),
    "oO■": (ENERGIZER, 8, inf),
    "xX": (ENERGIZER, 4, 8),
    "-≡": (DOOR, 4, 8),
    "Gg": (GHOST, 10, inf),
    "Pp": (PACMAN, 4, 4),
    "SsEe": (FLOOR, 8, 8),
}
"""For each group of marks: its usual symbol, and two limits on how often it may then occur.

The second limit is for a grid with dots and one ``P``, and the first for any other.
"""
_TEXT_LEGEND = "wall=#,floor= ,dot=.,energizer=o,door=-,pacman=P,ghost=G"
_PACMAN4CONSOLE_LEGEND = "floor=0,wall=1,dot=2,energizer=3,door=4,ghost=5678,pacman=9"
_MOVING_AI_LEGEND = "wall=@OTWotw,floor=.GSgs"


def read(lines: list[str], legend: str | None, tunnels: bool | None) -> Loaded:
    """The board drawn in ``lines``. Our own, MovingAI and pacman4console files imply a legend."""
    content = "\n".join(line.strip() for line in lines).lower()
    if size := re.search(rf"(?m)^{SIZE_LINE} ([1-9][0-9]{{0,8}})x([1-9][0-9]{{0,8}})$", content):
        start = content.count("\n", 0, size.end()) + 1
        grid = _rows_under_header(lines, start, int(size[1]), int(size[2]))
        loaded = read_rows(grid, legend or _TEXT_LEGEND, tunnels is not False, is_exact=not legend)
        return replace(loaded, lines=range(start - 1, loaded.lines.stop))
    if header := re.search(r"(?m)^type +octile\n+((?:(?:height|width) +\d{1,9}\n+)*)map$", content):
        sizes = {name: int(number) for name, number in re.findall(r"(\w+) +(\d+)", header[1])}
        start = content.count("\n", 0, header.end()) + 1
        grid = _rows_under_header(lines, start, sizes.get("width", 0), sizes.get("height", 0))
        return read_rows(grid, legend or _MOVING_AI_LEGEND, bool(tunnels), is_exact=not legend)
    level = re.findall(r"(?m)^[0-9](?: [0-9]){27}$", content)
    if not legend and abs(len(level) - 29) < 2 and len(set("".join(level)) & set("56789")) > 3:
        grid = find_rows(["" if line.strip().isdecimal() else line for line in lines])
        if len(grid.rows) != 29:
            raise InputError(f"a pacman4console level has 29 rows, but this has {len(grid.rows)}")
        return read_rows(grid, _PACMAN4CONSOLE_LEGEND, tunnels, is_exact=True)
    return read_rows(find_rows(lines), legend, tunnels)


def _rows_under_header(lines: list[str], start: int, width: int, height: int) -> Rows:
    """The rows from index ``start``, whose number and length a header has given."""
    rows = [line[:width] + line[width:].rstrip() for line in lines[start : start + height + 1]]
    while rows and not rows[-1]:
        rows.pop()
    if len(rows) > height and (len(rows[-1]) != width or rows[-1].isspace()):
        rows.pop()
    if len(rows) != height or not rows:
        more = "more" if len(rows) > height else "fewer"
        raise InputError(f"the file has {more} rows than its height, which is {height}")
    for number, row in enumerate(rows, start + 1):
        if len(row) != width:
            raise fault(number, 1, f"this row has {len(row)} tiles, but the width is {width}")
    return Rows(list(rows), range(start + 1, start + height + 1), 0)


def _legend(legend: str, marks: Collection[str]) -> dict[str, str]:
    """The symbol for each mark in a legend. ``10`` is two marks, unless the grid has it as one."""
    symbols: dict[str, str] = {}
    for entry in re.split(r", ?(?=\w+=)", legend):
        role, _, named = entry.partition("=")
        if role.lower() not in _ROLES or not named:
            raise InputError(
                f"a legend is written like wall=#X,dot=* and not {quoted(entry)}; "
                f"it can name {', '.join(_ROLES)}"
            )
        symbols |= dict.fromkeys([named] if named in marks else named, _ROLES[role.lower()])
    return symbols


def read_rows(
    grid: Rows, legend: str | None, tunnels: bool | None, is_exact: bool = False
) -> Loaded:
    """The board that ``grid`` shows. With ``is_exact``, the legend names every allowed mark."""
    check_tiles(max(map(len, grid.rows)), len(grid.rows))
    given = _legend(legend, grid.marks) if legend else {}
    for mark in grid.marks:
        if mark not in given and (is_exact or not (is_mark(mark) and mark.isprintable())):
            cause = "a tab has no fixed width" if mark == "\t" else f"{quoted(mark)} is not a tile"
            raise _fault_at(grid, mark, cause)
    rows = _padded(grid) if WALL in given.values() else _one_mark_a_tile(_padded(grid))
    symbols = given if is_exact else _symbols(grid, rows, given)
    rows = rows if is_exact else _without_blank_rows(rows, symbols)
    loaded = _board(grid, rows, symbols, tunnels)
    _check_blank_ends(grid, rows, loaded.board)
    if not given:
        _check_walls(rows, symbols, loaded.board)
    notices = () if is_exact else _how_it_was_read(grid.marks, symbols)
    lines = range(grid.numbers[0] - 1, grid.numbers[-1]) if grid.numbers else range(0)
    return replace(loaded, notices=(*notices, *loaded.notices), lines=lines)


def _board(grid: Rows, rows: list[Row], symbols: dict[str, str], tunnels: bool | None) -> Loaded:
    marks = Counter(chain.from_iterable(rows))
    pacmen = [mark for mark in marks if symbols[mark] == PACMAN]
    if sum(map(marks.__getitem__, pacmen)) > 1:
        raise _fault_at(grid, pacmen[0], "this is one of several tiles that are marked as Pac-Man")
    lone = {mark for mark in marks if marks[mark] == 1 and mark.isalnum()}
    ends = ((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in lone)
    return settle(["".join(map(symbols.__getitem__, r)) for r in rows], tunnels, frozenset(ends))


def _fault_at(grid: Rows, mark: str, cause: str) -> InputError:
    y = next(y for y, row in enumerate(grid.rows) if mark in row)
    return grid.fault(grid.rows[y].index(mark), y, cause)


def _uneven_row_error(grid: Rows, y: int) -> InputError:
    """The error for uneven rows. It names the short row ``y``, or a long row that makes it so."""
    lengths = list(map(len, grid.rows))
    usual = Counter(lengths).most_common(1)[0][0]
    if lengths[y] >= usual:
        y = max(range(len(lengths)), key=lambda at: abs(lengths[at] - usual))
    cause = f"this row has {lengths[y]} tiles, but others have {usual}; make them equally long"
    return grid.fault(min(lengths[y], usual), y, f"{cause}, or set a title apart by an empty line")


def _padded(grid: Rows) -> list[Row]:
    """The rows, padded to one length: with `_MISSING`, or with floor where a tunnel was trimmed.

    A row with dots that starts with N spaces and lacks N tiles is taken to end in a tunnel.
    """
    width = max(map(len, grid.rows))
    rows: list[Row] = []
    for y, row in enumerate(grid.rows):
        lacks, is_outer = width - len(row), y in (0, len(grid.rows) - 1)
        if lacks and (FLOOR not in grid.marks or (is_outer and lacks > len(row))):
            raise _uneven_row_error(grid, y)
        is_tunnel = "".join(row[: lacks + 1]).count(FLOOR) == lacks and row[lacks:][:1] != FLOOR
        rows.append([*row, *(FLOOR if is_tunnel and DOT in row else _MISSING) * lacks])
    return rows


def _one_mark_a_tile(rows: list[Row]) -> list[Row]:
    """Narrow a picture that is drawn wide: ``+--+--+`` walls, or every mark twice."""
    if len(rows[0]) > 5 and all(row[::2] == row[1::2] for row in rows):
        return [row[::2] for row in rows]
    across, down = _post_spacing(rows)
    if 2 <= across <= 6 and 2 <= down <= 3:
        columns = zip(*(_narrowed(row, across) for row in rows), strict=True)
        narrow = [list(row) for row in zip(*(_narrowed(it, down) for it in columns), strict=True)]
        for row in narrow[::2]:
            row[::2] = "+" * len(row[::2])
        return list(narrow)
    if re.fullmatch(r"(\+[- ]{2,5}+){2,}\+\W*", "".join(rows[0])):
        raise InputError("the walls of this +--+ maze are not evenly spaced")
    return rows


def _post_spacing(rows: list[Row]) -> tuple[int, int]:
    """The columns and rows between the corners of a maze drawn like ``+--+``.

    The number of rows is 0 if the maze is not drawn that way.
    """
    upright = _LINES - _HORIZONTAL
    uprights = {x for row in rows for x, mark in enumerate(row) if mark in upright}
    levels = [y for y, row in enumerate(rows) if _HORIZONTAL.intersection(row)]
    posts = [x for x, mark in enumerate(rows[0]) if mark == rows[0][0] != FLOOR]  # "+" or "o"
    down = gcd(*levels, len(rows) - 1) if uprights and 0 in levels else 0
    return gcd(*posts, *uprights, len(rows[0]) - 1), down


def _narrowed(marks: Row, step: int) -> list[str]:
    """Keep every ``step``-th mark of a row, and one mark (not blank if possible) between them."""
    between = (max(marks[at + 1 : at + step]) for at in range(0, len(marks) - 1, step))
    return [*chain.from_iterable(zip(marks[::step], between, strict=False)), marks[-1]]


def _symbols(grid: Rows, rows: list[Row], given: dict[str, str]) -> dict[str, str]:
    """What each mark stands for: as the legend says, or else as it usually does."""
    usual = _usual_symbols(marks := Counter(chain.from_iterable(rows)))
    walls = {mark for mark in given if given[mark] == WALL}
    if walls and walls.isdisjoint(marks):
        raise InputError(f"the file has no such mark as the legend's wall, {_listed(walls)}")
    if not walls and FLOOR in given.values() and marks.keys().isdisjoint(_SOLID):
        walls = {m for m in marks.keys() - usual if marks[m] > 1 or not m.isalpha()}
    elif not walls:
        walls = _find_walls(rows, marks, given)
        _check_floor(grid, marks, walls, usual.keys() | given)
    return dict.fromkeys(marks, FLOOR) | usual | dict.fromkeys(walls, WALL) | given


def _usual_symbols(marks: Counter[str]) -> dict[str, str]:
    is_pacmans = marks["P"] + marks["p"] == 1 and DOT in marks
    symbols = dict.fromkeys("123456789", GHOST) if "%" in marks and DOT in marks else {}
    for spellings, (symbol, *limits) in _USUAL_MEANINGS.items():
        if sum(marks[mark] for mark in spellings) <= limits[is_pacmans]:
            symbols |= dict.fromkeys(spellings, symbol)
    return symbols


def _sides(rows: list[Row], depth: int) -> list[Row]:
    """The top, bottom, left and right sides, ``depth`` tiles in from the border."""
    return [*(rows[y] for y in (depth, ~depth)), *([r[x] for r in rows] for x in (depth, ~depth))]


def _is_outer_wall(rows: list[Row], walls: set[str]) -> bool:
    shares = [sum(mark in walls for mark in side) / len(side) for side in _sides(rows, 0)]
    return min(shares) >= 0.5 and sum(shares) >= 3.2 and min(len(rows), len(rows[0])) > 2


def _find_walls(rows: list[Row], marks: Counter[str], given: Collection[str]) -> set[str]:
    """The marks that are walls: those on the picture's border, or else the commonest like ``#``."""
    common = [m for m, _ in marks.most_common(8) if m not in {*given, *" .·", _MISSING}]
    for walls in (*({mark} for mark in common), marks.keys() & _LINES):
        if _is_outer_wall(rows, walls):
            return walls
    if solid := (marks.keys() & _SOLID).difference(given):
        return {max(sorted(solid), key=marks.__getitem__)}
    if marks[PACMAN] == 1 and marks.keys() <= set(SYMBOLS):
        return set()
    if {"_", "|"} <= marks.keys():
        raise InputError("walls drawn with _ and | cannot be read; draw them like +--+ or with #")
    if not common or len(rows) < 2:
        raise InputError("this is not a maze: it has no walls")
    raise InputError(f"no wall runs round this grid; {_advice({mark} for mark in common[:2])}")


def _check_floor(grid: Rows, marks: Counter[str], walls: set[str], known: set[str]) -> None:
    """Raise InputError for an unknown mark that would be taken for floor, but may be a wall.

    The commonest mark is the floor if there are no spaces or dots. Up to four marks that occur once
    are starts and goals, except on a Pac-Man board, where they may be typos or ghosts.
    """
    others = [mark for mark, _ in marks.most_common() if mark not in {*walls, _MISSING}]
    has_plain_floor = not marks.keys().isdisjoint(" .·•") or set(others[:1]) <= set(_SOLID)
    unknown = [mark for mark in others[not has_plain_floor :] if mark not in known]
    lone = [mark for mark in unknown if marks[mark] == 1 and (mark.isalnum() or mark in "@$*")]
    if len(lone) < 5 and len(set("".join(others).lower()) & set(".opg")) < 3:
        unknown = [mark for mark in unknown if mark not in lone]
    if unknown:
        cause = f"{quoted(unknown[0])} may be wall or floor"
        raise _fault_at(grid, unknown[0], f"{cause}; {_advice([walls, {*walls, *unknown[:8]}])}")


def _check_walls(rows: list[Row], symbols: dict[str, str], board: Board) -> None:
    """Raise InputError if the wall marks, guessed from the border alone, make no plausible maze.

    The same border may be an open field round some obstacles, or the frame of a table.
    """
    walls = {mark for mark in symbols.keys() - {_MISSING} if symbols[mark] == WALL}
    if walls <= set(_SOLID):
        return
    floor = Counter(mark for row in rows for mark in row if symbols[mark] != WALL)
    floor_mark = next((mark for mark in ".·•" if mark in floor), floor.most_common(1)[0][0])
    reached = sum(rows[y][x] == floor_mark for x, y in board.tiles)
    thick = sum(set(side) == walls for side in _sides(rows, 1))
    is_field = thick > (0 if walls == {"0"} else 2) and floor_mark not in " .·•"
    if is_field or reached < 0.8 * floor[floor_mark]:
        cause = f"with {_listed(walls)} as the wall, the floor is walled in thickly or is in parts"
        raise InputError(f"{cause}; {_advice([walls, {floor_mark} - set(' .·•')])}")


def _without_blank_rows(rows: list[Row], symbols: dict[str, str]) -> list[Row]:
    """Drop the blank rows above and below the outer wall. With no such wall, they stay."""
    for _ in "top", "bottom":
        first = next(y for y, row in enumerate(rows) if set(row) != {FLOOR})
        is_wall = sum(symbols[mark] == WALL for mark in rows[first]) * 3 > len(rows[0]) * 2
        rows = (rows[first:] if is_wall else rows)[::-1]
    return rows


def _check_blank_ends(grid: Rows, rows: list[Row], board: Board) -> None:
    """Refuse a board whose shape depends on blanks that an editor may have added or removed."""
    width, tiles = len(rows[0]), board.tiles
    for y, row in enumerate(rows):
        for x in range(width - row.count(_MISSING), width):
            if tiles & {(x - 1, y), (x, y - 1), (x, y + 1), ((x + 1) % width, y)}:
                raise _uneven_row_error(grid, y * (len(grid.rows) - 1) // max(len(rows) - 1, 1))
    for x in (side % width for side in grid.margins if FLOOR in grid.marks):
        if sum((x, y) in tiles for y in range(len(rows))) * 3 > len(rows) + 1:
            side = "ends" if x else "begins"
            raise InputError(
                f"every row {side} with a blank, and no wall is beside it; delete the blanks, "
                "or draw them as dots if they are a corridor"
            )


def _how_it_was_read(marks: Iterable[str], symbols: dict[str, str]) -> list[str]:
    """A notice of what each mark was taken for, unless all have their usual meanings."""
    if all(mark.lower() in "#% .ox-pgse" or symbols.get(mark) == GHOST for mark in marks):
        return []
    meanings = (
        f"{_listed(found)} as {role.replace('pacman', 'Pac-Man')}"
        for role, symbol in _ROLES.items()
        if (found := [mark for mark in marks if symbols.get(mark) == symbol])
    )
    return [f"Read {'; '.join(meanings)}."]


def _listed(marks: Collection[str]) -> str:
    names = ", ".join("space" if mark == " " else quoted(mark) for mark in sorted(marks)[:12])
    return "lines" if len(marks) > 2 and _LINES.issuperset(marks) else names


def _advice(options: Iterable[Collection[str]]) -> str:
    """Advice to end a message with: a ``--legend`` for each of these sets of walls."""
    legends = (
        "wall=" + (",wall=" if max(map(len, walls)) > 1 else "").join(sorted(walls))
        for walls in filter(None, options)
    )
    return "name the walls with " + " or ".join(f"--legend {shlex.quote(it)}" for it in legends)
