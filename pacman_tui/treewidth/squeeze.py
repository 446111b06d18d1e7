"""Closing in on the fewest searchers from both sides, which take turns."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from pacman_tui.errors import TooCostly
from pacman_tui.treewidth.blocks import TooLarge
from pacman_tui.treewidth.budget import Budget, OutOfBudget, Task
from pacman_tui.treewidth.exact import clearing_order
from pacman_tui.treewidth.graph import Graph
from pacman_tui.treewidth.minors import contractions, shrink
from pacman_tui.treewidth.orders import least_fill, team_for
from pacman_tui.treewidth.repair import Repair

_SAMPLE = 1000  # a larger graph gets its first lower bounds from so many of its vertices
_CHEAP = 18  # minors up to this size are solved before the upper side starts
_REPAIRABLE = 250_000  # vertices times team; more bags than that are too slow to build
_TURN = 200  # steps


class Squeeze:
    """Bounds on the team that ``graph`` needs, each with its proof.

    ``order`` takes ``upper`` searchers, and ``minor`` needs exactly ``lower``. The minor is None
    while ``lower`` is still the caller's.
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
        """Pause at each improvement, until the bounds meet or no more can be afforded."""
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
            sample = sample.induced(sample.spread(part[len(part) // 2])[:_SAMPLE])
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
        """Keep an order of the kernel if it is the best so far, and return its team."""
        team = max(team_for(self._kernel, order), self.lower)
        if team < self.upper:
            self.upper, self.order = team, self._removed + order
            if self._pending[0] == team:
                self.lower, self.minor = self._pending
        return team

    def _from_below(self, minors: list[Graph], sampled: bool) -> Task[None]:
        """Solve ever larger minors exactly, and in the end the kernel itself."""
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
        """Raise the lower bound to what ``minor`` needs. None if that is the upper bound."""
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
        """Take a greedy order, then repair it for one searcher fewer at a time."""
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


def suffices(graph: Graph, team: int) -> bool:
    """Whether ``team`` is enough: a squeeze between it and one more, whose proofs are not kept."""
    if team <= 0:
        return team == len(graph) == 0
    squeeze = Squeeze(graph, team, team + 1, [], Budget())
    deque(squeeze.run(few_zones=False), maxlen=0)
    if squeeze.lower < squeeze.upper:
        raise TooCostly("the graph is too large to solve exactly")
    return squeeze.upper == team
