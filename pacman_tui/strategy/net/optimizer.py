"""The search for a quick plan: another root, another decomposition, another order within it.

Every candidate is timed exactly, so luck here changes how good the bound is, never whether it
holds. The effort is a count of candidates, so a board always gets the same plan.
"""

from collections.abc import Sequence
from random import Random

from pacman_tui.maze.board import Tile
from pacman_tui.strategy.net.distances import DistanceCache
from pacman_tui.strategy.net.orders import LARGE_BOARD, Formation, Timetable, play_out
from pacman_tui.strategy.net.plan import CorridorGraph, Plan, Team, make_plan

_EFFORT = 12_000
"""Candidates times vertices."""


class PlanOptimizer:
    """Keeps the quickest plan that it has been offered, starting from one that works."""

    def __init__(
        self,
        distance_cache: DistanceCache,
        graph: CorridorGraph,
        team: Team,
        placement_order: Sequence[Tile],
    ) -> None:
        self._distance_cache, self._graph, self._team = distance_cache, graph, team
        self._formation = Formation(distance_cache.board.ghost_starts(team.ghosts), {})
        self._random = Random(0)
        timed = self._time(placement_order)
        assert timed is not None, "the order is wider than its stated width"
        self._cost, self.plan, self._timetable = timed

    @property
    def bound(self) -> int:
        return self._cost[0]

    def tune(self) -> None:
        size = len(self._graph)
        if len(self._distance_cache.board.tiles) > LARGE_BOARD:
            return
        tries = min(_EFFORT // size, size * size // 2)
        first = self.plan
        roots = [index for index, stage in enumerate(first.stages) if stage.target is not None]
        self._random.shuffle(roots)
        for root in roots[: tries // 2]:
            self._offer(self._rerooted(first, root))
        for _ in range(tries):
            if self._random.random() < 0.2:
                root = self._random.randrange(len(self.plan.stages))
                self._offer(self._rerooted(self.plan, root))
            else:
                self._offer(self._promoted())

    def _offer(self, placement_order: Sequence[Tile]) -> None:
        timed = self._time(placement_order)
        if timed is not None and timed[0] <= self._cost:
            self._cost, self.plan, self._timetable = timed

    def _time(
        self, placement_order: Sequence[Tile]
    ) -> tuple[tuple[int, int], Plan, Timetable] | None:
        plan = make_plan(self._graph, placement_order, self._team)
        if (
            plan is None
            or (timetable := play_out(self._distance_cache, plan, 0, self._formation)) is None
        ):
            return None
        return (timetable.left[0], sum(timetable.left.values())), plan, timetable

    def _rerooted(self, plan: Plan, root: int) -> list[Tile]:
        return rerooted(plan, root, self._random)

    def _promoted(self) -> list[Tile]:
        """On the slowest branch, take some later junction in the place of an earlier one."""
        stages, left = self.plan.stages, self._timetable.left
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
    """Priorities that walk the same decomposition from another of its bags."""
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
