"""The Python API's `analyze`: treewidth and the number of ghosts needed, with their proofs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import networkx as nx

from pacman_tui.api.boards import LoadedBoard, Source, load
from pacman_tui.api.keywords import checking_keywords
from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import Analysis, refine
from pacman_tui.maze.graphs import node_labels
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.treewidth import Bounds, Decomposition
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.solver import improve


@dataclass(frozen=True, eq=False)
class Report:
    """What is proved about a board or a graph. It draws itself in a notebook.

    Its trees are built when they are first read, and one that is too large raises `InputError`.
    """

    board: LoadedBoard
    treewidth: Bounds
    zones: tuple[frozenset[Any], ...] = field(repr=False)
    """Disjoint, connected node sets. Shrunk to points, they have treewidth ``treewidth.lower``."""
    order: tuple[Any, ...] = field(repr=False)
    """An elimination order of ``board.graph``'s nodes, of width ``treewidth.upper``."""
    analysis: Analysis | None = field(default=None, repr=False)
    """A board's analysis, with its junctions and bounds for walking ghosts. None for a graph."""

    @property
    def flying(self) -> Bounds:
        return self.treewidth + 1

    @property
    def walking(self) -> Bounds | None:
        """The fewest walking ghosts that catch an infinitely fast Pac-Man. None for a graph."""
        return self.facts.walking if self.analysis else None

    @cached_property
    def facts(self) -> BoardFacts:
        return BoardFacts(self.board.board, self.analysis)

    @cached_property
    def graph(self) -> nx.Graph[Any]:
        """The graph that was given, or a board's junctions (by label) joined by its corridors.

        Each junction's node has its position in the attribute ``tile``.
        """
        if self.analysis is None:
            return self.board.graph
        labels, edges = self.analysis.junctions.labels, self.analysis.junctions.edges
        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from((label, {"tile": tile}) for tile, label in labels.items())
        graph.add_edges_from((labels[one], labels[other]) for one, other in edges)
        return graph

    @cached_property
    def full_decomposition(self) -> Decomposition[Any]:
        """A tree decomposition of ``board.graph``. On a board, that is of every tile."""
        if self.analysis is not None:
            return self.analysis.decomposition()
        return Decomposition.from_order(list(self.graph), list(self.graph.edges), self.order)

    @cached_property
    def decomposition(self) -> Decomposition[Any]:
        """A tree decomposition of `graph`. A board's is the one that the screens show."""
        if self.analysis is None:
            return self.full_decomposition
        labels, tree = self.analysis.junctions.labels, self.facts.tree
        return Decomposition(
            tuple(frozenset(map(labels.get, bag)) for bag in tree.bags), tree.edges
        )

    @property
    def tree(self) -> nx.Graph[frozenset[Any]]:
        """`decomposition` in networkx's form: a tree whose nodes are frozensets of vertices."""
        return self.decomposition.to_networkx()[1]

    def _repr_svg_(self) -> str | None:
        from pacman_tui.figures.kinds import tree_svg
        from pacman_tui.figures.labelled import LabelledTree

        try:
            tree = LabelledTree.of(self.decomposition, node_labels(self.graph))
            beside = self.board.board if self.board.is_on_screens else None
            return tree_svg(tree, self.board.title, board=beside)
        except InputError:  # it is too large, and a notebook then shows `repr`
            return None


@checking_keywords
def analyze(
    board: Source,
    *,
    time_limit: float | None = 30,
    fewest_zones: bool = True,
    progress: Callable[[Report], object] = lambda _: None,
) -> Report:
    """Find the treewidth and how many ghosts always catch Pac-Man, or bounds if time runs out.

    ``time_limit`` is in seconds. ``progress`` gets each better report as it is found. With
    ``fewest_zones``, extra time goes into proving a graph's lower bound with fewer `Report.zones`
    (disjoint, connected sets of vertices).
    """
    for report in _reports(load(board), time_limit, fewest_zones):
        progress(report)
    return report


def _reports(board: LoadedBoard, time_limit: float | None, fewest_zones: bool) -> Iterator[Report]:
    if board.is_graph:
        graph, budget = board.graph, Budget(time_limit)
        for found in improve(list(graph), list(graph.edges), budget, zones=fewest_zones):
            yield Report(board, found.bounds, found.zones, found.order)
        return
    for known in [board.analysis] if board.analysis else refine(board.board, time_limit):
        board.analysis = known if known.settled else None
        yield Report(board, known.treewidth, known.zones, known.order, known)
