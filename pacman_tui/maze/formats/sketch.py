"""From a drawing to a board: find the part that is played on, and supply what is missing.

Every reader redraws its file in the symbols of the text format and hands the rows to `settle`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Grid, Tile, reading_order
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
    """Refuse, for the format ``name``, a board with a ghost house or a tunnel."""
    features = {
        "ghost house": bool(board.house or board.doors),
        "tunnel": any(abs(x - i) + abs(y - j) > 1 for (x, y), (i, j) in board.edges),
    }
    if found := [feature for feature, present in features.items() if present]:
        raise InputError(
            f"the {name} format cannot hold this board's {' and '.join(found)}; "
            "use --format text, or a board of --style braid or perfect"
        )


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


def settle(rows: Sequence[str]) -> Loaded:
    """The board that ``rows``, all of one length and with at most one Pac-Man, show."""
    doors, *floor = marked(rows, DOOR + FLOOR + DOT + ENERGIZER + GHOST + PACMAN)
    _, dots, energizers, ghosts, pacmen = floor
    drawing = Grid(len(rows[0]), len(rows), frozenset().union(*floor))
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
    board = Board(drawing.width, len(rows), tiles, pacman, starts, dots, energizers, house, doors)
    return Loaded(board, tuple(notices))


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
