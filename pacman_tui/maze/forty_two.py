"""Moved to `maze.cells`."""

from pacman_tui.maze.cells import LEFT_OUT as LEFT_OUT
from pacman_tui.maze.cells import closed_cells as closed_cells
from pacman_tui.maze.cells import is_forty_two as is_forty_two
