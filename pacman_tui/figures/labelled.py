"""A tree decomposition whose bags (its nodes) hold vertex labels, for printing and drawing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import BagTree
from pacman_tui.treewidth.decomposition import Decomposition, V


@dataclass(frozen=True)
class LabelledTree:
    """Bags of labels, and the tree's edges as (parent, child). Parents come first."""

    bags: Sequence[Sequence[str]]
    edges: Sequence[tuple[int, int]]

    @staticmethod
    def of(decomposition: Decomposition[V], labels: Mapping[V, str]) -> LabelledTree:
        """``decomposition`` with each vertex replaced by its label, in the order of ``labels``."""
        ranks = {vertex: rank for rank, vertex in enumerate(labels)}
        bags = (sorted(bag, key=ranks.__getitem__) for bag in decomposition.bags)
        return LabelledTree([[labels[v] for v in bag] for bag in bags], decomposition.tree)

    @staticmethod
    def on_screens(facts: BoardFacts) -> LabelledTree:
        """The board's own tree decomposition, which the game shows and the ghosts follow."""
        return LabelledTree.of_tiles(facts.tree, facts.analysis.junctions.labels)

    @staticmethod
    def of_tiles(tree: BagTree, labels: Mapping[Tile, str]) -> LabelledTree:
        return LabelledTree([[labels[tile] for tile in bag] for bag in tree.bags], tree.edges)

    @property
    def width(self) -> int:
        return max(map(len, self.bags), default=0) - 1

    def checked(self, bag: int) -> int:
        if not 0 <= bag < len(self.bags):
            raise InputError(f"there is no bag {bag}: they go from 0 to {len(self.bags) - 1}")
        return bag

    def text(self, bag: int) -> str:
        return self._separator.join(self.bags[bag])

    @cached_property
    def _separator(self) -> str:
        return ", " if any(" " in label for bag in self.bags for label in bag) else " "
