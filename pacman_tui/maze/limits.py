"""How large a board may be."""

from pacman_tui.errors import InputError

MAX_CELLS = 300
"""The most cells along a side. A cell is a tile between a maze's thin walls."""
MAX_TILES = 2 * MAX_CELLS + 1
MOST_DRAWN = 50
"""The most vertices of a graph that a screen or a figure shows."""
MAX_LINES = 5000
"""The most lines of a board's file, titles and notes included."""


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
