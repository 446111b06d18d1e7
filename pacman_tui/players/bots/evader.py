"""Two Pac-Man bots that know nothing of the ghosts' plans: `Evader` and `RandomPacman`.

The evader is for finite speeds. A *run* is his steps in one round. He rates each run by the *room*
at its end: the tiles that he could reach from there before any ghost. He eats while he has enough
room. This is a heuristic, and proves nothing.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from operator import attrgetter
from random import Random

from pacman_tui.game import scoring
from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Board, Tile
from pacman_tui.players.base import PacmanBot
from pacman_tui.players.bots.routes import breadth_first
from pacman_tui.strategy.facts import BoardFacts

_MOST_ENDS = 12
_AMPLE_ROOM = 0.6  # of the board
_AMPLE_TILES = 120

# What things are worth, where 1 is a room e times as large.
_CORNERED = 30  # divided by the room's size
_DOT = 0.1
_STEP_TO_DOT = 0.03
_STEP_TO_PREY = 0.08
_ENERGIZER_KEPT = 0.5
_ENERGIZER_IN_REACH = 0.4
_TURNING_BACK = 0.02
_WHIM = 0.001  # breaks ties
_PATIENCE = 20  # steps without a dot after which his appetite has doubled
_RAVENOUS = 12  # the most that hunger multiplies it by
FAR = 24
"""A ghost that is more than this many rounds away is no threat yet."""

_MOST_TILES = 260
_AMPLE_LEAD = 3


@dataclass(frozen=True)
class _Choice:
    worth: float
    steps: list[Tile]
    onward: list[Tile]


class Evader(PacmanBot):
    name = "evader"
    only_flees = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"evader pacman {seed}")
        self._board, self._settings = facts.board, settings
        self._fright = scoring.rounds_in(scoring.fright_seconds(settings), settings.speed)
        self._ample = min(_AMPLE_ROOM * len(facts.board.tiles), _AMPLE_TILES)
        self._hunger = 0.0

    def __call__(self, view: View) -> list[Tile]:
        state = view.state
        food = state.dots | state.energizers
        arrivals = {False: ghost_arrivals(view, 0)}
        if state.energizers:
            arrivals[True] = ghost_arrivals(view, self._fright)
        # The nearest dot draws him on even when it lies outside his room.
        route = breadth_first(self._board, view.pacman, state.dots or food, (), self._rng)
        lure = self._board.distances(route[-1:], limit=len(route) + 2 * FAR) if food else {}
        runs = self._runs(view, arrivals[False])
        best = max((self._rate(view, run, arrivals, lure) for run in runs), key=attrgetter("worth"))
        steps = self._grazing(view, best.steps)
        if self._settings.goal == "clear":
            self._hunger = (self._hunger + min(view.speed, 8)) * food.isdisjoint(steps)
        self.plan = (*steps, *best.onward)
        return steps

    def _runs(self, view: View, arrivals: dict[Tile, int]) -> list[list[Tile]]:
        """Pac-Man's candidate runs: one to each tile in reach or, at high speeds, a varied few."""
        reach = view.engine.reachable(view.state)
        threatened = view.engine.threatened(view.state)
        ends = [tile for tile in reach if tile not in threatened] or list(reach)
        if len(ends) > _MOST_ENDS:
            food = [tile for tile in ends if tile in view.dots or tile in view.energizers]
            safest = sorted(ends, key=lambda tile: -arrivals.get(tile, FAR))
            prey = [tile for tile in ends if tile in view.ghosts]
            picks = [*food[:1], *prey[:1], *safest[:2], *self._rng.sample(ends, _MOST_ENDS)]
            ends = list(dict.fromkeys(picks))[:_MOST_ENDS]
        return [self._board.steps_to(end, reach) for end in ends]

    def _rate(
        self,
        view: View,
        steps: list[Tile],
        arrivals: dict[bool, dict[Tile, int]],
        lure: dict[Tile, int],
    ) -> _Choice:
        board, state = self._board, view.state
        end = steps[-1] if steps else view.pacman
        energized = not state.energizers.isdisjoint(steps)
        room = Room.around(board, end, arrivals[energized], view.speed)
        worth = math.log1p(min(room.size, self._ample)) - _CORNERED / (1 + room.size)
        if steps and board.direction(view.pacman, steps[0]) == state.heading.opposite:
            worth -= _TURNING_BACK
        if energized and state.dots:
            worth -= _ENERGIZER_KEPT
        elif self._fright and room.nearest(state.energizers):
            worth += _ENERGIZER_IN_REACH * max(1 - room.size / self._ample, 0)
        meal, dot = self._meal(view, steps, room, lure.get(end, len(lure)))
        hunt, prey = _hunt(view, steps, room)
        goal = prey or dot
        onward = board.steps_to(goal, room.steps) if goal else []
        return _Choice(worth + meal + hunt + _WHIM * self._rng.random(), steps, onward)

    def _meal(
        self, view: View, steps: list[Tile], room: Room, steps_to_lure: int
    ) -> tuple[float, Tile | None]:
        """Score a run for the dots it eats, or else for how near it ends to one; name the next dot.

        Energizers count only once the dots are gone. If ``room`` holds no dot, the distance is
        based on ``steps_to_lure``: the steps from the run's end to a dot further off.
        """
        wanted = view.dots or view.energizers
        eaten = wanted.intersection(steps)
        goal = room.nearest(wanted - eaten)
        appetite = min(1 + (self._hunger / _PATIENCE) ** 2, _RAVENOUS) * max(3 / view.speed, 1)
        if eaten or not wanted:
            return appetite * _DOT * len(eaten), goal
        far = room.steps[goal] if goal else steps_to_lure + FAR
        return -appetite * _STEP_TO_DOT * far, goal

    def _grazing(self, view: View, steps: list[Tile]) -> list[Tile]:
        """Lengthen a run with its spare steps, to eat dots on the way to the same last tile."""
        board, state = self._board, view.state
        budget = math.inf if state.steps is None else state.steps
        edible = state.energizers | set(view.ghosts)
        if budget < len(steps) + 2 or not edible.isdisjoint(steps):
            return steps
        blocked = view.engine.blockers(state)
        to_end = board.distances(steps[-1:] or [view.pacman], blocked, state.steps)
        here, dots = view.pacman, set(state.dots)
        grazed: list[Tile] = []
        while dots and (leg := breadth_first(board, here, dots, blocked, self._rng)):
            if len(grazed) + len(leg) + to_end.get(leg[-1], math.inf) > budget:
                break
            grazed += leg
            here = leg[-1]
            dots.remove(here)
        return grazed + board.descend(here, to_end)[1:] if grazed else steps


