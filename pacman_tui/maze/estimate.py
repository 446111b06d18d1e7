"""Moved to `maze.analysis`."""

from pacman_tui.maze.analysis import counts as counts
from pacman_tui.maze.analysis import rough_treewidth as rough_treewidth
