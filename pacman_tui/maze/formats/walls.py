"""Tell from a picture which of its marks are walls, and whether that leaves any doubt."""

import shlex
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Grid, Tile
from pacman_tui.maze.formats.decoding import printable, quoted
from pacman_tui.maze.formats.rows import MarkRow, Rows

LINES = frozenset("+-|") | frozenset(map(chr, range(0x2500, 0x2580)))
SOLID = "#%█▓"
_GROUND = frozenset(" .·0_-")
_OURS = frozenset(" .oxpgse-#%abf*$@")
"""The marks of our own legends, and the usual ones for a start, a goal or an item."""


class NoMaze(InputError):
    """A grid does not look like a maze."""


def find_walls(rows: list[MarkRow], given: Collection[str]) -> set[str]:
    """The marks that run round the picture, or else a solid one, or one that leaves a way through.

    Raises NoMaze, or InputError if it may be one but nothing decides.
    """
    marks = Counter(mark for mark in chain.from_iterable(rows) if mark not in given)
    if len(rows) < 3 or not "".join(marks).isprintable():
        raise NoMaze("it has no grid of tiles")
    border = _border(rows, marks)
    if border and not _is_frame(rows, border):
        return border
    if not border and (solid := [mark for mark in SOLID if marks[mark] * 10 > marks.total()]):
        return {solid[0]}
    inside = Counter({mark: number for mark, number in marks.items() if mark not in border})
    main = [mark for mark, number in inside.most_common(2) if number > 1]
    if len(main) < 2 or sum(map(marks.__getitem__, main)) < inside.total() * 0.75:
        options = []
    else:
        options = [border | {mark} for mark in main]
    ends = [mark for mark, number in marks.items() if number == 1]
    passable = [walls for walls in options if len(ends) == 2 and _connects(rows, walls, ends)]
    if len(passable) == 1 and passable[0].isdisjoint(" ."):
        return passable[0]
    if border:
        return border
    if not options:
        raise NoMaze("no wall runs round the grid")
    options = [walls for walls in options if " " not in walls]
    raise InputError(f"no wall runs round this grid; if it is a maze, {_ask(options)}")


def _sides(rows: list[MarkRow], depth: int) -> list[MarkRow]:
    return [*(rows[y] for y in (depth, ~depth)), *([r[x] for r in rows] for x in (depth, ~depth))]


def _border(rows: list[MarkRow], marks: Counter[str]) -> set[str]:
    sides = _sides(rows, 0)
    for walls in (*({mark} for mark, _ in marks.most_common(5)), marks.keys() & LINES):
        shares = [sum(mark in walls for mark in side) / len(side) for side in sides]
        is_ground = walls == {" "} or (walls == {"."} and marks[" "] * 4 < marks.total())
        if min(shares) >= 0.5 and sum(shares) >= 2.8 and not is_ground:
            return walls
    return set()


def _is_frame(rows: list[MarkRow], walls: set[str]) -> bool:
    return all(walls.isdisjoint(row[1:-1]) for row in rows[1:-1])


def _connects(rows: list[MarkRow], walls: set[str], ends: list[str]) -> bool:
    floor = {(x, y): m for y, row in enumerate(rows) for x, m in enumerate(row) if m not in walls}
    start, goal = (tile for tile, mark in floor.items() if mark in ends)
    return goal in Grid(len(rows[0]) + 1, len(rows) + 1, frozenset(floor)).distances([start])


def check_guess(
    grid: Rows, rows: list[MarkRow], walls: set[str], given: Collection[str], tiles: frozenset[Tile]
) -> None:
    """Refuse ``tiles`` if they make no maze, or if a mark taken for floor may be a wall."""
    floor = sum(mark not in walls for row in rows for mark in row)
    thick = sum(set(side) == walls for side in _sides(rows, 1))
    is_field = thick > 2 and walls.isdisjoint([*SOLID, *"XxWw"])
    if is_field or (walls == {"0"} and (thick or len(tiles) < floor * 0.8)):
        other = next(mark for mark, _ in grid.marks.most_common() if mark not in walls)
        cause = f"{quoted(min(walls))} may be the wall or an open field"
        raise InputError(f"{cause}; {_ask([walls, {other}])}")
    if len(tiles) < floor * 0.4 or (len(rows) < 4 and set(rows[1]).isdisjoint(".PG")):
        raise NoMaze("its open tiles are in separate parts, or in one line")
    places: dict[str, set[Tile]] = {}
    for x, y in tiles:
        places.setdefault(rows[y][x], set()).add((x, y))
    ground = places.keys() & _GROUND or {max(sorted(places), key=lambda mark: len(places[mark]))}
    for mark in sorted(grid.marks.keys() - walls - ground - set(given)):
        if _is_slip(mark, grid.marks) or _is_wall_like(places.get(mark, set()), tiles):
            options = [walls | {mark}, walls]
            if _is_frame(rows, walls) and ground.isdisjoint(" ."):
                options.append(walls | ground)
            y = next(y for y, row in enumerate(grid.rows) if mark in row)
            cause = f"{quoted(mark)} may be a wall; {_ask(options)}"
            raise grid.fault(grid.rows[y].index(mark), y, cause)


def _is_slip(mark: str, marks: Counter[str]) -> bool:
    """Whether ``mark`` is the one stranger in a picture that is otherwise in our legend."""
    lowered = set("".join(marks).lower())
    is_alone = marks[mark] == 1 and lowered - _OURS == {mark.lower()}
    return is_alone and not mark.isdigit() and len(lowered & set(".opg")) > 2


def _is_wall_like(places: set[Tile], tiles: frozenset[Tile]) -> bool:
    """Whether a mark comes in runs that, taken for floor, make rooms and not corridors."""
    in_runs = sum((x + 1, y) in places or (x, y + 1) in places for x, y in places)
    in_rooms = sum(
        any({(x + i, y), (x, y + j), (x + i, y + j)} <= tiles for i in (-1, 1) for j in (-1, 1))
        for x, y in places
    )
    return len(places) > 5 and in_runs * 3 > len(places) and in_rooms > len(places) * 0.8


def _ask(options: Iterable[Collection[str]]) -> str:
    def legend(walls: Collection[str]) -> str:
        separator = ",wall=" if max(map(len, walls)) > 1 else ""
        return shlex.quote(printable("wall=" + separator.join(sorted(walls))))

    return "name the walls with " + " or ".join(f"--legend {legend(walls)}" for walls in options)
