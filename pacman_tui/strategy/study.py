"""What is known about a board: its analysis, the ghosts' plans and Pac-Man's havens."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from pacman_tui.errors import TooCostly
from pacman_tui.game.settings import Rules
from pacman_tui.maze.analysis import Analysis, analyze
from pacman_tui.maze.board import Board
from pacman_tui.strategy.intent import BagTree
from pacman_tui.strategy.net.distances import DistanceCache
from pacman_tui.strategy.net.optimizer import PlanOptimizer
from pacman_tui.strategy.net.plan import CorridorGraph, Plan, Team, link
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.strategy.haven.haven import Haven

_SOLVER_WORK = 3_000_000
_MOST_SPARES = 8
"""Ghosts beyond the threshold that a plan can use. Any others chase."""


class Study:
    """Each part is worked out when first asked for, and kept, through pickling too.

    Without an ``analysis`` the solver gets a fixed amount of work, some seconds' worth, so the
    results do not depend on the machine.
    """

    def __init__(self, board: Board, analysis: Analysis | None = None) -> None:
        self.board = board
        self.distance_cache = DistanceCache(board)
        self._analysis = analysis
        self._plans: dict[tuple[Rules, int], tuple[int, Plan]] = {}
        self._havens: dict[tuple[Rules, int], Haven | str] = {}

    @property
    def analysis(self) -> Analysis:
        if self._analysis is None:
            self._analysis = analyze(self.board, work=_SOLVER_WORK)
        return self._analysis

    @cached_property
    def links(self) -> CorridorGraph:
        return link(self.analysis.junctions.corridors)

    def threshold(self, rules: Rules) -> Bounds:
        return self.analysis.threshold(rules)

    def bound(self, rules: Rules, ghosts: int) -> int | None:
        """The rounds within which `bags` catches any Pac-Man, or None if it promises nothing."""
        return self._planned(rules, ghosts)[0] if ghosts >= self.threshold(rules).upper else None

    def countdown(self, rules: Rules) -> int:
        """A few more rounds than the threshold's team needs."""
        bound, _ = self._planned(rules, 0)
        return bound + max(bound // 10, 2)

    def plan(self, rules: Rules, ghosts: int) -> Plan:
        """The quickest plan found for this many ghosts; the threshold's, if they are too few."""
        return self._planned(rules, ghosts)[1]

    def tree(self, rules: Rules, ghosts: int) -> BagTree:
        return self.plan(rules, ghosts).outline[0]

    def haven(self, rules: Rules, ghosts: int) -> Haven | None:
        """Pac-Man's way to escape forever at infinite speed, or None if it is proved he has none.

        Raises TooCostly if neither is proved.
        """
        from pacman_tui.strategy.haven.haven import find_haven

        if ghosts >= self.threshold(rules).upper:
            return None
        if (rules, ghosts) not in self._havens:
            try:
                self._havens[rules, ghosts] = find_haven(self.analysis, rules, ghosts)
            except TooCostly as error:
                self._havens[rules, ghosts] = str(error)
        haven = self._havens[rules, ghosts]
        if isinstance(haven, str):
            raise TooCostly(haven)
        return haven

    def prepare(self, rules: Rules, ghosts: int) -> None:
        """Work out now all that a game against `bags` will ask for."""
        self.countdown(rules)
        self.tree(rules, ghosts)

    def _planned(self, rules: Rules, ghosts: int) -> tuple[int, Plan]:
        enough = self.threshold(rules).upper
        ghosts = min(max(ghosts, enough), enough + _MOST_SPARES)
        if (rules, ghosts) not in self._plans:
            team = Team(rules, ghosts, max(ghosts - 1, self.analysis.treewidth.upper))
            if ghosts == enough:
                order = self.analysis.walking_order if rules == "walking" else self.analysis.order
                optimizer = PlanOptimizer(
                    self.distance_cache,
                    self.links,
                    team,
                    [t for t in order[::-1] if t in self.links],
                )
                optimizer.tune()
                self._plans[rules, ghosts] = optimizer.bound, optimizer.plan
            else:
                fewest = self._planned(rules, enough)
                optimizer = PlanOptimizer(
                    self.distance_cache, self.links, team, fewest[1].placement_order
                )
                optimizer.tune()
                self._plans[rules, ghosts] = min(
                    (optimizer.bound, optimizer.plan), fewest, key=lambda p: p[0]
                )
        return self._plans[rules, ghosts]
