"""A board's or a graph's numbers, with their proofs as networkx graphs."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import networkx as nx

from pacman_tui.api.boards import LoadedBoard, Source, load
from pacman_tui.errors import InputError
from pacman_tui.maze import analysis
from pacman_tui.maze.graphs import node_labels
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.treewidth import Bounds, Decomposition, decompose
from pacman_tui.treewidth.result import check_time_limit


@dataclass(frozen=True, eq=False)
class Report:
    """What is proved about a board or a graph. It draws itself in a notebook."""

    board: LoadedBoard
    treewidth: Bounds
    walking: Bounds | None
    """The fewest walking ghosts that catch an infinitely fast Pac-Man. A graph has none."""
    graph: nx.Graph[Any] = field(repr=False)
    """The graph that was given, or a board's junction graph: its labels, each with a ``tile``."""
    decomposition: Decomposition[Any] = field(repr=False)
    """Of `graph`. A board's is the one that the screens show."""
    zones: tuple[frozenset[Any], ...] = field(repr=False)
    """Sets of ``board.graph``'s nodes that contract to treewidth ``treewidth.lower``."""

    @property
    def flying(self) -> Bounds:
        return self.treewidth + 1

    @property
    def tree(self) -> nx.Graph[frozenset[Any]]:
        """The decomposition as networkx gives one: a tree whose nodes are the bags."""
        return self.decomposition.to_networkx()[1]

    def _repr_svg_(self) -> str | None:
        from pacman_tui.figures.kinds import tree_svg
        from pacman_tui.figures.labelled import LabelledTree

        tree = LabelledTree.of(self.decomposition, node_labels(self.graph))
        try:
            beside = self.board.board if self.board.is_on_screens else None
            return tree_svg(tree, self.board.title, board=beside)
        except InputError:  # it is too large, and a notebook then shows `repr`
            return None


def analyze(board: Source, *, time_limit: float | None = 30) -> Report:
    """The treewidth and the thresholds, or the bounds proved by a search of so many seconds."""
    board = load(board)
    check_time_limit(time_limit)
    if board.is_graph:
        found = decompose(board.graph, time_limit)
        return Report(board, found.treewidth, None, board.graph, found.decomposition, found.zones)
    known = board.analysis or analysis.analyze(board.board, time_limit)
    facts = BoardFacts(board.board, known)
    if known.settled:
        board.analysis = known
    labels, tree = known.junctions.labels, facts.tree
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from((label, {"tile": tile}) for tile, label in labels.items())
    graph.add_edges_from((labels[one], labels[other]) for one, other in known.junctions.edges)
    bags = tuple(frozenset(labels[tile] for tile in bag) for bag in tree.bags)
    decomposition = Decomposition(bags, tree.edges)
    return Report(board, known.treewidth, facts.walking, graph, decomposition, known.zones)
