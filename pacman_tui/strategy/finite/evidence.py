"""What can be proved about a position in a real game, with its dots, energizers and countdown.

Capture is called forced only by the ghosts that are deadly now, before the countdown ends, and with
no energizer, and not the last dot, in Pac-Man's reach on the way. Survival is proved against every
ghost as if it were deadly: a Pac-Man who touches none sends none home, to come back elsewhere.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pacman_tui.errors import TooCostly
from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite.lookahead import Lookahead, OutOfNodes
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import known_table, solve_table
from pacman_tui.strategy.net.executor import PlanExecutor
from pacman_tui.strategy.net.plan import Team
from pacman_tui.strategy.net.pockets import sealed_pocket

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase
    from pacman_tui.strategy.haven.haven import Haven

_TABLE_SECONDS = 2
_MOST_GHOSTS = 8
"""A search follows only the nearest ghosts, and then can prove capture but not survival."""


class Evidence:
    """The states that it is asked about lie between two rounds, unless it says otherwise."""

    def __init__(self, engine: Engine, facts: BoardFacts) -> None:
        self.engine, self._facts = engine, facts
        self._settings = settings = engine.settings
        self._frightens = scoring.fright_seconds(settings) > 0
        self._searches: dict[frozenset[Tile], Lookahead] = {}
        self.nodes = 0
        """What searches may still spend."""

    def rounds_left(self, state: State) -> float:
        return (self._settings.rounds or math.inf) - state.round

    def exits(self, state: State, uneaten: frozenset[Tile]) -> frozenset[Tile]:
        """Tiles of which he must touch one to frighten the ghosts or clear the board.

        One dot stands for all: the furthest, from among ``uneaten`` if any of those is left.
        """
        if self._settings.goal == "survive":
            return frozenset()
        if state.energizers and self._frightens:
            return state.energizers
        food = state.dots | state.energizers
        food = food & uneaten or food
        near = self.engine.board.distances([state.pacman], state.ghosts)
        return frozenset([max(food, key=lambda tile: (near.get(tile, math.inf), tile))])

    def detours_matter(self, state: State) -> bool:
        """Whether, in an announced round, the way that he takes may count as well as its end."""
        if self._settings.goal == "survive":
            return False
        reach = self.engine.reachable(state).keys()
        frightens = self._frightens and not reach.isdisjoint(state.energizers)
        return frightens or reach >= state.dots | state.energizers

    def is_no_better(self, one: State, other: State) -> bool:
        """Whether a proof of capture from the other end of a round holds for this one too."""
        if one.halted or other.halted:
            return False
        dots_count = self._settings.goal == "clear" and not (one.energizers and self._frightens)
        if (one.energizers, one.away) != (other.energizers, other.away):
            return False
        if dots_count and not one.dots >= other.dots:
            return False
        if self._settings.speed == math.inf and not any(one.frightened) and not any(one.away):
            return self.engine.board.path(one.pacman, other.pacman, one.ghosts) is not None
        return one.pacman == other.pacman

    def known_capture(self, state: State, exits: frozenset[Tile]) -> int | None:
        """Rounds within which the table or a net proves capture, with no search."""
        if not all(map(state.is_deadly, range(len(state.ghosts)))):
            return None
        rounds = None
        if self._table and not self.is_safe_forever(state):
            rounds = self._table.rounds(state.ghosts, state.round)[state.pacman]
            if not exits.isdisjoint(self._range(state, rounds)):
                rounds = None
        rounds = rounds or self._netted(state, exits)
        return rounds if rounds is not None and rounds <= self.rounds_left(state) else None

    def is_safe_forever(self, state: State) -> bool:
        if any(state.away):
            return False
        if self._table:
            return self._table.rounds(state.ghosts, state.round)[state.pacman] > self._table.longest
        return self._haven is not None and state.pacman in self._haven.safe_starts(state.ghosts)

    def known_survival(self, state: State) -> int:
        """Rounds that the table proves he can last."""
        if self._table is None or any(state.away):
            return 0
        return self._table.rounds(state.ghosts, state.round)[state.pacman] - 1

    def search_capture(self, state: State, exits: frozenset[Tile], rounds: int) -> bool:
        """Whether a search proves capture within ``rounds``. Raises OutOfNodes."""
        deadly = [tile for ghost, tile in enumerate(state.ghosts) if state.is_deadly(ghost)]
        if len(deadly) > _MOST_GHOSTS:
            near = self.engine.board.distances([state.pacman])
            deadly = sorted(set(deadly), key=near.__getitem__)[:_MOST_GHOSTS]
        return self._is_forced(replace(state, ghosts=tuple(deadly)), exits, rounds)

    def search_survival(self, state: State, rounds: int) -> bool:
        """Whether a search proves that he can last ``rounds``. Raises OutOfNodes."""
        if any(state.away) or len(state.ghosts) > _MOST_GHOSTS:
            return False
        return not self._is_forced(state, frozenset(), rounds)

    def _is_forced(self, state: State, exits: frozenset[Tile], rounds: int) -> bool:
        if self._settings.rules == "flying" or self.nodes <= 0:
            raise OutOfNodes
        if exits not in self._searches:
            self._searches[exits] = Lookahead(self.engine, exits)
        search = self._searches[exits]
        search.nodes = self.nodes
        try:
            return search.is_forced(state, rounds)
        finally:
            self.nodes = search.nodes

    def _range(self, state: State, rounds: int) -> dict[Tile, int]:
        """Every tile that he might touch in that time."""
        speed = self._settings.speed
        steps = None if speed == math.inf else math.ceil(speed * rounds) + 1
        return self.engine.board.distances([state.pacman], limit=steps)

    def _netted(self, state: State, exits: frozenset[Tile]) -> int | None:
        """By the net that `bags` would cast: over the whole board, or over a sealed pocket."""
        facts, rules, ghosts = self._facts, self._settings.rules, self._settings.ghosts
        team = Team(rules, ghosts, ghosts - (rules == "flying"))
        if facts.bags_bound(rules, ghosts) is None:
            plan = sealed_pocket(facts.board, facts.links, team, state.ghosts, state.pacman)
        else:
            plan = facts.bags_plan(rules, ghosts)
        if plan is None:
            return None
        view = View(self.engine, state)
        net = PlanExecutor(facts.distance_cache, plan, view)
        net.advance(view)
        return net.intent.rounds_left if exits.isdisjoint(net.territory) else None

    @cached_property
    def _table(self) -> Tablebase | None:
        problem = Problem(self.engine.board, self._settings.ghosts, self._settings.speed)
        if self._settings.rules == "flying":
            return None
        if problem.seconds() > _TABLE_SECONDS or len(problem.steps) > 4:
            return known_table(problem)
        try:
            return solve_table(problem, Limits())
        except TooCostly:
            return None

    @cached_property
    def _haven(self) -> Haven | None:
        if self._settings.speed != math.inf:
            return None
        try:
            return self._facts.haven(self._settings.rules, self._settings.ghosts)
        except TooCostly:
            return None
