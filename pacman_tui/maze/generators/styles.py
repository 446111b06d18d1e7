"""One entry for every style."""

from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board
from pacman_tui.maze.cells import Cell, Size
from pacman_tui.maze.generators import arcade, carving, tight
from pacman_tui.maze.generators.dice import Dice


def generate(
    style: str, size: Size, threshold: int | None, seed: int, closed: frozenset[Cell]
) -> tuple[Board, Analysis | None]:
    """A board, and its analysis if a threshold was asked for. ``closed`` cells stay wall."""
    dice = Dice(seed)
    if threshold is not None:
        analysis = tight.generate(style, size, threshold, dice, closed)
        return analysis.board, analysis
    if style == "arcade":
        return arcade.layout(size, dice)[1], None
    carve = carving.braid if style == "braid" else carving.perfect
    return carving.board_of(size, carve(size, dice, closed).tiles), None
