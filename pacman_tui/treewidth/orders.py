"""Quick elimination orders, which give upper bounds."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from pacman_tui.treewidth.budget import Budget, Task
from pacman_tui.treewidth.graph import SINGLE, Graph

_COUNTED_DEGREE = 12  # above this, counting a vertex's fill costs more than it tells
_LARGEST_DEGREE = 300  # above this, the fill would take too much memory


def team_for(graph: Graph, order: Sequence[int]) -> int:
    """The searchers that ``order`` takes, in nearly linear time however wide it is."""
    team = 0
    above: dict[int, int] = {}
    guards_of: dict[int, set[int]] = {}
    for vertex in order:
        near = graph.around[vertex]
        guards = set()
        below = []
        above[vertex] = vertex
        for other in near:
            if other not in above:
                guards.add(other)
                continue
            while above[other] != other:
                above[other] = other = above[above[other]]
            if other != vertex:
                above[other] = vertex
                below.append(guards_of.pop(other))
        slides = SINGLE in near.values() and any(
            near[guard] == SINGLE and not any(guard in held for held in below) for guard in guards
        )
        for held in below:
            if len(held) > len(guards):
                guards, held = held, guards
            guards |= held
        guards.discard(vertex)
        guards_of[vertex] = guards
        if len(guards) >= team:
            team = len(guards) + (not slides)
    return team


def sweep(graph: Graph) -> list[int]:
    """Cross each component from one end to the other. It is best on trees and open rooms."""
    return [vertex for part in graph.components() for vertex in reversed(graph.spread(part[-1]))]


def least_fill(graph: Graph, team: int, budget: Budget) -> Task[list[int] | None]:
    """Eliminate whichever vertex adds fewest edges. None if that takes more than ``team``."""
    graph = graph.copy()
    around = graph.around
    team = min(team, _LARGEST_DEGREE)

    def rank(vertex: int) -> tuple[bool, int, int, int]:
        near = around[vertex].keys()
        degree = len(near)
        fill = degree * (degree - 1)
        if degree <= _COUNTED_DEGREE:
            for other in near:
                fill -= len(near & around[other].keys())
        return degree > team or graph.cost(vertex) > team, fill, degree, vertex

    ranks = {}
    for vertex in around:
        budget.spend(1)
        ranks[vertex] = rank(vertex)
    heap = list(ranks.values())
    heapify(heap)
    order = []
    while around:
        entry = heappop(heap)
        too_costly, _, degree, vertex = entry
        if ranks[vertex] is not entry:
            continue
        if too_costly:
            return None
        budget.spend(1 + degree + degree * degree // 64)
        order.append(vertex)
        for other in graph.eliminate(vertex):
            ranks[other] = rank(other)
            heappush(heap, ranks[other])
        yield
    return order
