"""The dot-eating autopilots. They steer round ghosts that stand in the way, and look no further."""

from __future__ import annotations

from abc import abstractmethod
from collections import deque
from collections.abc import Set
from itertools import chain, islice, takewhile
from random import Random
from typing import TYPE_CHECKING

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import PacmanBot
from pacman_tui.players.bots import routes

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


_LONGEST_PLAN = 1000


class _Pilot(PacmanBot):
    """A bot that follows a route until it ends or is blocked. With no dot in reach it roams."""

    _sight = 8
    """A ghost within this many steps along the route makes Pac-Man choose another route."""

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._board = facts.board
        self._rng = Random(f"{self.name} pacman {seed}")
        self._route: deque[Tile] = deque()
        self._here: Tile | None = None
        self._roaming = False

    def __call__(self, view: View) -> list[Tile]:
        here, budget = view.pacman, view.state.steps
        blocked = view.engine.blockers(view.state)
        food = set(view.dots | view.energizers)
        if here != self._here or not blocked.isdisjoint(islice(self._route, self._sight)):
            self._route.clear()
        if self._reconsiders():
            self._head_for_food(here, food, blocked)
        steps: list[Tile] = []
        may_roam = True
        while budget is None or len(steps) < budget:
            if not self._route or self._route[0] in blocked:
                self._route.clear()
                self._head_for_food(here, food, blocked)
            if not self._route and may_roam:
                may_roam, self._roaming = False, True
                goal = self._rng.choice(list(self._board.distances([here], blocked)))
                self._route.extend(self._board.path(here, goal, blocked) or ())
            if not self._route:
                break
            here = self._route.popleft()
            food.discard(here)
            steps.append(here)
        self._here = here
        self.plan = tuple(islice(chain(steps, self._route), _LONGEST_PLAN))
        return steps

    def _head_for_food(self, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> None:
        if food and (route := self._to_food(here, food, blocked)):
            self._route, self._roaming = deque(route), False

    def _reconsiders(self) -> bool:
        """Whether to look for a new route although the old one is open."""
        return self._roaming

    @abstractmethod
    def _to_food(self, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        """Return a route to a dot that avoids the blocked tiles; empty if no dot is in reach."""


class BfsPilot(_Pilot):
    """Takes a shortest way to the nearest dot."""

    name = "bfs"

    def _reconsiders(self) -> bool:
        return True

    def _to_food(self, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        return routes.breadth_first(self._board, here, food, blocked, self._rng)


class DfsPilot(_Pilot):
    """Takes the first way to a dot that a depth-first search finds, however long."""

    name = "dfs"

    def _to_food(self, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        return routes.depth_first(self._board, here, food, blocked, self._rng)


class LongestPilot(_Pilot):
    """Stretches the way to the nearest dot by detours that take in more dots."""

    name = "longest"

    def _to_food(self, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        steps = routes.breadth_first(self._board, here, food, blocked, self._rng)
        return routes.stretched(self._board, here, steps, food, blocked)


class TourPilot(_Pilot):
    """Follows one round trip over every dot. If diverted, it rejoins at the first uneaten dot."""

    name = "tour"
    _tour: list[Tile] | None = None

    def _to_food(self, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        def from_index(start: int) -> list[Tile]:
            return list(takewhile(lambda tile: tile not in blocked, islice(tour, start, None)))

        if self._tour is None:
            self._tour = tour = routes.closed_walk(self._board, here, food, self._rng)
            if not food.isdisjoint(steps := from_index(0)):
                return steps
        tour, reach = self._tour, self._board.distances([here], blocked)
        for index, tile in enumerate(tour):
            if tile in food and tile in reach and tile != here:
                return [*self._board.steps_to(tile, reach), *from_index(index + 1)]
        return routes.breadth_first(self._board, here, food, blocked, self._rng)
