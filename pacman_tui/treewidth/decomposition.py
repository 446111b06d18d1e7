"""Tree decompositions: building one from an elimination order, and finding what is wrong in one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from pacman_tui.errors import TooCostly

if TYPE_CHECKING:
    import networkx as nx

MAX_ENTRIES = 6_000_000
"""The largest total of the bags' sizes that is built, which takes about 400 MB."""
_PROPERTIES = {"vertex": "vertex coverage", "edge": "edge coverage", "connected": "connectivity"}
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


@dataclass(frozen=True)
class Fault(Generic[V]):
    """One broken rule, with the vertices and the indices of the bags that show it.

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
        names, bags = [name(vertex) for vertex in self.vertices], [*map(name_bag, self.bags)]
        match self.rule:
            case "missing bag":
                return f"the edge between {bags[0]} and {bags[1]} names a missing bag"
            case "cycle":
                return f"joining {bags[0]} and {bags[1]} makes a cycle, so this is not one tree"
            case "forest":
                return f"{bags[0]} and {bags[1]} are not joined in one tree"
            case "stranger":
                return f"{bags[0]} holds {names[0]}, which is not a vertex"
            case "vertex":
                return f"no bag holds {names[0]}"
            case "edge":
                return f"no bag holds both {names[0]} and {names[1]}"
            case "connected":
                first, between, *_, last = bags
                return f"{names[0]} is in {first} and {last}, but not in {between} between them"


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
        return Fault(shape.rule, bags=shape.bags)
    for vertex, held in holders.items():
        if not held:
            return Fault("vertex", (vertex,))
    for one, other in edges:
        if holders.get(one, set()).isdisjoint(holders.get(other, ())):
            return Fault("edge", (one, other))
    links = Counter(vertex for i, j in tree for vertex in contents[i] & contents[j])
    for vertex, held in holders.items():
        if links[vertex] != len(held) - 1:
            return Fault("connected", (vertex,), _break_in(held, tree))
    return None


def _shape_fault(size: int, tree: Sequence[tuple[int, int]]) -> Fault[None] | None:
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


def _break_in(held: set[int], tree: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    """A path between two bags of ``held``, through others only. ``held`` must not be connected."""
    import networkx as nx

    above = {bag: up for up, bag in nx.bfs_edges(nx.Graph(list(tree)), min(held))}
    path = [next(bag for bag, up in above.items() if bag in held and up not in held)]
    while len(path) == 1 or path[-1] not in held:
        path.append(above[path[-1]])
    return tuple(reversed(path))
