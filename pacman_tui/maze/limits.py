"""How large a board may be."""

from pacman_tui.errors import InputError

MAX_CELLS = 300
"""On each side."""
MAX_TILES = 2 * MAX_CELLS + 1
MAX_OPEN_TILES = 220_000
"""In a file. Reading takes time by this number, and no generated board has so many."""
MOST_DRAWN = 50
"""The vertices of a graph that is shown on a screen."""
MAX_LINES = 5000
"""In a board's file, with its notes."""


def check_tiles(width: int, height: int) -> None:
    if max(width, height) > MAX_TILES:
        raise InputError(
            f"the board is {width}x{height} tiles; the limit is {MAX_TILES}x{MAX_TILES} "
            f"({MAX_CELLS}x{MAX_CELLS} cells)"
        )


def check_cells(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise InputError(f"a size must be positive, such as 10x10, not {width}x{height}")
    if max(width, height) > MAX_CELLS:
        raise InputError(f"{width}x{height} cells is over the limit of {MAX_CELLS}x{MAX_CELLS}")