def _hunt(view: View, steps: list[Tile], room: Room) -> tuple[float, Tile | None]:
    """Score a run for chasing frightened ghosts, and give the tile of one in range, if any."""
    prey = {tile for tile, blue in zip(view.ghosts, view.frightened, strict=True) if blue}
    range_ = (view.state.fright - 3) * min(view.speed, 8) / 2
    if not prey.isdisjoint(steps):
        return _STEP_TO_PREY * max(range_, 1), None
    if (nearest := room.nearest(prey)) and room.steps[nearest] < range_:
        return _STEP_TO_PREY * (range_ - room.steps[nearest]), nearest
    return 0, None


def ghost_arrivals(view: View, fright: int) -> dict[Tile, int]:
    """For each tile, in how many rounds after this one a deadly ghost could be there.

    ``fright`` is the rounds for which an energizer eaten now would make the ghosts harmless, or 0.
    """
    state = view.state
    due: defaultdict[int, list[Tile]] = defaultdict(list)
    for ghost, tile in enumerate(view.announced):
        if state.away[ghost]:
            due[state.away[ghost] - 1].append(view.engine.homes[ghost])
        else:
            harmless_for = fright or state.fright * state.frightened[ghost]
            due[max(harmless_for - 2, 0)].append(tile)
    arrivals: dict[Tile, int] = {}
    for rounds in range(FAR):
        for tile in due[rounds]:
            if tile not in arrivals:
                arrivals[tile] = rounds
                due[rounds + 1] += view.board.neighbours[tile]
    return arrivals


@dataclass(frozen=True)
class Room:
    """The tiles that Pac-Man could reach from a tile before any ghost, whichever way they went."""

    steps: dict[Tile, int]
    """The number of steps to each tile of the room, nearest tile first."""
    size: float
    """The number of tiles. A tile that Pac-Man reaches only just before a ghost counts for less."""

    @classmethod
    def around(cls, board: Board, start: Tile, arrivals: dict[Tile, int], speed: float) -> Room:
        neighbours, found, frontier = board.neighbours, {start: 0}, [start]
        steps, size = 0, 0.0
        while frontier and len(found) < _MOST_TILES:
            steps += 1
            rounds, beyond = steps / speed, []
            for tile in frontier:
                for near in neighbours[tile]:
                    if near not in found and (lead := arrivals.get(near, FAR) - rounds) > 0:
                        found[near] = steps
                        beyond.append(near)
                        size += lead if lead < _AMPLE_LEAD else _AMPLE_LEAD
            frontier = beyond
        return cls(found, size / _AMPLE_LEAD)

    def nearest(self, tiles: Set[Tile]) -> Tile | None:
        return next((tile for tile in self.steps if tile in tiles), None) if tiles else None


class RandomPacman(PacmanBot):
    """Runs to any tile in reach on which no ghost is about to arrive, if there is one."""

    name = "random"

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"random pacman {seed}")

    def __call__(self, view: View) -> Tile:
        reach = view.engine.reachable(view.state)
        threatened = view.engine.threatened(view.state)
        return self._rng.choice([tile for tile in reach if tile not in threatened] or [view.pacman])
