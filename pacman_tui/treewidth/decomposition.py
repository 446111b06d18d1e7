"""Tree decompositions: building one from an elimination order, and checking one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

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
            if one != other:
                first, second = sorted((rank[one], rank[other]))
                later[first].add(second)
        parents = []
        for around in later:
            parent = min(around, default=None)
            parents.append(parent)
            if parent is not None:
                later[parent] |= around - {parent}
        bags: list[set[V]] = []
        tree = []
        home: dict[int, int] = {}
        for index in reversed(range(len(order))):
            parent = parents[index]
            above = 0 if parent is None else home[parent]
            if parent is not None and len(bags[above]) == len(later[index]):
                home[index] = above
            else:
                home[index] = len(bags)
                if bags:
                    tree.append((above, len(bags)))
                bags.append({order[other] for other in later[index]})
            bags[home[index]].add(order[index])
        return cls(tuple(map(frozenset, bags)), tuple(tree))


def validate(
    vertices: Iterable[V], edges: Iterable[tuple[V, V]], decomposition: Decomposition[V]
) -> None:
    """Raise InvalidDecomposition, naming the property that fails, unless all three hold."""
    bags = decomposition.bags
    _check_tree(len(bags), decomposition.tree)
    holders: dict[V, set[int]] = {vertex: set() for vertex in vertices}
    for index, bag in enumerate(bags):
        for vertex in bag:
            if vertex not in holders:
                raise InvalidDecomposition(f"bag {index} holds {vertex!r}, which is not a vertex")
            holders[vertex].add(index)
    for vertex, held in holders.items():
        if not held:
            raise InvalidDecomposition(f"vertex coverage fails: {vertex!r} is in no bag")
    for one, other in edges:
        if holders[one].isdisjoint(holders[other]):
            raise InvalidDecomposition(f"edge coverage fails: no bag holds {one!r} and {other!r}")
    links = Counter(vertex for i, j in decomposition.tree for vertex in bags[i] & bags[j])
    for vertex, held in holders.items():
        if links[vertex] != len(held) - 1:
            raise InvalidDecomposition(
                f"connectivity fails: the bags that hold {vertex!r} are not joined in the tree"
            )


def _check_tree(size: int, tree: tuple[tuple[int, int], ...]) -> None:
    neighbours: dict[int, list[int]] = {index: [] for index in range(size)}
    for one, other in tree:
        if one not in neighbours or other not in neighbours:
            raise InvalidDecomposition(f"the tree edge {one}-{other} names a missing bag")
        neighbours[one].append(other)
        neighbours[other].append(one)
    reached = [0] if size else []
    for index in reached:
        reached += neighbours.pop(index, ())
    if neighbours or len(tree) != max(size - 1, 0):
        raise InvalidDecomposition("the bags are not joined in one tree")
