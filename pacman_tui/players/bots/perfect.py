"""The Pac-Man who escapes forever whenever the ghosts are too few to force a capture."""

import math
from collections.abc import Collection, Container
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile, reading_order
from pacman_tui.players.base import PacmanBot
from pacman_tui.players.bots.evader import Evader
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.net.executor import PlanExecutor

_BOLT = 6
"""How far Pac-Man runs on after slipping out between the ghosts."""


def steps_toward(
    view: View, wish: list[Tile], ends: Container[Tile], reach: dict[Tile, int]
) -> list[Tile]:
    """Return the steps ``wish`` if they meet no ghost and stop on one of the tiles ``ends``.

    Otherwise return steps to the tile of ``ends``, within ``reach``, nearest to where ``wish``
    stops.
    """
    end = wish[-1] if wish else view.pacman
    if end in ends and set(wish).isdisjoint(view.ghosts):
        return wish
    distances = view.board.distances([end])
    end = min((tile for tile in reach if tile in ends), key=distances.__getitem__)
    return view.board.steps_to(end, reach)


class PerfectPacman(PacmanBot):
    """A Pac-Man who keeps to a *haven*, a proved rule for staying safe, if he has one.

    With none, at infinite speed, he makes for the last place that the ghosts will reach, or for the
    most room if he cannot tell their plan. At a finite speed he then plays as `evader`, and
    ``caveat`` says so. Raises TooCostly if it is unknown whether he has a haven at infinite speed.
    """

    name = "perfect"
    only_flees = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._facts, self._settings = facts, settings
        self._random = Random(seed)
        self._net: PlanExecutor | None = None
        self._room: Collection[Tile] = ()
        self._stand_in: PacmanBot | None = None
        if settings.speed == math.inf:
            self._haven = facts.haven(settings.rules, settings.ghosts)
        else:
            self._stand_in = Evader(facts, settings, seed)
            self._haven = facts.escape(settings)
            if self._haven is None:
                self.caveat = "no escape is proved at this speed, so perfect plays as evader"
        self.escapes = self._haven is not None

    def choose_start(self, view: View) -> Tile:
        if self._haven is None:
            return view.pacman
        safe = self._haven.safe_starts(view.ghosts)
        return view.pacman if view.pacman in safe else min(safe, key=reading_order)

    def __call__(self, view: View) -> Tile | list[Tile]:
        if self._stand_in is not None:
            wish = list(self._stand_in.steps(view))
            move = self._within_haven(view, wish)
            self.plan = self._stand_in.plan if move == wish else ()
            return move
        steps = view.engine.reachable(view.state)
        in_zones = self._settings.goal != "clear"  # there the reason for his escape can be seen
        if self._haven is not None and (safe := self._haven.safe_tiles(view.state, in_zones)):
            nearest_first = [tile for tile in steps if tile in safe]
            return self._bolt(view, nearest_first, steps) or self._graze(view, nearest_first)
        return self._hold_out(view, steps)

    def _within_haven(self, view: View, wish: list[Tile]) -> list[Tile]:
        """The steps to the safe tile that is nearest to the end of the preferred steps, ``wish``.

        Pac-Man avoids frightened ghosts too, as an eaten one comes back where it is not expected.
        """
        if self._haven is None or any(view.eaten):
            return wish
        reach = view.board.distances([view.pacman], view.ghosts, view.state.steps)
        safe = self._haven.safe_starts(view.announced).intersection(reach)
        return steps_toward(view, wish, safe, reach) if safe else wish

    def _bolt(self, view: View, nearest_first: list[Tile], steps: dict[Tile, int]) -> Tile | None:
        """A safe tile well outside the area that Pac-Man was shut in, if it has just opened."""
        before, self._room = self._room, view.board.distances([view.pacman], set(view.ghosts))
        room = self._room if view.rules == "flying" else before or self._room
        outside = [tile for tile in nearest_first if tile not in room]
        if len(outside) < 2 * _BOLT:
            return None
        return next((t for t in outside if steps[t] >= steps[outside[0]] + _BOLT), outside[-1])

    def _graze(self, view: View, nearest_first: list[Tile]) -> Tile:
        """Choose among tiles that are all safe: one with food, or else one away from the ghosts."""
        food = view.dots | view.energizers
        for tile in nearest_first[: None if self._settings.goal == "clear" else 4]:
            if tile in food:
                return tile
        near = {t for ghost in view.announced for t in view.board.neighbours[ghost]}
        return next((tile for tile in nearest_first if tile not in near), nearest_first[0])

    def _hold_out(self, view: View, steps: dict[Tile, int]) -> Tile:
        threatened = view.engine.threatened(view.state)
        lasts = self._time_in_net(view, steps)
        clear = {} if lasts else view.board.distances(threatened, limit=3)
        best, choice = (-1, 0, 0), view.pacman
        for room in view.board.parts(steps, threatened):
            ends = (tile for tile in room if tile in steps)
            tile = max(ends, key=lambda t: lasts.get(t, 0) if lasts else clear.get(t, 4))
            worth = min(lasts.get(tile, 0), 2 * len(room)) if lasts else len(room)
            if (rank := (worth, len(room), -steps[tile])) > best:
                best, choice = rank, tile
        return choice

    def _time_in_net(self, view: View, tiles: Collection[Tile]) -> dict[Tile, int]:
        """The rounds Pac-Man would last by waiting on each tile. Empty unless the ghosts are
        enough, all deadly, and moving as the `bags` hunter would.
        """
        too_few = len(view.ghosts) < self._facts.threshold(view.rules).upper
        if too_few or not all(map(view.state.is_deadly, range(len(view.ghosts)))):
            return {}
        if self._net is None or not self._net.holds(view):
            plan = self._facts.bags_plan(view.rules, self._settings.ghosts)
            self._net = PlanExecutor(self._facts.distance_cache, plan, view)
        moves = self._net.advance(view) or {}
        if any(view.announced[ghost] != move.tile for ghost, move in moves.items()):
            return {}
        return self._net.rounds_until(tiles)
