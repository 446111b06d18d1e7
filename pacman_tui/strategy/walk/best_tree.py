"""Chooses a board's tree decomposition: the narrowest known, and quick for the ghosts to walk.

The ghosts stand on one *bag*, a set of junctions that is a node of the tree, after another.
"""

from functools import cache

from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Tile, reading_order
from pacman_tui.strategy.net.plan import Plan, PlanOptimizer
from pacman_tui.strategy.team import CorridorGraph, DistanceCache, Team
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.tree import BoardTree

_EFFORT = 2_500
"""Trees to try, times the board's junctions. Every game waits for this; more saves few rounds."""


def choose_tree(analysis: Analysis, graph: CorridorGraph, routes: DistanceCache) -> BoardTree:
    """A tree by which the fewest ghosts known to suffice catch Pac-Man, walking or flying."""
    ghosts, width = analysis.walking.upper, analysis.treewidth.upper
    slides = ghosts <= width
    team = Team("walking", ghosts, ghosts) if slides else Team("flying", width + 1, width)
    order = analysis.walking_order if slides else analysis.order

    @cache  # many plans have the same tree
    def timetable(tree: BoardTree) -> dict[int, int]:
        return Walk(tree, routes, "walking", team.ghosts, enough=True).timetable()

    def timer(plan: Plan) -> dict[int, int]:
        tree, bags = _tree_of(plan, graph)
        left = timetable(tree)
        return {stage: left.get(bag, 0) for stage, bag in enumerate(bags)}

    optimizer = PlanOptimizer(graph, team, [tile for tile in order[::-1] if tile in graph], timer)
    optimizer.tune(analysis.board, _EFFORT)
    return _tree_of(optimizer.plan, graph)[0]


def _tree_of(plan: Plan, graph: CorridorGraph) -> tuple[BoardTree, list[int]]:
    """Turn a capture plan into a tree of bags, and give the index of the bag of each stage.

    A stage that only adds a ghost shares the bag before it, so those ghosts walk at the same time.
    A bag has more junctions than ghosts only where one ghost walks a corridor between two of them.
    """
    bags: list[set[Tile]] = []
    parents: list[int | None] = []
    homes: list[int] = []
    for stage in plan.stages:
        above = None if stage.parent is None else homes[stage.parent]
        bag = {*stage.guards, stage.target or stage.guards[0]}
        if above is not None and (
            stage.target is None or (bags[above] <= bag and len(bag) <= plan.team.ghosts)
        ):
            bags[above] |= bag
            homes.append(above)
        else:
            homes.append(len(bags))
            bags.append(bag)
            parents.append(above)
    in_order = tuple(tuple(sorted(bag, key=reading_order)) for bag in bags)
    return BoardTree(in_order, tuple(parents), graph), homes
