"""What is known about a board: its analysis, the ghosts' plans and Pac-Man's ways to escape.

Two *hunters* (ghost strategies) follow a plan: `tree` walks the tree decomposition that is shown,
and `bags` plays for the quickest capture. The *threshold* is the fewest ghosts that catch an
infinitely fast Pac-Man. Walking ghosts move a tile a round, and flying ones land anywhere.
"""

from __future__ import annotations

import math
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pacman_tui.errors import TooCostly
from pacman_tui.game.settings import Rules, Settings
from pacman_tui.maze.analysis import Analysis, analyze
from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.net.orders import Formation, play_out
from pacman_tui.strategy.net.plan import Plan, PlanOptimizer
from pacman_tui.strategy.team import CorridorGraph, DistanceCache, Team, link
from pacman_tui.strategy.walk.best_tree import choose_tree
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.problem import Problem
    from pacman_tui.strategy.haven.haven import Haven

_SOLVER_WORK = 3_000_000
_MOST_SPARES = 8
"""The most ghosts beyond the threshold that a plan gives a job. Any others just chase."""


class BoardFacts:
    """What is known about a board: each part is worked out on demand, and kept, even in a pickle.

    Without an ``analysis`` the solver gets a fixed amount of work, some seconds' worth, so the
    results do not depend on the machine.
    """

    def __init__(self, board: Board, analysis: Analysis | None = None) -> None:
        self.board = board
        self.distance_cache = DistanceCache(board)
        self._analysis = analysis
        self._plans: dict[tuple[Rules, int], tuple[int, Plan]] = {}
        self._havens: dict[tuple[Rules, int], Haven | str] = {}
        self._slowest: dict[int, Problem | None] = {}
        self._solved: dict[Problem, Haven] = {}

    @property
    def analysis(self) -> Analysis:
        if self._analysis is None:
            self._analysis = analyze(self.board, work=_SOLVER_WORK)
        return self._analysis

    def with_only(self, dots: frozenset[Tile]) -> BoardFacts:
        """The same facts for the board with only these dots, and no energizers."""
        facts = copy(self)
        facts.board = replace(self.board, dots=dots, energizers=frozenset())
        return facts

    @cached_property
    def links(self) -> CorridorGraph:
        return link(self.analysis.junctions.corridors)

    @cached_property
    def tree(self) -> BoardTree:
        """The board's tree decomposition, which the `tree` hunter walks with any team."""
        return choose_tree(self.analysis, self.links, self.distance_cache)

    def walk(self, rules: Rules, ghosts: int, *, lively: bool = False) -> Walk:
        enough = ghosts >= self.threshold(rules).upper
        return Walk(self.tree, self.distance_cache, rules, ghosts, enough, lively=lively)

    def bound(self, rules: Rules, ghosts: int) -> int | None:
        """The rounds within which the `tree` hunter catches any Pac-Man; None if too few ghosts."""
        walk = self.walk(rules, ghosts)
        return walk.bound() if walk.enough else None

    def countdown(self, rules: Rules) -> int:
        """The rounds Pac-Man must survive: a few more than `tree` needs with enough ghosts."""
        enough = self.threshold(rules).upper
        return _with_margin(max(self.walk(rules, team).bound() for team in (enough, enough + 1)))

    @cached_property
    def walking(self) -> Bounds:
        """Bounds on the fewest walking ghosts that win.

        The hunters' plans may need more ghosts, but only if two junctions are on adjacent tiles.
        """
        if self.analysis.walking.exact:
            return self.analysis.walking
        from pacman_tui.strategy.finite.staircase import settle

        return settle(self.analysis)

    def threshold(self, rules: Rules) -> Bounds:
        """Bounds on the threshold: Pac-Man escapes fewer than ``lower``; ``upper`` catch him."""
        if rules == "flying":
            return self.analysis.flying
        return Bounds(self.walking.lower, self.analysis.walking.upper)

    def bags_bound(self, rules: Rules, ghosts: int) -> int | None:
        """The rounds within which the `bags` hunter catches any Pac-Man; None if too few ghosts."""
        return self._planned(rules, ghosts)[0] if ghosts >= self.threshold(rules).upper else None

    def bags_countdown(self, rules: Rules) -> int:
        """The rounds Pac-Man must survive: a few more than `bags` needs with enough ghosts."""
        return _with_margin(self._planned(rules, 0)[0])

    def bags_plan(self, rules: Rules, ghosts: int) -> Plan:
        """The plan of the `bags` hunter. Too few ghosts get the plan for the fewest that win."""
        return self._planned(rules, ghosts)[1]

    def haven(self, rules: Rules, ghosts: int) -> Haven | None:
        """Pac-Man's way to escape forever at infinite speed, or None if it is proved he has none.

        Raises TooCostly if neither is proved.
        """
        from pacman_tui.strategy.finite.problem import Problem
        from pacman_tui.strategy.haven.haven import find_haven

        if ghosts >= (self.walking if rules == "walking" else self.threshold(rules)).upper:
            return None
        if self.analysis.threshold(rules).lower <= ghosts < self.threshold(rules).lower:
            return self._solved_haven(Problem(self.board, ghosts, math.inf))
        if (rules, ghosts) not in self._havens:
            try:
                self._havens[rules, ghosts] = find_haven(self.analysis, rules, ghosts)
            except TooCostly as error:
                self._havens[rules, ghosts] = str(error)
        haven = self._havens[rules, ghosts]
        if isinstance(haven, str):
            raise TooCostly(haven)
        return haven

    def escapes(self, settings: Settings) -> bool:
        """Whether it is proved that Pac-Man, from a start of his choice, escapes forever.

        It does no search, so at low speeds it knows only what `escape` has found.
        """
        if settings.ghosts >= self.threshold(settings.rules).lower:
            return False
        slowest = self._slowest.get(settings.ghosts)
        top = self.analysis.junctions.longest_run
        return settings.speed >= (min(slowest.speed, top) if slowest else top)

    def escape(self, settings: Settings) -> Haven | None:
        """Pac-Man's way to escape forever at the game's own speed, if one is known."""
        ghosts = settings.ghosts
        with suppress(TooCostly):
            if settings.speed >= self.analysis.junctions.longest_run:
                return self.haven(settings.rules, ghosts)
            if ghosts not in self._slowest and ghosts < self.walking.lower:
                from pacman_tui.strategy.finite.staircase import slowest_escape

                self._slowest[ghosts] = slowest_escape(self.board, ghosts)
            if (slowest := self._slowest.get(ghosts)) and self.escapes(settings):
                return self._solved_haven(slowest)
        return None

    def _solved_haven(self, problem: Problem) -> Haven:
        from pacman_tui.strategy.finite.solving import solve_haven

        if problem not in self._solved:
            self._solved[problem] = solve_haven(problem)
        return self._solved[problem]

    def _planned(self, rules: Rules, ghosts: int) -> tuple[int, Plan]:
        enough = self.threshold(rules).upper
        ghosts = min(max(ghosts, enough), enough + _MOST_SPARES)
        if (rules, ghosts) not in self._plans:
            team = Team(rules, ghosts, max(ghosts - 1, self.analysis.treewidth.upper))
            fewest = None if ghosts == enough else self._planned(rules, enough)
            if fewest is None:
                order = self.analysis.walking_order if rules == "walking" else self.analysis.order
                placements = [tile for tile in order[::-1] if tile in self.links]
            else:
                placements = fewest[1].placement_order
            start = Formation(self.board.ghost_starts(ghosts), {})

            def timer(plan: Plan) -> dict[int, int] | None:
                timetable = play_out(self.distance_cache, plan, 0, start)
                return timetable.left if timetable else None

            optimizer = PlanOptimizer(self.links, team, placements, timer)
            optimizer.tune(self.board)
            best = optimizer.bound, optimizer.plan
            self._plans[rules, ghosts] = fewest if fewest and fewest[0] < best[0] else best
        return self._plans[rules, ghosts]


def _with_margin(bound: int) -> int:
    return bound + max(bound // 10, 2)
