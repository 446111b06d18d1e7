"""From a drawing to a board: find the part that is played on, and supply what is missing.

A *drawing* is rows of the seven `SYMBOLS`, which `settle` makes into a board. A *tunnel* joins two
openings on opposite borders. A *notice* tells the user what was left out or supplied.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Grid, Tile, reading_order
from pacman_tui.plural import count

SYMBOLS = "# .o-PG"
WALL, FLOOR, DOT, ENERGIZER, DOOR, PACMAN, GHOST = tuple(SYMBOLS)
Tiles = frozenset[Tile]
_NONE: Tiles = frozenset()


@dataclass(frozen=True)
class Loaded:
    """A board from a file, with a short line for each thing that was dropped or supplied."""

    board: Board
    notices: tuple[str, ...] = ()
    drawing: tuple[str, ...] = ()
    """The file's rows in `SYMBOLS`, unreachable parts included, for the maze editor."""
    lines: range = range(0)
    """The indices, from 0, of the file's lines that hold the rows of ``drawing``."""
    exit: Tile | None = None
    """The maze's exit, if the file's format names one, counted in maze cells and not in tiles."""


def left_out(number: int, noun: str, why: str = "") -> list[str]:
    """The notice that ``number`` things were left out, or no notice for 0."""
    return [f"Left out {count(number, noun)}{why}."] if number else []


def part_in_play(
    drawing: Grid, pacman: Tile | None, tunnels: bool | None, kinds: int = 0, ends: Tiles = _NONE
) -> tuple[Grid, Tiles]:
    """``drawing`` with its opposite borders joined or apart, and the tiles that are played on.

    Those are the ones that Pac-Man can reach or, if he is not marked, the largest connected part.
    If ``tunnels`` is None, `_has_tunnels` decides from ``kinds`` and ``ends``.
    """

    def largest(grid: Grid) -> Tiles:
        parts = map(frozenset, grid.parts(grid.tiles if pacman is None else [pacman]))
        return min(parts, key=lambda part: (-len(part), min(part)), default=_NONE)

    apart = drawing if tunnels or not drawing.tunnels else replace(drawing, cuts=drawing.tunnels)
    tiles, mouths = largest(apart), set(chain.from_iterable(apart.cuts))
    joined = tiles if tunnels is False or mouths <= tiles else largest(drawing)
    if tunnels is None and not mouths.isdisjoint(joined):
        tunnels = _has_tunnels(drawing, joined, kinds, ends)
    drawing, tiles = (apart, tiles) if tunnels is False else (drawing, joined)
    if len(tiles) < 2:
        cause = "no two open tiles touch" if pacman is None else "Pac-Man is walled in"
        raise InputError(f"there is no room to play: {cause}")
    return drawing, tiles


def _has_tunnels(drawing: Grid, tiles: Tiles, kinds: int, ends: Tiles) -> bool:
    """Whether openings that face each other are meant as tunnels. Raises InputError if in doubt.

    ``kinds`` says how many of these four are drawn: Pac-Man, ghosts, energizers and a
    house door. ``ends`` are the tiles with a mark of their own, such as a start and a goal.
    """
    right, bottom = drawing.width - 1, drawing.height - 1
    openings = {(x, y) for x, y in tiles if x in (0, right) or y in (0, bottom)}
    has_outer_wall = len(openings) < 0.4 * 2 * (right + bottom)
    if kinds > 1:
        if has_outer_wall and not openings <= ends:
            return True
    elif not has_outer_wall:
        return False
    elif len(openings) == 2:  # two doors, if one is marked or no loop lies between them
        is_one_way = sum(len(drawing.neighbours[tile]) for tile in tiles) == 2 * len(tiles)
        if openings & ends or is_one_way:
            return False
    one, other = min(pair for pair in drawing.tunnels if pair[0] in tiles)
    raise InputError(
        f"the openings at {list(one)} and {list(other)} face each other; pass --tunnels if "
        "opposite borders are joined, or --no-tunnels if they are not"
    )


def border_notices(board: Board, tunnels: bool | None) -> list[str]:
    """A notice of whether opposite borders were joined, if the user did not say (``tunnels``)."""
    if tunnels is None and board.tunnels:
        number = count(len(board.tunnels), "tunnel")
        return [f"Opposite borders are joined by {number}; --no-tunnels leaves them apart."]
    if tunnels is None and board.cuts:
        return ["Opposite borders are left apart; --tunnels joins them."]
    return []


def draw(board: Board) -> list[str]:
    """The rows that `settle` turns back into ``board``."""
    layers = {FLOOR: board.tiles | board.house, DOOR: board.doors, DOT: board.dots}
    starts = {GHOST: board.ghosts, PACMAN: (board.pacman,)}
    return paint(board, {**layers, ENERGIZER: board.energizers, **starts})


def walled_apart(rows: Sequence[str], grid: Grid) -> tuple[str, ...]:
    """``rows`` plus a wall at the right or bottom, where needed to keep opposite borders apart."""
    wide = tuple(row + WALL * any(a[1] == b[1] for a, b in grid.cuts) for row in rows)
    return wide + (WALL * len(wide[0]),) * any(a[0] == b[0] for a, b in grid.cuts)


