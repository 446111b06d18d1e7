"""Small minors that need as large a team as the graph: lower bounds, and their zones."""

from contextlib import suppress
from heapq import heapify, heappop, heappush

from pacman_tui.treewidth.blocks import TooLarge
from pacman_tui.treewidth.budget import Budget, OutOfBudget, Task, finish
from pacman_tui.treewidth.exact import clearing_order
from pacman_tui.treewidth.graph import Graph

_COUNTED_DEGREE = 12  # above this, a vertex is ranked by its degree alone
_SMALLEST = 10
_SHRINKING_STEPS = 2_000_000
_USUAL_TEAM = 5  # each searcher above this halves the effort, since the zones are of less use


def contractions(graph: Graph, budget: Budget) -> Task[list[Graph]]:
    """Ever larger minors of ``graph``, made by always contracting where least is lost."""
    minors = []
    graph = graph.copy()
    around = graph.around

    def rank(vertex: int) -> tuple[float, int, int]:
        degree = len(around[vertex])
        if degree > _COUNTED_DEGREE:
            budget.spend(1)
            return degree, degree, vertex
        budget.spend(1 + degree * degree // 16)
        loss, into = graph.best_merge(vertex)
        return loss / (degree or 1), len(around[into]), vertex

    ranks = {vertex: rank(vertex) for vertex in around}
    heap = list(ranks.values())
    heapify(heap)
    size = len(graph)
    while size > _SMALLEST:
        size = size * 3 // 4
        while len(graph) > size:
            entry = heappop(heap)
            vertex = entry[-1]
            if ranks[vertex] is not entry:
                continue
            near = around[vertex]
            budget.spend(1 + len(near) ** 2 // 16)
            graph.contract(vertex, graph.best_merge(vertex)[1])
            for other in near:
                ranks[other] = rank(other)
                heappush(heap, ranks[other])
            yield
        minors.append(graph.copy())
    return minors[::-1]


def shrink(minor: Graph, team: int, budget: Budget) -> Graph:
    """Contract a minor that ``team`` cannot clear for as long as that stays true and is cheap."""

    def too_hard(graph: Graph) -> bool:
        return finish(clearing_order(graph, team, budget)) is None

    with suppress(OutOfBudget, TooLarge):
        limit = budget.spent + (_SHRINKING_STEPS >> max(team - _USUAL_TEAM, 0))
        minor = minor.copy()
        minor.reduce(team, budget)
        parts = minor.components()
        if len(parts) > 1:
            minor = next(filter(too_hard, map(minor.induced, parts)))
        needed: set[tuple[int, int]] = set()
        stride = 1 + len(minor) // 6
        while budget.spent < limit and len(minor) > team + 1:
            smaller = minor.copy()
            tried: list[tuple[int, int]] = []
            while len(tried) < stride and (edge := _loosest_edge(smaller, needed, budget)):
                smaller.contract(*edge)
                tried.append(edge)
            if not tried:
                break
            if too_hard(smaller):
                smaller.reduce(team, budget)
                minor = smaller
                stride = 1 + len(minor) // 8
            elif len(tried) == 1:
                needed.add(tried[0])
                stride = 1 + len(minor) // 20
            else:
                stride = len(tried) // 2
    return minor


def _loosest_edge(
    graph: Graph, needed: set[tuple[int, int]], budget: Budget
) -> tuple[int, int] | None:
    """The edge whose contraction loses fewest others, leaving out those that are ``needed``."""
    around = graph.around
    budget.spend(len(graph))
    ranked = [
        (len(near.keys() & around[into].keys()), len(near) + len(around[into]), vertex, into)
        for vertex, near in around.items()
        for into in near
        if vertex < into and (vertex, into) not in needed
    ]
    return min(ranked)[2:] if ranked else None
