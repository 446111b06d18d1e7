"""Treewidth and the sliding number, each with what proves its bounds.

The sliding number counts the searchers who catch a robber when they may also slide along edges.
His territory is a connected set of vertices, with a guard on each neighbour. A spare searcher may
be placed on any vertex in it. With none to spare, a guard who has exactly one edge into it may
slide along that edge. The fewest who always succeed are the treewidth or one more.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Generic

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget, OutOfBudget, finish
from pacman_tui.treewidth.decomposition import Decomposition, V
from pacman_tui.treewidth.graph import Graph
from pacman_tui.treewidth.orders import least_fill, sweep, team_for
from pacman_tui.treewidth.squeeze import Squeeze

if TYPE_CHECKING:
    import networkx as nx

_GREEDY_STEPS = 10_000  # what the first solution may spend on a greedy order


@dataclass(frozen=True)
class Solution(Generic[V]):
    """Bounds on the treewidth or the sliding number, and their proofs.

    ``order`` is an elimination order of all the vertices that attains ``bounds.upper``. ``zones``
    are disjoint connected sets; contracting each and dropping the rest attains ``bounds.lower``.
    """

    bounds: Bounds
    order: tuple[V, ...]
    zones: tuple[frozenset[V], ...]


def _named(names: Sequence[V], zones: list[list[int]]) -> tuple[frozenset[V], ...]:
    return tuple(frozenset(names[vertex] for vertex in zone) for zone in sorted(zones, key=min))


def improve(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Iterator[Solution[V]]:
    """Yield ever tighter bounds on a graph's treewidth, until they meet or the budget is spent.

    The first bounds take about linear time, and none of the budget. ``zones=False`` skips the work
    of reducing the number of `Solution.zones`, the vertex sets that prove the lower bound.
    """
    names = list(dict.fromkeys(vertices))
    graph = Graph.of(names, edges, sliding=False)
    order = sweep(graph)
    clique = _small_clique(graph, order)
    team = team_for(graph, order)
    if team > len(clique) and len(graph) <= _GREEDY_STEPS // 8:
        with suppress(OutOfBudget):
            greedy = finish(least_fill(graph, team - 1, Budget(work=_GREEDY_STEPS)))
            if greedy is not None:
                order, team = greedy, team_for(graph, greedy)
    squeeze = Squeeze(graph, len(clique), team, order, budget or Budget())
    for _ in chain([None], squeeze.run(zones)):
        yield Solution(
            Bounds(squeeze.lower - 1, squeeze.upper - 1),
            tuple([names[vertex] for vertex in squeeze.order]),
            _named(names, squeeze.minor.zones() if squeeze.minor else clique),
        )


def solve(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Solution[V]:
    """A graph's treewidth, or the best bounds that `improve` reaches within the budget."""
    return deque(improve(vertices, edges, budget, zones=zones), maxlen=1)[0]


def _small_clique(graph: Graph, order: list[int]) -> list[list[int]]:
    """A first lower bound: up to three connected vertex sets, each of which touches the others."""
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


def solve_sliding(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    treewidth: Solution[V],
    budget: Budget | None = None,
) -> Solution[V]:
    """The sliding number of a multigraph, given the solution for its ``treewidth``.

    Read backwards, ``order`` is the vertices in the order that the searchers take them. The zones
    keep parallel edges when they are contracted. Unless the bounds are exact, the zones may need
    one searcher more than ``bounds.lower``.
    """
    budget = budget or Budget()
    lower = max(treewidth.bounds.lower, min(len(treewidth.order), 1))
    try:
        budget.spend(len(treewidth.order))
    except OutOfBudget:
        return replace(treewidth, bounds=Bounds(lower, treewidth.bounds.upper + 1))
    index = {name: vertex for vertex, name in enumerate(dict.fromkeys(vertices))}
    names, graph = list(index), Graph.of(index, edges, sliding=True)
    order = [index[name] for name in treewidth.order]
    squeeze = Squeeze(graph, lower, team_for(graph, order), order, budget)
    deque(squeeze.run(few_zones=True), maxlen=0)
    return Solution(
        Bounds(squeeze.lower, squeeze.upper),
        tuple([names[vertex] for vertex in squeeze.order]),
        _named(names, squeeze.minor.zones()) if squeeze.minor else treewidth.zones,
    )


def suffices(vertices: Iterable[V], edges: Iterable[tuple[V, V]], team: int, sliding: bool) -> bool:
    """Whether ``team`` searchers, one or more, catch the robber. Raises TooCostly if unknown.

    That is quicker than finding the fewest. Without ``sliding``, it takes treewidth + 1.
    """
    squeeze = Squeeze(Graph.of(vertices, edges, sliding), team, team + 1, [], Budget())
    deque(squeeze.run(few_zones=False), maxlen=0)
    if squeeze.lower < squeeze.upper:
        raise TooCostly("the graph is too large to solve exactly")
    return squeeze.upper == team


@dataclass(frozen=True)
class Result(Generic[V]):
    """Bounds on a graph's treewidth, and what proves them."""

    treewidth: Bounds
    decomposition: Decomposition[V]
    """The best tree decomposition found. Its width is ``treewidth.upper``."""
    zones: tuple[frozenset[V], ...]
    """The lower bound's proof: vertex sets that contract to a graph of that treewidth."""


def check_time_limit(seconds: float | None) -> None:
    if seconds is not None and not seconds >= 0:
        raise InputError(f"the time limit must be 0 or more seconds, not {seconds}")


def decompose(graph: "nx.Graph[V]", time_limit: float | None = None) -> Result[V]:
    """The treewidth of ``graph``, or the best bounds proved within ``time_limit`` seconds.

    Directions, loops and repeated edges are ignored. A graph with no edges has treewidth 0, and the
    empty graph -1. An exact test gives up at about 150 MB, or at 2,000 vertices after reductions,
    which leaves bounds. Work is counted in steps, so only a time limit brings in the clock.
    """
    check_time_limit(time_limit)
    budget = Budget(time_limit)
    vertices, edges = list(graph.nodes()), list(graph.edges())
    best = solve(vertices, edges, budget)
    return Result(best.bounds, Decomposition.from_order(vertices, edges, best.order), best.zones)
