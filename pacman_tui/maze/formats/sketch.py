"""From a drawing to a board: find the part that is played on, and supply what is missing.

Every reader redraws its file in the symbols of the text format and hands the rows to `settle`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Edge, Grid, Tile, reading_order
from pacman_tui.plural import count

WALL, FLOOR, DOT, ENERGIZER, DOOR, PACMAN, GHOST = "# .o-PG"
Tiles = frozenset[Tile]


@dataclass(frozen=True)
class Loaded:
    """A board from a file, with a short line for each thing that was dropped or supplied."""

    board: Board
    notices: tuple[str, ...] = ()


def left_out(number: int, noun: str, why: str = "") -> list[str]:
    """A notice, if there is anything to say."""
    return [f"Left out {count(number, noun)}{why}."] if number else []


def check_plain(board: Board, name: str) -> None:
    """Refuse, for the format ``name``, any board but one of plain tiles inside a closed wall."""
    sides = (0, board.width - 1), (0, board.height - 1)
    is_open = any(x in sides[0] or y in sides[1] for x, y in board.tiles)
    features = {
        "ghost house": bool(board.house or board.doors),
        "tunnel" if board.tunnels else "opening in the outer wall": is_open,
        "edges": bool(board.links or (board.cuts and not is_open)),
    }
    if found := [feature for feature, present in features.items() if present]:
        raise InputError(
            f"the {name} format cannot hold this board's {' and '.join(found)}; "
            "use --format text, or a board of --style braid or perfect"
        )


def gates(rows: Sequence[Sequence[str]]) -> set[Edge]:
    """Opposite tiles of the border that are an entrance and an exit: each has a mark of its own."""
    right, bottom = len(rows[0]) - 1, len(rows) - 1
    marks = Counter(chain.from_iterable(rows))
    pairs = [((0, y), (right, y)) for y in range(len(rows))]
    pairs += [((x, 0), (x, bottom)) for x in range(len(rows[0]))]
    ends = {pair: {rows[y][x] for x, y in pair} for pair in pairs}
    return {
        pair
        for pair, found in ends.items()
        if all(marks[mark] == 1 and mark.isalnum() for mark in found)
        and not set("".join(found).lower()) <= set("opgx")
    }


def joined(drawing: Grid, tunnels: bool, gates: Collection[Edge]) -> Grid:
    """``drawing`` with its opposite borders joined but for the ``gates``, or not at all."""
    return replace(
        drawing, cuts=drawing.tunnels.intersection(gates) if tunnels else drawing.tunnels
    )


def border_notices(board: Board, tunnels: bool) -> list[str]:
    said = []
    if board.cuts and tunnels:
        said.append("The entrance and the exit are opposite, but are not joined as a tunnel.")
    if board.tunnels:
        number = count(len(board.tunnels), "tunnel")
        said.append(f"Opposite borders are joined by {number}; --no-tunnels leaves them apart.")
    return said


def draw(board: Board) -> list[str]:
    """The rows that `settle` turns back into ``board``."""
    layers = {FLOOR: board.tiles | board.house, DOOR: board.doors, DOT: board.dots}
    starts = {GHOST: board.ghosts, PACMAN: (board.pacman,)}
    return paint(board, {**layers, ENERGIZER: board.energizers, **starts})


def paint(grid: Grid, layers: Mapping[str, Iterable[Tile]]) -> list[str]:
    """Rows of wall, with each symbol in turn put on its tiles."""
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


def settle(rows: Sequence[str], tunnels: bool = True, gates: Collection[Edge] = ()) -> Loaded:
    """The board that ``rows``, all of one length and with at most one Pac-Man, show."""
    doors, *floor = marked(rows, DOOR + FLOOR + DOT + ENERGIZER + GHOST + PACMAN)
    _, dots, energizers, ghosts, pacmen = floor
    drawing = joined(Grid(len(rows[0]), len(rows), frozenset().union(*floor)), tunnels, gates)
    tiles = part_in_play(drawing, pacman := min(pacmen, default=None))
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
    return Loaded(board, (*border_notices(board, tunnels), *notices))


def part_in_play(drawing: Grid, pacman: Tile | None) -> Tiles:
    """The tiles that Pac-Man can reach; if he is not marked, the largest connected part."""
    parts = _parts(drawing, sorted(drawing.neighbours) if pacman is None else [pacman])
    tiles = max(parts, key=len, default=frozenset())
    if len(tiles) < 2:
        cause = "no two open tiles touch" if pacman is None else "Pac-Man is walled in"
        raise InputError(f"there is no room to play: {cause}")
    return tiles


def _parts(drawing: Grid, members: Iterable[Tile]) -> Iterator[Tiles]:
    """The connected parts that hold any of ``members``."""
    seen: set[Tile] = set()
    for first in members:
        if first not in seen:
            seen |= (part := frozenset(drawing.distances([first])))
            yield part


def _house(drawing: Grid, tiles: Tiles, doors: Tiles, ghosts: Tiles) -> tuple[Tiles, Tiles]:
    """The rooms behind the doors, and the tiles on which their ghosts step out."""
    if not doors:
        return frozenset(), frozenset()
    with_doors = replace(drawing, tiles=drawing.tiles | doors)
    at_a_door = {near for door in doors for near in with_doors.neighbours[door]}
    rooms = list(_parts(drawing, at_a_door - doors - tiles))
    inside = frozenset().union(*([room for room in rooms if room & ghosts] or rooms))
    behind = with_doors.distances(inside, blocked=drawing.tiles)
    return inside, tiles & {near for tile in behind for near in with_doors.neighbours[tile]}


def _starts(
    drawing: Grid, tiles: Tiles, pacman: Tile | None, ghosts: Tiles, outside: Tiles, said: list[str]
) -> tuple[Tile, tuple[Tile, ...]]:
    """Pac-Man's start and the ghosts', nearest to the door first. Those missing are supplied."""
    if pacman is None:
        middle = drawing.width // 2, drawing.height // 2
        pacman = _farthest(drawing, ghosts) if ghosts else nearest(tiles, middle)
        said.append(f"No start is marked for Pac-Man: he starts at {list(pacman)}.")
    if not (ghosts := ghosts - {pacman}):
        ghosts |= {far := _farthest(drawing, [pacman])}
        said.append(f"The ghosts have no start on the board: they start at {list(far)}.")
    from_door = drawing.distances(outside)
    return pacman, tuple(sorted(ghosts, key=lambda t: (from_door.get(t, 0), reading_order(t))))


def nearest(tiles: Iterable[Tile], place: Tile) -> Tile:
    """The tile nearest to ``place`` as the crow flies; of several, the first in reading order."""
    return min(tiles, key=lambda t: ((t[0] - place[0]) ** 2 + (t[1] - place[1]) ** 2, t[1], t[0]))


def _farthest(drawing: Grid, sources: Iterable[Tile]) -> Tile:
    distances = drawing.distances(sources)
    return max(drawing.neighbours, key=lambda tile: distances.get(tile, -1))
