"""Moved to `search.game`."""

from pacman_tui.search.game import Solution as Solution
from pacman_tui.search.game import attractor as attractor
