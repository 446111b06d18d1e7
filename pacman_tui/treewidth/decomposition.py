"""Tree decompositions: building one from an elimination order, and finding what is wrong in one.

A tree decomposition is a tree of *bags*, which are sets of a graph's vertices. Eliminating a vertex
removes it and joins its neighbours to each other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from pacman_tui.errors import TooCostly

if TYPE_CHECKING:
    import networkx as nx

MAX_ENTRIES = 6_000_000
"""The limit on the sum of the bags' sizes in a decomposition. That many take about 400 MB."""
_PROPERTIES = {"vertex": "vertex coverage", "edge": "edge coverage", "connected": "connectivity"}
_FAULTS = {
    "stranger": "{bags[0]} holds {0}, which is not a vertex",
    "missing bag": "the edge between {bags[0]} and {last} names a missing bag",
    "cycle": "joining {bags[0]} and {last} makes a cycle, so this is not one tree",
    "forest": "{bags[0]} and {last} are not joined in one tree",
    "vertex": "no bag holds {0}",
    "edge": "no bag holds both {0} and {1}",
    "connected": "{0} is in {bags[0]} and {last}, but not in {bags[1]} between them",
}
V = TypeVar("V", bound=Hashable)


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
        """The decomposition given by a networkx tree whose nodes are the bags."""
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
        if len(set(order)) != len(order) or set(order) != set(vertices):
            raise ValueError("an elimination order must list every vertex once")
        later = _later_neighbours(order, edges)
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


def _later_neighbours(order: list[V], edges: Iterable[tuple[V, V]]) -> list[set[int]]:
    """For each vertex of ``order``, the indices in it of the neighbours that come later."""
    rank = {vertex: index for index, vertex in enumerate(order)}
    later: list[set[int]] = [set() for _ in order]
    for one, other in edges:
        first, second = rank[one], rank[other]
        if first != second:
            later[min(first, second)].add(max(first, second))
    return later


def validate(
    vertices: Iterable[V], edges: Iterable[tuple[V, V]], decomposition: Decomposition[V]
) -> None:
    """Raise InvalidDecomposition, naming the broken rule, unless it is a tree decomposition."""
    if fault := find_fault(vertices, edges, decomposition.bags, decomposition.tree):
        rule = f"{_PROPERTIES[fault.rule]} fails: " if fault.rule in _PROPERTIES else ""
        raise InvalidDecomposition(rule + fault.describe(repr, "bag {}".format))


@dataclass(frozen=True)
class Fault(Generic[V]):
    """A broken rule of tree decompositions, with the vertices and the bags (by index) to blame.

    ============  ==============  ==========================================================
    rule          vertices        bags
    ============  ==============  ==========================================================
    stranger      a non-vertex    one that holds it
    missing bag   none            the ends of a tree edge, of which one is no bag
    cycle         none            the ends of a tree edge that closes a cycle
    forest        none            two that the tree does not join
    vertex        one in no bag   none
    edge          its two ends    none
    connected     one             a path of the tree, of which only the two ends hold it
    ============  ==============  ==========================================================
    """

    rule: Literal["missing bag", "cycle", "forest", "stranger", "vertex", "edge", "connected"]
    vertices: tuple[V, ...] = ()
    bags: tuple[int, ...] = ()

    def describe(self, name: Callable[[V], str], name_bag: Callable[[int], str]) -> str:
        """The fault in words, given how to name a vertex and a bag."""
        names, bags = [*map(name, self.vertices)], [*map(name_bag, self.bags)]
        return _FAULTS[self.rule].format(*names, bags=bags, last="".join(bags[-1:]))


def find_fault(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    bags: Sequence[Iterable[V]],
    tree: Sequence[tuple[int, int]],
) -> Fault[V] | None:
    """The first rule broken, in the order of `Fault`'s table, or None if all are kept."""
    contents = [frozenset(bag) for bag in bags]
    holders: dict[V, set[int]] = {vertex: set() for vertex in vertices}
    for index, bag in enumerate(contents):
        if strangers := [vertex for vertex in bag if vertex not in holders]:
            return Fault("stranger", (min(strangers, key=repr),), (index,))
        for vertex in bag:
            holders[vertex].add(index)
    if shape := _shape_fault(len(bags), tree):
        return shape
    for vertex, held in holders.items():
        if not held:
            return Fault("vertex", (vertex,))
    for one, other in edges:
        if holders.get(one, set()).isdisjoint(holders.get(other, ())):
            return Fault("edge", (one, other))
    return _split_vertex(contents, holders, tree)


def _shape_fault(size: int, tree: Sequence[tuple[int, int]]) -> Fault[Any] | None:
    """What keeps these edges from being one tree on ``size`` bags, if anything."""
    from networkx.utils import UnionFind

    parts = UnionFind(range(size))
    for one, other in tree:
        if not (0 <= one < size and 0 <= other < size):
            return Fault("missing bag", bags=(one, other))
        if parts[one] == parts[other]:
            return Fault("cycle", bags=(one, other))
        parts.union(one, other)
    apart = next((bag for bag in range(size) if parts[bag] != parts[0]), None)
    return None if apart is None else Fault("forest", bags=(0, apart))


def _split_vertex(
    bags: list[frozenset[V]], holders: dict[V, set[int]], tree: Sequence[tuple[int, int]]
) -> Fault[V] | None:
    """A vertex whose bags are not connected in the tree, with a path between two of them."""
    import networkx as nx

    links = Counter(vertex for i, j in tree for vertex in bags[i] & bags[j])
    for vertex, held in holders.items():
        if links[vertex] != len(held) - 1:
            above = {bag: up for up, bag in nx.bfs_edges(nx.Graph(list(tree)), min(held))}
            path = [next(bag for bag, up in above.items() if bag in held and up not in held)]
            while len(path) == 1 or path[-1] not in held:
                path.append(above[path[-1]])
            return Fault("connected", (vertex,), tuple(reversed(path)))
    return None
