"""The "42" of closed cells that A-Maze-ing mazes carry."""

from pacman_tui.maze.cells import Cell, Size, centre

_PATTERN = (
    "#...###",
    "#.....#",
    "###.###",
    "..#.#..",
    "..#.###",
)
_SMALLEST = 9, 7

LEFT_OUT = f'The "42" is left out: it needs at least {_SMALLEST[0]}x{_SMALLEST[1]} cells.'


def closed_cells(size: Size) -> frozenset[Cell]:
    """The pattern with its free column on the centre; nothing if a free rim would not remain."""
    if size[0] < _SMALLEST[0] or size[1] < _SMALLEST[1]:
        return frozenset()
    x, y = centre(size)
    return _at(x - 3, y - 2)


def is_forty_two(cells: set[Cell]) -> bool:
    """Whether ``cells`` are the pattern, wherever it stands."""
    return bool(cells) and cells == _at(*min(cells))


def _at(left: int, top: int) -> frozenset[Cell]:
    return frozenset(
        (left + x, top + y)
        for y, row in enumerate(_PATTERN)
        for x, mark in enumerate(row)
        if mark == "#"
    )
