"""A board's graph of tiles as a PACE ``.gr`` file."""

from pacman_tui.maze.board import Board
from pacman_tui.treewidth.pace import format_gr


def write(board: Board) -> str:
    """The vertices are the tiles in reading order, numbered from 1."""
    numbers = {tile: number for number, tile in enumerate(board.neighbours, 1)}
    return format_gr(len(numbers), [(numbers[one], numbers[other]) for one, other in board.edges])
