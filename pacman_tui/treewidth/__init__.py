"""Treewidth of any graph, with a proof of each bound.

The names here are the public surface; docs/python.md describes them.
"""

from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.decomposition import Decomposition, InvalidDecomposition, validate
from pacman_tui.treewidth.solver import Result, decompose

__all__ = ["Bounds", "Decomposition", "InvalidDecomposition", "Result", "decompose", "validate"]
