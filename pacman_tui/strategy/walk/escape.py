"""How Pac-Man gets away from flying ghosts who follow a faulty tree decomposition.

A *bag* is a node of the tree: a set of junctions for the ghosts to land on. As with a sound tree,
they take the root, and then bag after bag towards the nearest that holds the junction where Pac-Man
waits. Ghosts on junctions that two bags share stay put, as *guards*.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pacman_tui.game.events import Move
from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.decomposition import Fault


class Leg(NamedTuple):
    """One round: the bag that the ghosts fly to, and the steps that Pac-Man runs meanwhile."""

    bag: int
    steps: Move = ()


class FaultEscape(NamedTuple):
    start: Tile
    legs: tuple[Leg, ...]
    """The rounds of the escape, in order. In the first, the ghosts fly to the root bag."""


def find_escape(board: Board, tree: BoardTree, fault: Fault[Tile]) -> FaultEscape | None:
    """An escape for Pac-Man that exploits the broken rule ``fault``, or None if none is found.

    Not every fault allows one: a junction's bags may be disconnected only because the junction was
    added to a bag that does not need it.
    """
    if fault.rule == "vertex":
        return _to_no_bag(tree, *fault.vertices)
    if fault.rule == "edge":
        return _to_and_fro(tree, *fault.vertices)
    (junction,) = fault.vertices
    escapes = (_behind(board, tree, junction, *way) for way in _returns(tree, junction))
    return next(filter(None, escapes), None)


def _route(tree: BoardTree, start: int, junction: Tile) -> list[int]:
    """The bags from ``start`` to the nearest that holds a junction; none if no bag does."""
    parents = dict(tree.beyond(start, None))
    return _back_from(next((bag for bag in parents if junction in tree.bags[bag]), None), parents)


def _back_from(bag: int | None, parents: Mapping[int, int | None]) -> list[int]:
    route = []
    while bag is not None:
        route.append(bag)
        bag = parents[bag]
    return route[::-1]


def _last_moment(route: Sequence[int], corridor: Sequence[Tile]) -> tuple[Leg, ...]:
    """The rounds in which Pac-Man waits until the last bag of ``route``, then runs ``corridor``."""
    return (*map(Leg, route[:-1]), Leg(route[-1], tuple(corridor[1:])))


def _to_no_bag(tree: BoardTree, junction: Tile) -> FaultEscape:
    routes = {near: route for near in tree.graph[junction] if (route := _route(tree, 0, near))}
    if not routes:
        return FaultEscape(junction, (Leg(0),))
    start = max(routes, key=lambda near: len(routes[near]))
    return FaultEscape(start, _last_moment(routes[start], tree.graph[start][junction]))


def _to_and_fro(tree: BoardTree, *ends: Tile) -> FaultEscape:
    near, far = sorted(ends, key=lambda end: len(_route(tree, 0, end)))
    out = _route(tree, 0, far)
    back = _route(tree, out[-1], near)[1:]
    legs = _last_moment(out, tree.graph[far][near]) + _last_moment(back, tree.graph[near][far])
    return FaultEscape(far, legs)


def _returns(tree: BoardTree, junction: Tile) -> Iterator[tuple[list[int], int]]:
    """Yield each route of bags that drops a junction and retakes it, and the index of the drop.

    Routes from the tree's root come first, then those from a bag next to one that lacks the
    junction.
    """
    holders = {bag for bag, tiles in enumerate(tree.bags) if junction in tiles}
    edges = [bag for bag in sorted(holders) if not holders.issuperset(tree.neighbours(bag))]
    for root in dict.fromkeys((0, *edges)):
        parents = dict(tree.beyond(root, None))
        for bag in edges:
            route = _back_from(bag, parents)
            held = [place for place, earlier in enumerate(route[:-1]) if earlier in holders]
            if held and route[-2] not in holders:
                yield route, held[-1] + 1


def _behind(
    board: Board, tree: BoardTree, junction: Tile, route: list[int], left: int
) -> FaultEscape | None:
    """An escape through ``junction`` to where the ghosts have already been, or None.

    The ghosts take the bags of ``route``, and leave the junction unguarded at index ``left``.
    """

    def way_to(place: int, ahead: bool) -> list[Tile] | None:
        """A path from ``junction``, past no guard, as the ghosts fly to bag ``route[place]``.

        It ends on a junction found only in bags ``ahead`` of the ghosts, or else only behind.
        """
        last, bag = route[place - 1 : place + 1]
        ahead_of, behind = (
            {tile for far, _ in tree.beyond(*side) for tile in tree.bags[far]}
            for side in ((bag, last), (last, bag))
        )
        goals = ahead_of - behind if ahead else behind - ahead_of
        reach = board.distances([junction], set(tree.bags[last]).intersection(tree.bags[bag]))
        goal = next((tile for tile in reach if tile in goals), None)
        return None if goal is None else [junction, *board.steps_to(goal, reach)]

    for first in range(left, len(route)):
        if (there := way_to(first, ahead=True)) is None:
            continue
        for second in range(first, len(route)):
            if (away := way_to(second, ahead=False)) is not None:
                runs: dict[int, Move] = dict.fromkeys(range(second + 1), ())
                runs[first] += tuple(there[-2::-1])
                runs[second] += tuple(away[1:])
                return FaultEscape(
                    there[-1], tuple(Leg(route[place], run) for place, run in runs.items())
                )
        return None
    return None
