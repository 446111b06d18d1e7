"""A plan for catching Pac-Man: for each territory, the junction that the ghosts occupy next.

A *territory* is the part of the board that ghosts on junctions, its *guards*, shut Pac-Man into. A
guard with only one corridor into it *slides* down that corridor. Only when none can is a free ghost
placed, on the territory's first junction in a *placement order* of all the junctions. Sliding never
makes a later territory need more guards than that order alone would.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.intent import BagTree
from pacman_tui.strategy.team import LARGE_BOARD, CorridorGraph, Team

Splits = dict[tuple[Tile, frozenset[Tile]], list[set[Tile]]]
"""A cache: for a junction and the rest of its territory, the pieces left once it is taken."""

_LARGEST_KNOWN = 64
_TYPICAL_WALK = 6
_MOST_AHEAD = 12
_EFFORT = 12_000
"""Divided by the board's junction count, this is how many plans `PlanOptimizer` may try."""


@dataclass(slots=True)
class Stage:
    """One territory of Pac-Man's: the junctions that guard it, and the one that is taken next."""

    parent: int | None
    guards: tuple[Tile, ...]
    target: Tile | None
    """The junction to take next. None if the territory is one bare corridor."""
    corridor: Corridor | None
    """The territory itself if it is one corridor, else the one a guard slides down, else None."""
    slides: tuple[Corridor, ...] = ()
    """For each guard with only one corridor into the territory, that corridor."""
    weight: int = 0
    """A guess at the most rounds from this stage to the capture."""
    need: int = 0
    """The most ghosts that are busy at once in this stage or any later one."""
    upcoming: tuple[Tile, ...] = ()
    """The junctions at which free ghosts will be wanted, those of the slowest branch first."""
    children: list[int] = field(default_factory=list)
    """The stages that may come next, the slowest first."""


@dataclass(frozen=True)
class Plan:
    """A capture plan: a tree of stages, one for each territory that Pac-Man can be shut in."""

    team: Team
    stages: list[Stage]
    """The root is first, and parents come before their children."""
    names: dict[Tile, Tile] = field(default_factory=dict)
    """For each guard that starts inside a corridor, the junction that screens show in its place."""

    @property
    def placement_order(self) -> list[Tile]:
        return [stage.target for stage in self.stages if stage.target is not None]

    @cached_property
    def homes(self) -> dict[Tile, int]:
        """For each tile, the last stage whose territory holds it."""
        homes = {}
        for index, stage in enumerate(self.stages):
            if stage.corridor is not None:
                homes.update(dict.fromkeys(stage.corridor[1:-1], index))
            if stage.target is not None:
                homes[stage.target] = index
        return homes

    def branch(self, tile: Tile) -> list[int]:
        """The stages whose territories hold a tile, the smallest first."""
        branch = []
        index = self.homes.get(tile)
        while index is not None:
            branch.append(index)
            index = self.stages[index].parent
        return branch

    @cached_property
    def outline(self) -> tuple[BagTree, list[int]]:
        """The plan as a tree decomposition, and the index of each stage's bag in it.

        A stage's *bag* is its guards and its target. Stages that only add ghosts share one bag, and
        a stage that is just a corridor has its parent's.
        """
        bags: list[tuple[Tile, ...]] = []
        parents: list[int | None] = []
        shown: list[int] = []
        for index, stage in enumerate(self.stages):
            above = None if stage.parent is None else shown[stage.parent]
            held = stage.guards if stage.target is None else (*stage.guards, stage.target)
            bag = tuple(dict.fromkeys(self.names.get(tile, tile) for tile in held))
            is_first = stage.parent is not None and self.stages[stage.parent].children[0] == index
            if above is not None and stage.target is None:
                shown.append(above)
            elif above is not None and is_first and set(bags[above]) <= set(bag):
                bags[above] = bag
                shown.append(above)
            else:
                shown.append(len(bags))
                bags.append(bag)
                parents.append(above)
        in_reading_order = tuple(tuple(sorted(bag, key=reading_order)) for bag in bags)
        return BagTree(in_reading_order, tuple(parents)), shown


def make_plan(
    graph: CorridorGraph,
    placement_order: Sequence[Tile],
    team: Team,
    guards: tuple[Tile, ...] = (),
    known: Splits | None = None,
) -> Plan | None:
    """The plan for a connected territory, all of whose vertices are in ``placement_order``.

    None if it takes more ghosts or more guards than the team has.
    ``known`` remembers how territories split, for other plans on the same graph.
    """
    rank = {vertex: -index for index, vertex in enumerate(placement_order)}
    stages: list[Stage] = []
    slid: dict[Tile, int] = {}
    parent: int | None = None
    waiting = deque([(parent, set(placement_order), list(reversed(placement_order)), guards, slid)])
    while waiting:
        parent, part, queue, guards, slid = waiting.popleft()
        stage, slid = _next_stage(graph, team, parent, part, queue, guards, slid)
        target = stage.target
        if target is None or stage.need > team.ghosts or len(guards) > team.most_guards:
            return None
        index = len(stages)
        stages.append(stage)
        for guard in guards:
            way = graph[guard].get(target, ())
            if len(way) > 2 and way is not stage.corridor:
                if team.pincer > team.ghosts:
                    return None
                weight = len(way) // 2 if team.slides else 2
                stages.append(Stage(index, (guard, target), None, way, (), weight, team.pincer))
        part.remove(target)
        pieces = _pieces(graph, part, target, known)
        for piece in pieces:
            around = tuple(g for g in (*guards, target) if not piece.isdisjoint(graph[g]))
            order = queue if piece is pieces[-1] else sorted(piece, key=rank.__getitem__)
            waiting.append((index, piece, order, around, slid))
    _sum_up_branches(stages, min(team.ghosts, _MOST_AHEAD))
    return Plan(team, stages)


