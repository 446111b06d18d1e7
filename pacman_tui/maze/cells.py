"""Mazes of cells with thin walls between them. WxH cells make (2W+1)x(2H+1) tiles."""

from collections.abc import Container, Iterable

from pacman_tui.maze.board import Board, Direction, Edge, Grid, Tile, reading_order

Cell = tuple[int, int]
Size = tuple[int, int]
"""Width and height, in cells."""

_ALONG_THE_ROW_FIRST = Direction.LEFT, Direction.RIGHT, Direction.UP, Direction.DOWN
_FORTY_TWO = (
    "#...###",
    "#.....#",
    "###.###",
    "..#.#..",
    "..#.###",
)
_ROOM_FOR_42 = 9, 7

LEFT_OUT = f'The "42" is left out: it needs at least {_ROOM_FOR_42[0]}x{_ROOM_FOR_42[1]} cells.'


def tile_of(cell: Cell) -> Tile:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def cell_of(tile: Tile) -> Cell:
    return tile[0] // 2, tile[1] // 2


def beside(point: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    """The four points next to one on a grid: above, to the left, below and to the right."""
    x, y = point
    return (x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)


def between(one: Cell, other: Cell) -> Tile:
    """The tile that is the wall, or the passage, between two neighbouring cells."""
    return one[0] + other[0] + 1, one[1] + other[1] + 1


def centre(size: Size) -> Cell:
    return size[0] // 2, size[1] // 2


def corners(size: Size) -> list[Cell]:
    """The corner cells, in reading order, each once."""
    return list(dict.fromkeys((x, y) for y in (0, size[1] - 1) for x in (0, size[0] - 1)))


def furnish(
    size: Size, tiles: Iterable[Tile], pacman: Tile, cuts: frozenset[Edge] = frozenset()
) -> Board:
    """A board of ``tiles``: an energizer in each corner, a ghost beside it, and dots elsewhere.

    ``size`` is in cells. ``cuts`` are pairs of tiles that are side by side but not joined.
    """
    (width, height), tiles = tile_of(size), frozenset(tiles)
    grid = Grid(width, height, tiles, cuts=cuts)
    energizers = [t for t in map(tile_of, corners(size)) if t in tiles and t != pacman]
    # Beside the energizer, not on it: a file has only one character for each tile.
    beside = (
        next(tile for way in _ALONG_THE_ROW_FIRST if (tile := grid.toward(corner, way)))
        for corner in energizers
    )
    ghosts = sorted(set(beside), key=reading_order) or [[*grid.distances([pacman])][-1]]
    dots = tiles - {pacman, *ghosts, *energizers}
    return Board(
        width, height, tiles, pacman, tuple(ghosts), dots, frozenset(energizers), cuts=cuts
    )


def is_hall(tiles: Container[Tile], middle: Tile) -> bool:
    """Whether the 3x3 cells round the tile ``middle`` have no wall between any two of them."""
    x, y = middle
    return all((x + dx, y + dy) in tiles for dx, dy in _HALL)


_HALL = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if (dx + dy) % 2]


def closed_cells(size: Size) -> frozenset[Cell]:
    """The walled-up cells that draw the number "42" in the maze's middle. Empty if it won't fit."""
    if size[0] < _ROOM_FOR_42[0] or size[1] < _ROOM_FOR_42[1]:
        return frozenset()
    x, y = centre(size)
    return _forty_two_at(x - 3, y - 2)


def is_forty_two(cells: set[Cell]) -> bool:
    """Whether ``cells`` form the picture of the number "42" (`_FORTY_TWO`), at any position."""
    return bool(cells) and cells == _forty_two_at(*min(cells))


def _forty_two_at(left: int, top: int) -> frozenset[Cell]:
    return frozenset(
        (left + x, top + y)
        for y, row in enumerate(_FORTY_TWO)
        for x, mark in enumerate(row)
        if mark == "#"
    )
