"""The sliding number: how many searchers it takes when they may also slide along edges.

The robber's territory is a connected set of vertices, with a guard on each neighbour. A spare
searcher may be placed on any vertex in it. With none to spare, a guard who has exactly one edge
into the territory may slide along it. The fewest who always succeed are the treewidth or one more.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget, OutOfBudget
from pacman_tui.treewidth.decomposition import V
from pacman_tui.treewidth.graph import SINGLE, Graph, numbered
from pacman_tui.treewidth.orders import team_for
from pacman_tui.treewidth.solver import Solution, named_zones
from pacman_tui.treewidth.squeeze import Squeeze, suffices


def solve_sliding(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    treewidth: Solution[V],
    budget: Budget | None = None,
    *,
    zones: bool = True,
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
    index = numbered(vertices)
    names = list(index)
    graph = Graph.of(index, edges, SINGLE)
    order = [index[name] for name in treewidth.order]
    squeeze = Squeeze(graph, lower, team_for(graph, order), order, budget)
    deque(squeeze.run(zones), maxlen=0)
    return Solution(
        Bounds(squeeze.lower, squeeze.upper),
        tuple([names[vertex] for vertex in squeeze.order]),
        named_zones(names, squeeze.minor.zones()) if squeeze.minor else treewidth.zones,
    )


def sliding_at_most(vertices: Iterable[V], edges: Iterable[tuple[V, V]], team: int) -> bool:
    """The exact answer to one question, which is quicker than solving."""
    return suffices(Graph.of(numbered(vertices), edges, SINGLE), team)
