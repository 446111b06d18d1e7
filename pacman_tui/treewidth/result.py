"""Moved to `treewidth.solver`."""

from pacman_tui.treewidth.solver import Result as Result
from pacman_tui.treewidth.solver import check_time_limit as check_time_limit
from pacman_tui.treewidth.solver import decompose as decompose
