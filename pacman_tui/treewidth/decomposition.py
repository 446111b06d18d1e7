"""Tree decompositions: building one from an elimination order, and checking one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from pacman_tui.errors import TooCostly
from pacman_tui.treewidth.faults import V as V
from pacman_tui.treewidth.faults import find_fault

if TYPE_CHECKING:
    import networkx as nx

MAX_ENTRIES = 6_000_000
"""The largest total of the bags' sizes that is built, which takes about 400 MB."""
_PROPERTIES = {"vertex": "vertex coverage", "edge": "edge coverage", "connected": "connectivity"}


class InvalidDecomposition(ValueError):
    """The bags and tree are not a tree decomposition of the graph."""


@dataclass(frozen=True)
class Decomposition(Generic[V]):
    """Bags of vertices, and the edges of a tree on the bags' indices."""

    bags: tuple[frozenset[V], ...]
    tree: tuple[tuple[int, int], ...]

    @property
    def width(self) -> int:
        """The largest bag's size minus one."""
        return max(map(len, self.bags), default=0) - 1

    def to_networkx(self) -> tuple[int, nx.Graph[frozenset[V]]]:
        """The width and a tree of the bags, as networkx's treewidth functions return them.

        Equal bags become one node. The decomposition must be valid.
        """
        import networkx as nx

        bags = [frozenset(bag) for bag in self.bags] or [frozenset()]
        tree: nx.Graph[frozenset[V]] = nx.empty_graph(bags[:1])
        for parent, child in nx.bfs_edges(nx.Graph(list(self.tree)), 0) if self.tree else ():
            if bags[child] not in tree:
                tree.add_edge(bags[parent], bags[child])
        return self.width, tree

    @classmethod
    def from_networkx(cls, tree: nx.Graph[Any]) -> Decomposition[Any]:
        """From a graph whose nodes are the bags."""
        place = {bag: index for index, bag in enumerate(tree)}
        edges = tuple((place[one], place[other]) for one, other in tree.edges())
        return cls(tuple(map(frozenset, tree)), edges)

    @classmethod
    def from_order(
        cls, vertices: Iterable[V], edges: Iterable[tuple[V, V]], order: Iterable[V]
    ) -> Decomposition[V]:
        """The decomposition that eliminating the vertices in ``order`` gives.

        It is one tree even for several components, and no bag is contained in another. Bag 0 is
        the root, and each tree edge is (parent, child) with the parent's index the smaller.
        """
        order = list(order)
        rank = {vertex: index for index, vertex in enumerate(order)}
        if len(rank) != len(order) or rank.keys() != set(vertices):
            raise ValueError("an elimination order must list every vertex once")
        later: list[set[int]] = [set() for _ in order]
        for one, other in edges:
            first, second = rank[one], rank[other]
            if first != second:
                later[min(first, second)].add(max(first, second))
        # A branch is a finished subtree's top bag, and the vertices that it shares with its parent.
        branches: dict[int, list[tuple[frozenset[V], set[int]]]] = {}
        parents: dict[frozenset[V], frozenset[V]] = {}
        roots = []
        entries = 0
        for index in range(len(order)):
            below = sorted(branches.pop(index, ()), key=lambda branch: len(branch[1]))
            bag, held = below.pop() if below else (frozenset(), set())
            size = len(held)
            held.update((index,), later[index], *(shared for _, shared in below))
            if len(held) > size:
                entries += len(held)
                if entries > MAX_ENTRIES:
                    raise TooCostly(
                        f"the best decomposition found has over {MAX_ENTRIES:,} entries"
                    )
                if bag:
                    below.append((bag, held))
                bag = frozenset([order[other] for other in held])
            for child, _ in below:
                parents[child] = bag
            held.remove(index)
            if held:
                branches.setdefault(min(held), []).append((bag, held))
            else:
                roots.append(bag)
        bags = (*reversed(roots), *reversed(parents))
        place = {bag: index for index, bag in enumerate(bags)}
        tree = tuple((place[parents.get(bag, bags[0])], place[bag]) for bag in bags[1:])
        return cls(bags, tree)


def validate(
    vertices: Iterable[V], edges: Iterable[tuple[V, V]], decomposition: Decomposition[V]
) -> None:
    """Raise InvalidDecomposition, naming the property that fails, unless all three hold."""
    if fault := find_fault(vertices, edges, decomposition.bags, decomposition.tree):
        rule = f"{_PROPERTIES[fault.rule]} fails: " if fault.rule in _PROPERTIES else ""
        raise InvalidDecomposition(rule + fault.describe(repr, "bag {}".format))
