"""Our own format, which also reads most mazes that are drawn with ``#``."""

from pacman_tui.maze.board import Board
from pacman_tui.maze.formats.picture import legend
from pacman_tui.maze.formats.sketch import DOOR, DOT, ENERGIZER, FLOOR, GHOST, PACMAN, WALL, draw

_LEGEND = legend(
    WALL,
    "# wall, . dot, o energizer, space floor, - door, P Pac-Man, G ghost",
    {symbol: symbol for symbol in (FLOOR, DOT, ENERGIZER, DOOR, PACMAN, GHOST)}
    | {"X": ENERGIZER, "S": FLOOR, "E": FLOOR},
)

weight = _LEGEND.weight
read = _LEGEND.read


def write(board: Board) -> str:
    return "".join(row + "\n" for row in draw(board))
