"""The layouts of Berkeley's Pac-Man projects (``.lay``)."""

from pacman_tui.maze.board import Board
from pacman_tui.maze.formats import text
from pacman_tui.maze.formats.picture import legend
from pacman_tui.maze.formats.sketch import DOT, ENERGIZER, FLOOR, GHOST, PACMAN, WALL, check_plain

LEGEND = legend(
    "%",
    "% wall, . dot, o energizer, space floor, P Pac-Man, G or a digit ghost",
    {symbol: symbol for symbol in (FLOOR, DOT, ENERGIZER, PACMAN, GHOST)}
    | dict.fromkeys("123456789", GHOST),
)

weight = LEGEND.weight
read = LEGEND.read


def write(board: Board) -> str:
    check_plain(board, "lay")
    return text.write(board).replace(WALL, "%")