def paint(grid: Grid, layers: Mapping[str, Iterable[Tile]]) -> list[str]:
    """A drawing of the grid: all wall, then each symbol of ``layers`` in turn put on its tiles."""
    rows = [[WALL] * grid.width for _ in range(grid.height)]
    for symbol, tiles in layers.items():
        for x, y in tiles:
            rows[y][x] = symbol
    return ["".join(row) for row in rows]


def marked(rows: Sequence[str], symbols: str) -> list[Tiles]:
    """For each of ``symbols``, the tiles that show it."""
    found: defaultdict[str, list[Tile]] = defaultdict(list)
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            found[symbol].append((x, y))
    return [frozenset(found[symbol]) for symbol in symbols]


def settle(rows: Sequence[str], tunnels: bool | None = True, ends: Tiles = _NONE) -> Loaded:
    """Make the board that ``rows`` draw. They must be equally long, with at most one Pac-Man."""
    doors, *floor = marked(rows, DOOR + FLOOR + DOT + ENERGIZER + GHOST + PACMAN)
    _, dots, energizers, ghosts, pacmen = floor
    drawing = Grid(len(rows[0]), len(rows), frozenset().union(*floor))
    pacman, kinds = min(pacmen, default=None), sum(map(bool, (pacmen, ghosts, energizers, doors)))
    drawing, tiles = part_in_play(drawing, pacman, tunnels, kinds, ends)
    house, outside = _house(drawing, tiles, doors, ghosts)
    notices = left_out(len(ghosts - tiles - (house if outside else tiles)), "walled-in ghost start")
    if ghosts & house or not ghosts & tiles:
        ghosts |= outside - pacmen
    pacman, starts = _starts(drawing, tiles, pacman, ghosts & tiles, outside, notices)
    notices += left_out(len(dots - tiles), "unreachable dot")
    notices += left_out(len(energizers - tiles), "unreachable energizer")
    free = tiles - {pacman, *starts}
    dots, energizers = dots & free, energizers & free
    if free and not (dots or energizers):
        notices.append("There are no dots to eat: every free tile gets one.")
        dots = free
    cut_off = drawing.tiles - tiles - house
    notices += left_out(len(cut_off), "open tile", " that Pac-Man cannot reach")
    contents = pacman, starts, dots, energizers, house, doors
    board = Board(drawing.width, drawing.height, tiles, *contents, cuts=drawing.cuts)
    return Loaded(board, (*border_notices(board, tunnels), *notices), walled_apart(rows, drawing))


def _house(drawing: Grid, tiles: Tiles, doors: Tiles, ghosts: Tiles) -> tuple[Tiles, Tiles]:
    """The tiles of the ghost house behind ``doors``, and the playable tiles just outside them."""
    if not doors:
        return frozenset(), frozenset()
    with_doors = replace(drawing, tiles=drawing.tiles | doors)
    at_a_door = {near for door in doors for near in with_doors.neighbours[door]}
    rooms = list(map(frozenset, drawing.parts(at_a_door - doors - tiles)))
    inside = frozenset().union(*([room for room in rooms if room & ghosts] or rooms))
    behind = with_doors.distances(inside, blocked=drawing.tiles)
    return inside, tiles & {near for tile in behind for near in with_doors.neighbours[tile]}


def _starts(
    drawing: Grid, tiles: Tiles, pacman: Tile | None, ghosts: Tiles, outside: Tiles, log: list[str]
) -> tuple[Tile, tuple[Tile, ...]]:
    """Pac-Man's start, and the ghosts', nearest first to the tiles ``outside`` the house door.

    A start that the drawing lacks is chosen here, with a notice added to ``log``.
    """
    if pacman is None:
        middle = drawing.width // 2, drawing.height // 2
        pacman = _farthest(drawing, ghosts) if ghosts else nearest(tiles, middle)
        log.append(f"No start is marked for Pac-Man: he starts at {list(pacman)}.")
    if not (ghosts := ghosts - {pacman}):
        ghosts |= {far := _farthest(drawing, [pacman])}
        log.append(f"The ghosts have no start on the board: they start at {list(far)}.")
    from_door = drawing.distances(outside)
    return pacman, tuple(sorted(ghosts, key=lambda t: (from_door.get(t, 0), reading_order(t))))


def nearest(tiles: Iterable[Tile], place: Tile) -> Tile:
    """The tile nearest to ``place`` as the crow flies; of several, the first in reading order."""
    return min(tiles, key=lambda t: ((t[0] - place[0]) ** 2 + (t[1] - place[1]) ** 2, t[1], t[0]))


def _farthest(drawing: Grid, sources: Iterable[Tile]) -> Tile:
    distances = drawing.distances(sources)
    most = max(distances.values())
    return min((tile for tile, steps in distances.items() if steps == most), key=reading_order)
