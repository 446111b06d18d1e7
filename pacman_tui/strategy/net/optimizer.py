"""The search for a quick plan: another root, another decomposition, another order within it.

Every candidate is timed exactly, so luck here changes how good the bound is, never whether it
holds. The effort is a count of candidates, so a board always gets the same plan.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.net.orders import LARGE_BOARD
from pacman_tui.strategy.net.plan import CorridorGraph, Plan, Splits, Team, make_plan

_EFFORT = 12_000
"""Candidates times vertices."""


Timer = Callable[[Plan], Mapping[int, int] | None]
"""For each stage of a plan, the most rounds from it to capture; None if the team cannot play it."""


class PlanOptimizer:
    """Keeps the quickest plan that it has been offered, starting from one that works."""

    def __init__(
        self, graph: CorridorGraph, team: Team, placement_order: Sequence[Tile], timer: Timer
    ) -> None:
        self._graph, self._team, self._timer = graph, team, timer
        self._random = Random(0)
        self._splits: Splits | None = None
        timed = self._time(placement_order)
        assert timed is not None, "the order is wider than its stated width"
        self._cost, self.plan, self._left = timed

    @property
    def bound(self) -> int:
        return self._cost[0]

    def tune(self, board: Board, effort: int = _EFFORT) -> None:
        size = len(self._graph)
        if len(board.tiles) > LARGE_BOARD:
            return
        self._splits = {}
        tries = min(effort // size, size * size // 2)
        first = self.plan
        roots = [index for index, stage in enumerate(first.stages) if stage.target is not None]
        self._random.shuffle(roots)
        for root in roots[: tries // 2]:
            self._offer(rerooted(first, root, self._random))
        for _ in range(tries):
            if self._random.random() < 0.2:
                root = self._random.randrange(len(self.plan.stages))
                self._offer(rerooted(self.plan, root, self._random))
            else:
                self._offer(self._promoted())

    def _offer(self, placement_order: Sequence[Tile]) -> None:
        timed = self._time(placement_order)
        if timed is not None and timed[0] <= self._cost:
            self._cost, self.plan, self._left = timed

    def _time(
        self, placement_order: Sequence[Tile]
    ) -> tuple[tuple[int, int], Plan, Mapping[int, int]] | None:
        plan = make_plan(self._graph, placement_order, self._team, known=self._splits)
        if plan is None or (left := self._timer(plan)) is None:
            return None
        return (left[0], sum(left.values())), plan, left

    def _promoted(self) -> list[Tile]:
        """On the slowest branch, take some later junction in the place of an earlier one."""
        stages, left = self.plan.stages, self._left
        branch = [0]
        while stages[branch[-1]].children:
            branch.append(max(stages[branch[-1]].children, key=left.__getitem__))
        stage = stages[self._random.choice([i for i in branch if stages[i].corridor is None])]
        below = [stage]
        for above in below:
            below += [stages[child] for child in above.children if stages[child].target]
        placement_order = self.plan.placement_order
        later = below[int(self._random.random() ** 2 * len(below))].target
        assert later is not None and stage.target is not None
        at = placement_order.index(stage.target)
        if later == stage.target:
            placement_order.insert(
                self._random.randint(at, len(placement_order)), placement_order.pop(at)
            )
        else:
            placement_order.insert(at, placement_order.pop(placement_order.index(later)))
        return placement_order


def rerooted(plan: Plan, root: int, random: Random) -> list[Tile]:
    """A placement order that walks the same decomposition from another of its bags."""
    stages = plan.stages
    queue, seen = [root], {root}
    placement_order: dict[Tile, None] = {}
    for index in queue:
        stage = stages[index]
        bag = [tile for tile in (*stage.guards, stage.target) if tile is not None]
        if index == root:
            random.shuffle(bag)
        placement_order.update(dict.fromkeys(bag))
        for near in (stage.parent, *stage.children):
            if near is not None and near not in seen:
                seen.add(near)
                queue.append(near)
    return list(placement_order)