def _next_stage(
    graph: CorridorGraph,
    team: Team,
    parent: int | None,
    part: set[Tile],
    queue: list[Tile],
    guards: tuple[Tile, ...],
    slid: dict[Tile, int],
) -> tuple[Stage, dict[Tile, int]]:
    """The stage for a territory, and how far each guard will have slid when it ends."""
    slides = []
    for guard in guards if team.slides else ():
        inward = [corridor for near, corridor in graph[guard].items() if near in part]
        if len(inward) == 1:
            slides.append(inward[0])
    if not slides:
        while queue[-1] not in part:
            queue.pop()
        weight = _TYPICAL_WALK if team.slides else 1
        return Stage(parent, guards, queue[-1], None, (), weight, len(guards) + 1), {}
    first = min(slides, key=lambda corridor: len(corridor) - slid.get(corridor[0], 0))
    rounds = len(first) - 1 - slid.get(first[0], 0)
    need = len(guards) + (team.rules == "flying")
    stage = Stage(parent, guards, first[-1], first, tuple(slides), rounds, need)
    return stage, {slide[0]: slid.get(slide[0], 0) + rounds for slide in slides}


def _sum_up_branches(stages: list[Stage], most: int) -> None:
    """Fill in each stage's ``children``, and its ``weight``, ``need`` and ``upcoming`` from theirs.

    ``upcoming`` lists the next junctions for free ghosts to take, up to ``most`` of them.
    """
    for index in reversed(range(len(stages))):
        stage = stages[index]
        stage.upcoming = () if stage.corridor or stage.target is None else (stage.target,)
        if stage.children:
            stage.children.sort(key=lambda child: -stages[child].weight)
            stage.weight += stages[stage.children[0]].weight
            for child in stage.children:
                stage.need = max(stage.need, stages[child].need)
                stage.upcoming = (stage.upcoming + stages[child].upcoming)[:most]
        if stage.parent is not None:
            stages[stage.parent].children.append(index)


def _pieces(
    graph: CorridorGraph, part: set[Tile], taken: Tile, known: Splits | None
) -> list[set[Tile]]:
    """The connected pieces of a territory once a junction is taken. This changes ``part``."""
    if known is None or len(part) > _LARGEST_KNOWN:
        return _split(graph, part, [near for near in graph[taken] if near in part])
    key = taken, frozenset(part)
    if key not in known:
        known[key] = _pieces(graph, part, taken, None)
    return [piece.copy() for piece in known[key]]


def _split(graph: CorridorGraph, part: set[Tile], starts: list[Tile]) -> list[set[Tile]]:
    """Split ``part`` into connected pieces, each with a tile of ``starts``.

    ``part`` itself shrinks to become the last piece. The pieces are explored in turns until only
    that one is unfinished, so the time taken depends on the small pieces alone.
    """
    owner = {start: index for index, start in enumerate(starts)}
    members = [[start] for start in starts]
    frontiers = {index: deque([start]) for index, start in enumerate(starts)}
    pieces = []
    while len(frontiers) > 1:
        for index in list(frontiers):
            if index not in frontiers or len(frontiers) == 1:
                continue
            frontier = frontiers[index]
            if not frontier:
                del frontiers[index]
                pieces.append(set(members[index]))
                part.difference_update(members[index])
                continue
            for near in graph[frontier.popleft()]:
                if near not in part:
                    continue
                other = owner.get(near)
                if other is None:
                    owner[near] = index
                    members[index].append(near)
                    frontier.append(near)
                elif other != index:
                    owner.update(dict.fromkeys(members[other], index))
                    members[index] += members[other]
                    frontier += frontiers.pop(other)
    return [*pieces, part] if starts else []


Timer = Callable[[Plan], Mapping[int, int] | None]
"""For each stage of a plan, the most rounds from it to capture; None if the team cannot play it."""


class PlanOptimizer:
    """Looks for a quicker plan by trying other placement orders, starting from one that works.

    Every candidate is timed exactly, so luck changes how good the bound is, never whether it holds.
    The effort is a count of candidates, so a board always gets the same plan.
    """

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
                self._offer(self._varied_order())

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

    def _varied_order(self) -> list[Tile]:
        """A variant of the best placement order, with one junction of its slowest branch moved."""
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
        to = self._random.randint(at, len(placement_order)) if later == stage.target else at
        placement_order.remove(later)
        placement_order.insert(to, later)
        return placement_order


def rerooted(plan: Plan, root: int, random: Random) -> list[Tile]:
    """A placement order that keeps a plan's tree decomposition, but begins at stage ``root``."""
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
