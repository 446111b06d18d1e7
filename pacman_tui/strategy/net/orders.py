"""Which ghost goes where in one stage of a capture plan, and how long every stage takes.

In a *stage*, some ghosts (*guards*) hold junctions (*posts*) that shut Pac-Man into a part of the
board, his *territory*. The stage ends when a ghost reaches its *target*, the next junction. No
order depends on where in the territory Pac-Man is. So playing all branches out in advance gives the
time of the worst one: a bound that holds at any speed.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.intent import Role
from pacman_tui.strategy.net.plan import Plan, Stage
from pacman_tui.strategy.team import LARGE_BOARD, DistanceCache, Team, pincer_rounds


class Formation(NamedTuple):
    """Where the ghosts are as a stage begins, and which of them guards what."""

    tiles: tuple[Tile | None, ...]
    """Each ghost's tile. None for one that the plan no longer needs, which chases Pac-Man."""
    posts: dict[Tile, int]
    """The ghost that holds each guarded junction, on it or in its corridor to the territory."""


class Order(NamedTuple):
    role: Role
    target: Tile
    route: Sequence[Tile]
    """The tile that the ghost moves to in each round of the stage."""


class Orders(NamedTuple):
    """Every ghost's route through one stage, and the formation that they end in."""

    rounds: int
    each: dict[int, Order]
    after: Formation


def give_orders(
    distance_cache: DistanceCache, team: Team, stage: Stage, formation: Formation
) -> Orders | None:
    """Each ghost's route until the stage's target is reached, or None if a ghost is lacking."""
    tiles, corridor, flying = formation.tiles, stage.corridor, team.rules == "flying"
    guards = [formation.posts[guard] for guard in stage.guards]
    free = [g for g, tile in enumerate(tiles) if g not in guards and (flying or tile is not None)]
    if not free and (flying or corridor is None):
        return None
    if flying and corridor is not None:
        return _leapfrog(corridor, formation.posts[corridor[0]], free[0], tiles)
    sent = _fly_out(stage, free, tiles) if flying else _walk_out(distance_cache, stage, free, tiles)
    return _routes(distance_cache, stage, formation, sent, flying)


def _routes(
    distance_cache: DistanceCache,
    stage: Stage,
    formation: Formation,
    sent: dict[int, Tile],
    flying: bool,
) -> Orders:
    """The orders in which guards hold their posts, and the ``sent`` ghosts go to junctions."""
    assert stage.target is not None
    tiles, posts = formation.tiles, {guard: formation.posts[guard] for guard in stage.guards}
    taker = posts[stage.corridor[0]] if stage.corridor else next(iter(sent))
    if stage.corridor:
        rounds = len(_beyond(stage.corridor, tiles[taker]))
    elif flying or not (at := tiles[taker]):
        rounds = int(tiles[taker] != stage.target)
    else:
        rounds = distance_cache.distances(stage.target)[at]
    each = {ghost: Order("guard", guard, [guard] * rounds) for guard, ghost in posts.items()}
    for corridor in stage.slides:
        ghost = posts[corridor[0]]
        route = _beyond(corridor, tiles[ghost])[:rounds]
        each[ghost] = Order("slide", corridor[-1], route + corridor[-1:] * (rounds - len(route)))
    for ghost, target in sent.items():
        at = tiles[ghost]
        steps = [target] * rounds if flying or not at else distance_cache.walk(at, target, rounds)
        each[ghost] = Order("walk" if ghost == taker else "ahead", target, steps)
    return Orders(rounds, each, Formation(_ends_of(each, tiles), {**posts, stage.target: taker}))


def _ends_of(orders: dict[int, Order], tiles: Sequence[Tile | None]) -> tuple[Tile | None, ...]:
    """Where each ghost is after its order, or None if it has none."""
    return tuple(
        next(reversed(orders[ghost].route), tile) if ghost in orders else None
        for ghost, tile in enumerate(tiles)
    )


