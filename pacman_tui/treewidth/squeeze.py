"""Tightens upper and lower bounds, by turns, on the fewest searchers that clear a graph.

Searchers *clear* a graph by catching a robber on it. That takes the treewidth plus one, unless they
may slide along edges (see `graph`). Elimination orders give upper bounds. *Minors*, the graphs left
by contracting edges, give lower ones: a minor never needs more searchers, and a small one can be
solved exactly.
"""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heapify, heappop, heappush

from pacman_tui.treewidth.blocks import TooLarge, clearing_order
from pacman_tui.treewidth.budget import Budget, OutOfBudget, Task, finish
from pacman_tui.treewidth.graph import Graph
from pacman_tui.treewidth.orders import Repair, least_fill, team_for

_SAMPLE = 1000  # a larger graph gets its first lower bounds from so many of its vertices
_CHEAP = 18  # minors up to this size are solved before the upper side starts
_REPAIRABLE = 250_000  # vertices times team; more bags than that are too slow to build
_TURN = 200  # steps
_COUNTED_DEGREE = 12  # above this, a vertex is ranked by its degree alone
_SMALLEST = 10
_SHRINKING_STEPS = 2_000_000
_USUAL_TEAM = 5  # each searcher above this halves the effort, since the zones are of less use


class Squeeze:
    """Bounds on the number of searchers that ``graph`` needs, each with its proof.

    The elimination ``order`` takes ``upper`` searchers, and ``minor`` needs exactly ``lower``.
    ``minor`` is None until the lower bound that was passed in has been raised.
    """

    def __init__(
        self, graph: Graph, lower: int, upper: int, order: list[int], budget: Budget
    ) -> None:
        self.lower = lower
        self.upper = upper
        self.order = order
        self.minor: Graph | None = None
        self._budget = budget
        # Safe reductions leave the kernel. What they removed starts every later order.
        self._kernel = graph
        self._removed: list[int] = []
        # A minor that needs at least this team. It is not shown until it is known to need no more.
        self._pending: tuple[int, Graph | None] = (lower, None)

    def run(self, few_zones: bool) -> Iterator[None]:
        """Tighten the bounds, and yield after each gain. With ``few_zones``, `shrink` the minor."""
        shown = self.lower, self.upper
        with suppress(OutOfBudget, TooLarge):
            for _ in self._steps() if self.lower < self.upper else ():
                if self.lower == self.upper:
                    break
                if shown != (self.lower, self.upper):
                    shown = self.lower, self.upper
                    yield
        if shown != (self.lower, self.upper):
            if few_zones and self.minor and self.lower == self.upper:
                self.minor = shrink(self.minor, self.lower - 1, self._budget)
            yield

    def _steps(self) -> Task[None]:
        yield from self._reduce()
        budget, sample = self._budget, self._kernel
        if len(sample) > _SAMPLE:
            part = max(sample.components(), key=len)
            sample = sample.induced(sample.component_of(part[len(part) // 2])[:_SAMPLE])
        minors = yield from contractions(sample, budget)
        sampled = sample is not self._kernel
        while minors and len(minors[0]) <= _CHEAP:
            yield from self._solve(minors.pop(0))
        yield from self._reduce()
        sides = {self._from_above(): 0, self._from_below(minors, sampled): 0}
        while sides:
            side = min(sides, key=sides.__getitem__)
            start, bounds = budget.spent, (self.lower, self.upper)
            try:
                while budget.spent < start + _TURN and bounds == (self.lower, self.upper):
                    next(side)
                sides[side] += budget.spent - start
            except (StopIteration, TooLarge):
                del sides[side]
            yield

    def _reduce(self) -> Task[None]:
        self._budget.spend(1 + len(self._kernel) // 4)
        self._kernel = self._kernel.copy()
        self._removed += self._kernel.reduce(self.lower, self._budget)
        if not self._kernel:
            self._offer([])
        yield

    def _offer(self, order: list[int]) -> int:
        """Keep an elimination order if it is the best so far, and give the searchers it takes."""
        team = max(team_for(self._kernel, order), self.lower)
        if team < self.upper:
            self.upper, self.order = team, self._removed + order
            if self._pending[0] == team:
                self.lower, self.minor = self._pending
        return team

    def _from_below(self, minors: list[Graph], sampled: bool) -> Task[None]:
        """Raise the lower bound by solving ever larger minors, and in the end the whole graph.

        ``sampled`` says that ``minors`` came from only part of the graph, so more are made from
        all.
        """
        kernel = self._kernel
        for minor in minors:
            if 8 * len(minor) < 7 * len(kernel):
                yield from self._solve(minor)
        for minor in (yield from contractions(kernel, self._budget)) if sampled else ():
            yield from self._solve(minor)
        order = yield from self._solve(kernel)
        if order is not None:
            self._offer(order)

    def _solve(self, minor: Graph) -> Task[list[int] | None]:
        """Raise the lower bound to the searchers that ``minor`` needs, and give an order for it."""
        team, order = self.lower, None
        while team < self.upper:
            order = yield from clearing_order(minor, team, self._budget)
            if order is not None:
                break
            team += 1
            self._pending = team, minor
        self.lower, self.minor = self._pending
        yield
        return order

    def _from_above(self) -> Task[None]:
        """Lower the upper bound: take a greedy order, then repair it for ever fewer searchers."""
        kernel, budget = self._kernel, self._budget
        order = yield from least_fill(kernel, self.upper + 3, budget)
        if order is None:
            return
        team = self._offer(order)
        yield
        if len(kernel) * team > _REPAIRABLE:
            return
        repair = Repair(kernel, order, budget)
        while (yield from repair.fit(team - 1)):
            team = self._offer(repair.order())
            yield


def contractions(graph: Graph, budget: Budget) -> Task[list[Graph]]:
    """Minors of ``graph``, smallest first, each contracted where that loses the fewest edges."""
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
    """Contract a graph that ``team`` searchers cannot clear into a smaller one, still too hard."""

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
    """The edge, not in ``needed``, whose ends have the fewest common neighbours; None if none."""
    around = graph.around
    budget.spend(len(graph))
    ranked = [
        (len(near.keys() & around[into].keys()), len(near) + len(around[into]), vertex, into)
        for vertex, near in around.items()
        for into in near
        if vertex < into and (vertex, into) not in needed
    ]
    return min(ranked)[2:] if ranked else None
