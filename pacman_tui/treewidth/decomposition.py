"""Tree decompositions: building one from an elimination order, and checking one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pacman_tui.errors import TooCostly

V = TypeVar("V", bound=Hashable)

MAX_ENTRIES = 6_000_000
"""The largest total of the bags' sizes that is built, which takes about 400 MB."""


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
    bags = [frozenset(bag) for bag in decomposition.bags]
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
        if holders.get(one, set()).isdisjoint(holders.get(other, ())):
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
