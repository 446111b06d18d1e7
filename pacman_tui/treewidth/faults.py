"""Moved to `treewidth.decomposition`."""

from pacman_tui.treewidth.decomposition import Fault as Fault
from pacman_tui.treewidth.decomposition import V as V
from pacman_tui.treewidth.decomposition import find_fault as find_fault
