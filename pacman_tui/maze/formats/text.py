"""Our own format, which also reads most mazes that are drawn with ``#``."""

from dataclasses import replace

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Grid
from pacman_tui.maze.formats.picture import legend
from pacman_tui.maze.formats.sketch import DOOR, DOT, ENERGIZER, FLOOR, GHOST, PACMAN, WALL, draw

LEGEND = legend(
    WALL,
    "# wall, . dot, o energizer, space floor, - door, P Pac-Man, G ghost",
    {symbol: symbol for symbol in (FLOOR, DOT, ENERGIZER, DOOR, PACMAN, GHOST)}
    | {"X": ENERGIZER, "S": FLOOR, "E": FLOOR},
)

weight = LEGEND.weight
read = LEGEND.read


def write(board: Board) -> str:
    """Borders that are not joined get a wall between them, on the right or at the bottom."""
    if board.cuts or board.links:
        width = board.width + any(a[1] == b[1] for a, b in board.cuts)
        height = board.height + any(a[0] == b[0] for a, b in board.cuts)
        if set(Grid(width, height, board.tiles).edges) != set(board.edges):
            raise InputError("the text format cannot hold this board's edges; use --format gr")
        board = replace(board, width=width, height=height)
    return "".join(row + "\n" for row in draw(board))
