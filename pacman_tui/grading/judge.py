"""Whether a file holds a tree decomposition of a board or graph, and if not, why.

A *bag* is a node of the tree: a set of vertices. A student's answer names the vertices by their
*labels*, or by numbers if it is a ``.td`` file (the format of the PACE challenge).
"""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any, Generic

from pacman_tui.grading.answers import AnswerReader, is_td, parse_td, spell
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.formats.decoding import naming, read_text, tidy
from pacman_tui.maze.formats.graph import MAX_BYTES, numbering, tile_numbers
from pacman_tui.maze.graphs import node_labels
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.decomposition import Decomposition, Fault, V, find_fault

if TYPE_CHECKING:
    import networkx as nx

_LONGEST_NAME = 40


@dataclass(frozen=True)
class Grade(Generic[V]):
    """The result of judging an answer: its decomposition, and the first rule it breaks, if any."""

    decomposition: Decomposition[V]
    """The answer, with labels turned into the graph's vertices. Unknown labels stay as written."""
    fault: Fault[V] | None
    reason: str | None
    """A sentence that explains ``fault`` in the answer's own labels. None if there is no fault."""
    names: Mapping[V, Any]
    """The label or number by which the answer refers to each vertex."""

    def optimal(self, treewidth: Bounds) -> bool | None:
        """Whether this is a narrowest decomposition, or None if that is not proved either way."""
        width = self.decomposition.width
        if self.fault is not None or width > treewidth.upper:
            return False
        return True if width == treewidth.lower else None


@dataclass(frozen=True)
class Exercise(Generic[V]):
    """A graph to decompose: with labels for written answers, and with numbers for ``.td`` files."""

    labels: Mapping[V, str]
    edges: Sequence[tuple[V, V]]
    numbers: Mapping[V, int]
    numbered_edges: Sequence[tuple[V, V]]

    @staticmethod
    def of_board(board: Board, graph: nx.Graph[Any] | None = None) -> Exercise[Tile]:
        """The exercise for a board: its junctions have labels, and all its tiles have numbers.

        Tiles are numbered in reading order, or as ``graph`` is if the board was made from it.
        """
        junctions = JunctionGraph.of(board)
        numbers = tile_numbers(board)
        if graph is not None:
            own = numbering(graph)
            by_label = {label: own[vertex] for vertex, label in node_labels(graph).items()}
            numbers = {tile: by_label[label] for tile, label in junctions.labels.items()}
        return Exercise(junctions.labels, junctions.edges, numbers, board.edges)

    @staticmethod
    def of_graph(graph: nx.Graph[V]) -> Exercise[V]:
        edges = list(graph.edges())
        return Exercise(node_labels(graph), edges, numbering(graph), edges)

    def judge_file(self, path: str | os.PathLike[str]) -> Grade[V]:
        """Judge the answer in a file. Raises InputError, naming file and line, if unreadable."""
        text = read_text(path, MAX_BYTES)
        with naming(path):
            return self.judge_text(text, os.fspath(path))

    def judge_text(self, text: str, file_name: str = "") -> Grade[V]:
        """Judge an answer's text. Bags listed with no edges pass if some tree on them is valid."""
        text = tidy(text)
        if is_td(text, file_name):
            written = parse_td(text, len(self.numbers))
            return _judge(self.numbers, self.numbered_edges, written, lambda bag: f"bag {bag + 1}")
        answer = AnswerReader(text, dict.fromkeys(self.labels.values()))
        bags, tree = tuple(bag.vertices for bag in answer.bags), answer.tree()
        given = Decomposition(bags, tuple(join_bags(bags) if tree is None else tree))
        grade = _judge(self.labels, self.edges, given, lambda bag: f"line {answer.bags[bag].line}")
        if tree is None and grade.fault and grade.fault.rule == "connected":
            return replace(grade, reason=f"no tree fits these bags; in one try, {grade.reason}")
        return grade

    def judge_bags(self, written: Decomposition[Any], of_labels: bool) -> Grade[V]:
        """Judge a decomposition whose bags hold labels if ``of_labels``, or else vertices."""

        def name_bag(bag: int) -> str:
            if not 0 <= bag < len(written.bags):
                return f"bag {bag}"
            return "{" + ", ".join(sorted(map(_shown, written.bags[bag]))) + "}"

        if of_labels:
            return _judge(self.labels, self.edges, written, name_bag)
        return _judge({v: v for v in self.numbers}, self.numbered_edges, written, name_bag)


def join_bags(bags: Sequence[frozenset[str]]) -> list[tuple[int, int]]:
    """A tree on the bags that keeps each vertex's bags connected, if any tree does.

    This is Tarjan and Yannakakis's maximum cardinality search (1984): take next the bag with the
    most vertices already seen, and join it to the bag that brought in the newest of them.
    """
    holders: dict[str, list[int]] = {}
    for index, bag in enumerate(bags):
        for vertex in bag:
            holders.setdefault(vertex, []).append(index)
    seen, parents = dict.fromkeys(range(len(bags)), 0), [0] * len(bags)
    waiting, tree = [(0, index) for index in seen], []
    while waiting:
        index = heappop(waiting)[1]
        if seen.pop(index, None) is None:
            continue
        tree.append((parents[index], index))
        for vertex in bags[index]:
            for other in filter(seen.__contains__, holders.pop(vertex, ())):
                seen[other] += 1
                parents[other] = index
                heappush(waiting, (-seen[other], other))
    return tree[1:]


def _judge(
    names: Mapping[V, Any],
    edges: Sequence[tuple[V, V]],
    written: Decomposition[Any],
    name_bag: Callable[[int], str],
) -> Grade[V]:
    """Judge ``written``, whose bags hold the ``names`` of the vertices of a graph with ``edges``.

    ``name_bag`` turns a bag's index into the name that messages give it.
    """
    vertices = {name: vertex for vertex, name in names.items()}
    named_edges = ((names[one], names[other]) for one, other in edges)
    fault = find_fault(vertices, named_edges, written.bags, written.tree)
    bags = tuple(frozenset(vertices.get(name, name) for name in bag) for bag in written.bags)
    decomposition = Decomposition(bags, written.tree)
    if fault is None:
        return Grade(decomposition, None, None, names)
    own = Fault(fault.rule, tuple(vertices.get(name, name) for name in fault.vertices), fault.bags)
    return Grade(decomposition, own, fault.describe(_shown, name_bag), names)


def _shown(name: object) -> str:
    text = spell(name) if isinstance(name, str) else str(name)
    return text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "..."