def _beyond(corridor: Corridor, tile: Tile | None) -> Corridor:
    return corridor[corridor.index(tile) + 1 :]


def _walk_out(
    distance_cache: DistanceCache, stage: Stage, free: list[int], tiles: Sequence[Tile | None]
) -> dict[int, Tile]:
    """Send the nearest free ghost to each junction that will be wanted, the soonest first."""
    wanted = stage.upcoming[: 2 if len(distance_cache.board.tiles) > LARGE_BOARD else None]
    wanted += wanted[-1:] * (stage.need - len(stage.guards) - len(wanted))
    left = {ghost: tile for ghost in free if (tile := tiles[ghost]) is not None}
    sent = {}
    for target in wanted[: len(left)]:
        distances = distance_cache.distances(target)
        _, ghost = min([(distances[tile], ghost) for ghost, tile in left.items()])
        sent[ghost] = target
        del left[ghost]
    return sent


def _fly_out(stage: Stage, free: list[int], tiles: Sequence[Tile | None]) -> dict[int, Tile]:
    """Send a free flying ghost to each junction needed soon. One already there stays."""
    wanted = stage.upcoming[: len(free)]
    there = {tiles[ghost]: ghost for ghost in free if tiles[ghost] in wanted}
    others = (ghost for ghost in free if ghost not in there.values())
    return {there[target] if target in there else next(others): target for target in wanted}


def _leapfrog(corridor: Corridor, guard: int, other: int, tiles: Sequence[Tile | None]) -> Orders:
    """Two flying ghosts cross a corridor: by turns one stands, and the other lands beyond it."""
    here = corridor[corridor.index(tiles[guard]) :]
    rounds = len(here) - 1
    routes = {
        guard: [here[(turn + 1) // 2 * 2] for turn in range(rounds)],
        other: [here[turn // 2 * 2 + 1] for turn in range(rounds)],
    }
    taker = other if rounds % 2 else guard
    each = {ghost: Order("slide", corridor[-1], route) for ghost, route in routes.items()}
    return Orders(rounds, each, Formation(_ends_of(each, tiles), {corridor[-1]: taker}))


@dataclass(frozen=True)
class Timetable:
    """For each stage: the rounds that it takes, and the most that are ``left`` until capture."""

    rounds: dict[int, int]
    left: dict[int, int]


def play_out(
    distance_cache: DistanceCache, plan: Plan, first: int, formation: Formation
) -> Timetable | None:
    """Time every stage from ``first`` on. None if some branch needs more ghosts than there are."""
    if plan.stages[first].need > len(formation.tiles):
        return None
    longest_walk = None
    if len(distance_cache.board.tiles) > LARGE_BOARD:
        centre = plan.stages[0].target or distance_cache.board.pacman
        longest_walk = 2 * max(distance_cache.distances(centre).values())
    rounds = {}
    waiting = [(first, formation)]
    for index, formation in waiting:
        stage = plan.stages[index]
        corridor = stage.corridor
        if corridor is not None and stage.target is None:
            near, far = (0, len(corridor) - 1) if longest_walk else _places(corridor, formation)
            rounds[index] = pincer_rounds(plan.team, far - near - 1)
        elif longest_walk:
            rounds[index] = (
                len(corridor) - 1 if corridor else longest_walk if plan.team.slides else 1
            )
        else:
            orders = give_orders(distance_cache, plan.team, stage, formation)
            assert orders is not None
            rounds[index], formation = orders.rounds, orders.after
        waiting += [(child, formation) for child in stage.children]
    left: dict[int, int] = {}
    for index in reversed(rounds):
        below = [left[child] for child in plan.stages[index].children]
        left[index] = rounds[index] + max(below, default=0)
    return Timetable(rounds, left)


def _places(corridor: Corridor, formation: Formation) -> list[int]:
    """Where in a corridor the ghosts that guard its two ends now stand."""
    return [corridor.index(formation.tiles[formation.posts[corridor[end]]]) for end in (0, -1)]
