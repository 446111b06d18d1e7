"""Treewidth, with an elimination order for the upper bound and zones for the lower."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget, OutOfBudget, finish
from pacman_tui.treewidth.decomposition import V
from pacman_tui.treewidth.graph import DOUBLE, Graph, numbered
from pacman_tui.treewidth.orders import least_fill, sweep, team_for
from pacman_tui.treewidth.squeeze import Squeeze, suffices

_GREEDY_STEPS = 10_000  # what the first solution may spend on a greedy order


@dataclass(frozen=True)
class Solution(Generic[V]):
    """Bounds and their proofs.

    ``order`` is an elimination order of all the vertices that attains ``bounds.upper``. ``zones``
    are disjoint connected sets; contracting each and dropping the rest attains ``bounds.lower``.
    """

    bounds: Bounds
    order: tuple[V, ...]
    zones: tuple[frozenset[V], ...]


def named_zones(names: Sequence[V], zones: list[list[int]]) -> tuple[frozenset[V], ...]:
    return tuple(frozenset(names[vertex] for vertex in zone) for zone in sorted(zones, key=min))


def improve(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Iterator[Solution[V]]:
    """Ever better solutions, until one is exact or the budget is spent.

    The first takes about linear time and none of the budget. With ``zones=False`` no effort goes
    into making the zones few.
    """
    index = numbered(vertices)
    names = list(index)
    graph = Graph.of(index, edges, DOUBLE)
    order = sweep(graph)
    clique = _small_clique(graph, order)
    team = team_for(graph, order)
    if team > len(clique) and len(graph) <= _GREEDY_STEPS // 8:
        with suppress(OutOfBudget):
            greedy = finish(least_fill(graph, team - 1, Budget(work=_GREEDY_STEPS)))
            if greedy is not None:
                order, team = greedy, team_for(graph, greedy)
    squeeze = Squeeze(graph, len(clique), team, order, budget or Budget())

    def solution() -> Solution[V]:
        return Solution(
            Bounds(squeeze.lower - 1, squeeze.upper - 1),
            tuple([names[vertex] for vertex in squeeze.order]),
            named_zones(names, squeeze.minor.zones() if squeeze.minor else clique),
        )

    yield solution()
    for _ in squeeze.run(zones):
        yield solution()


def solve(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Solution[V]:
    """The last solution that `improve` reaches."""
    return deque(improve(vertices, edges, budget, zones=zones), maxlen=1)[0]


def treewidth_at_most(vertices: Iterable[V], edges: Iterable[tuple[V, V]], width: int) -> bool:
    """The exact answer to one question, which is quicker than solving."""
    return suffices(Graph.of(numbered(vertices), edges, DOUBLE), width + 1)


def _small_clique(graph: Graph, order: list[int]) -> list[list[int]]:
    """Zones that all touch: a cycle in three pieces, or failing that an edge or a vertex."""
    parents: dict[int, int] = {}
    clique = [[vertex] for vertex in order[:1]]
    for vertex in reversed(order):
        earlier = [other for other in graph.around[vertex] if other in parents]
        parents[vertex] = earlier[0] if earlier else vertex
        if len(earlier) > 1:
            # Each component is connected so far, so the two ways back to its root meet.
            one, other = (_way_back(parents, start) for start in earlier[:2])
            while len(one) > 1 and len(other) > 1 and one[-2] == other[-2]:
                del one[-1], other[-1]
            way = one + other[-2::-1]
            return [[vertex], way[: len(way) // 2], way[len(way) // 2 :]]
        if earlier:
            clique = [[vertex], earlier]
    return clique


def _way_back(parents: dict[int, int], start: int) -> list[int]:
    way = [start]
    while parents[way[-1]] != way[-1]:
        way.append(parents[way[-1]])
    return way
