"""The dot-eating autopilots. They steer round ghosts that stand in the way, and look no further."""

from __future__ import annotations

from abc import abstractmethod
from collections import deque
from collections.abc import Set
from random import Random
from typing import TYPE_CHECKING

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Board, Tile
from pacman_tui.players.base import PacmanBot
from pacman_tui.players.bots import routes
from pacman_tui.players.view import View

if TYPE_CHECKING:
    from pacman_tui.players.study import Study


class _Pilot(PacmanBot):
    """Follows a route until it ends or a ghost bars it. With no dot in reach he roams."""

    def __init__(self, study: Study, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"{self.name} pacman {seed}")
        self._route: deque[Tile] = deque()
        self._here: Tile | None = None
        self._roaming = False

    def __call__(self, view: View) -> list[Tile]:
        board, budget = view.board, view.state.steps
        blocked = view.engine.blockers(view.state)
        food = set(view.dots | view.energizers)
        here, route = view.pacman, self._route
        if here != self._here or (self._roaming and food) or not self._keeps(route, blocked):
            route.clear()
        steps: list[Tile] = []
        has_roamed = False
        while budget is None or len(steps) < budget:
            if not route or route[0] in blocked:
                route.clear()
                route.extend(self._to_food(board, here, food, blocked) if food else ())
                self._roaming = not route
                if self._roaming and not has_roamed:
                    has_roamed = True
                    route.extend(self._roam(board, here, blocked))
                if not route:
                    break
            here = route.popleft()
            food.discard(here)
            steps.append(here)
        self._here = here
        self.plan = (*steps, *route)
        return steps

    def _roam(self, board: Board, here: Tile, blocked: Set[Tile]) -> list[Tile]:
        goal = self._rng.choice(list(board.distances([here], blocked)))
        return board.path(here, goal, blocked) or []

    def _keeps(self, route: deque[Tile], blocked: Set[Tile]) -> bool:
        """Whether the last round's route still holds."""
        return blocked.isdisjoint(route)

    @abstractmethod
    def _to_food(self, board: Board, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        """Steps that reach a dot before any blocked tile, or none if no dot is in reach."""


class BfsPilot(_Pilot):
    """Takes a shortest way to the nearest dot."""

    name = "bfs"

    def _keeps(self, route: deque[Tile], blocked: Set[Tile]) -> bool:
        return self._roaming and super()._keeps(route, blocked)

    def _to_food(self, board: Board, here: Tile, food: Set[Tile], blocked: Set[Tile]) -> list[Tile]:
        return routes.breadth_first(board, here, food, blocked, self._rng)
