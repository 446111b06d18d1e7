"""Why some bags are not a tree decomposition, as data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

V = TypeVar("V", bound=Hashable)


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
