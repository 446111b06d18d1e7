"""From a drawing to a board: find the part that is played on, and supply what is missing.

Every reader redraws its file in the symbols of the text format and hands the rows to `settle`.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.plural import count

WALL, FLOOR, DOT, ENERGIZER, DOOR, PACMAN, GHOST = "# .o-PG"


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
    rows = [[WALL] * board.width for _ in range(board.height)]
    layers: tuple[tuple[str, Iterable[Tile]], ...] = (
        (FLOOR, board.tiles | board.house),
        (DOOR, board.doors),
        (DOT, board.dots),
        (ENERGIZER, board.energizers),
        (GHOST, board.ghosts),
        (PACMAN, [board.pacman]),
    )
    for symbol, tiles in layers:
        for x, y in tiles:
            rows[y][x] = symbol
    return ["".join(row) for row in rows]


def settle(rows: Sequence[str]) -> Loaded:
    """The board that ``rows``, all of one length and with at most one Pac-Man, show."""
    marked: dict[str, list[Tile]] = {s: [] for s in (FLOOR, DOT, ENERGIZER, DOOR, PACMAN, GHOST)}
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol != WALL:
                marked[symbol].append((x, y))
    doors = frozenset(marked.pop(DOOR))
    floor = frozenset().union(*marked.values())
    drawing = Board(len(rows[0]), len(rows), floor, (0, 0), ())
    tiles = part_in_play(drawing, next(iter(marked[PACMAN]), None))
    inside, outside = _house(drawing, tiles, doors, marked[GHOST])
    board = replace(drawing, tiles=tiles, house=inside, doors=doors)
    notices: list[str] = []
    board = _with_starts(board, marked[PACMAN], marked[GHOST], outside, notices)
    board = _with_food(board, marked[DOT], marked[ENERGIZER], notices)
    cut_off = len(floor) - len(tiles) - len(inside)
    notices += left_out(cut_off, "open tile", " that Pac-Man cannot reach")
    return Loaded(board, tuple(notices))


def part_in_play(drawing: Board, pacman: Tile | None) -> frozenset[Tile]:
    """The tiles that Pac-Man can reach; if he is not marked, the largest connected part."""
    parts = _parts(drawing, sorted(drawing.tiles) if pacman is None else [pacman])
    tiles = max(parts, key=len, default=frozenset())
    if len(tiles) < 2:
        cause = "no two open tiles touch" if pacman is None else "Pac-Man is walled in"
        raise InputError(f"there is no room to play: {cause}")
    return tiles


def _parts(drawing: Board, members: Iterable[Tile]) -> list[frozenset[Tile]]:
    """The connected parts that hold any of ``members``."""
    width, height, unseen = drawing.width, drawing.height, set(drawing.tiles)
    parts: list[frozenset[Tile]] = []
    for first in members:
        if first in unseen:
            unseen.remove(first)
            part = [first]
            for x, y in part:
                across = ((x - 1) % width, y), ((x + 1) % width, y)
                for near in (*across, (x, (y - 1) % height), (x, (y + 1) % height)):
                    if near in unseen:
                        unseen.remove(near)
                        part.append(near)
            parts.append(frozenset(part) if unseen or parts else drawing.tiles)
    return parts


def _house(
    drawing: Board, tiles: frozenset[Tile], doors: frozenset[Tile], ghosts: list[Tile]
) -> tuple[frozenset[Tile], list[Tile]]:
    """The rooms behind the doors, and the tiles on which their ghosts step out."""
    if not doors:
        return frozenset(), []
    with_doors = replace(drawing, tiles=drawing.tiles | doors)
    at_a_door = {near for door in doors for near in with_doors.neighbours[door]}
    rooms = _parts(drawing, at_a_door - doors - tiles)
    marked = frozenset(ghosts)
    inside = frozenset().union(*([room for room in rooms if room & marked] or rooms))
    behind = with_doors.distances(inside, blocked=drawing.tiles)
    outside = {near for tile in behind for near in with_doors.neighbours[tile] if near in tiles}
    return inside, sorted(outside, key=reading_order)


def _with_starts(
    board: Board, pacman: list[Tile], drawn: list[Tile], outside: list[Tile], notices: list[str]
) -> Board:
    ghosts = {tile for tile in drawn if tile in board.tiles}
    housed = [tile for tile in drawn if tile in board.house and outside]
    notices += left_out(len(drawn) - len(ghosts) - len(housed), "walled-in ghost start")
    if housed or not ghosts:
        ghosts.update(tile for tile in outside if tile not in pacman)
    if pacman:
        start = pacman[0]
    else:
        start = _farthest(board, ghosts) if ghosts else nearest(board.tiles, _middle(board))
        ghosts.discard(start)
        notices.append(f"No start is marked for Pac-Man: he starts at {list(start)}.")
    if not ghosts:
        ghosts.add(far := _farthest(board, [start]))
        notices.append(f"The ghosts have no start on the board: they start at {list(far)}.")
    from_door = board.distances(outside) if outside else {}
    ordered = sorted(ghosts, key=lambda tile: (from_door.get(tile, 0), reading_order(tile)))
    return replace(board, pacman=start, ghosts=tuple(ordered))


def _with_food(board: Board, dots: list[Tile], energizers: list[Tile], notices: list[str]) -> Board:
    starts = {board.pacman, *board.ghosts}
    kept = []
    for noun, drawn in (("dot", dots), ("energizer", energizers)):
        reached = [tile for tile in drawn if tile in board.tiles]
        notices += left_out(len(drawn) - len(reached), f"unreachable {noun}")
        kept.append(frozenset(tile for tile in reached if tile not in starts))
    if not any(kept) and (free := board.tiles - starts):
        notices.append("There are no dots to eat: every free tile gets one.")
        return replace(board, dots=free)
    return replace(board, dots=kept[0], energizers=kept[1])


def _middle(board: Board) -> Tile:
    return board.width // 2, board.height // 2


def nearest(tiles: Iterable[Tile], place: Tile) -> Tile:
    """The tile nearest to ``place`` as the crow flies; of several, the first in reading order."""
    x, y = place
    return min(tiles, key=lambda t: ((t[0] - x) ** 2 + (t[1] - y) ** 2, t[1], t[0]))


def _farthest(board: Board, sources: Collection[Tile]) -> Tile:
    distances = board.distances(sources)
    return max(board.neighbours, key=distances.__getitem__)
