"""Who wins with so many ghosts at such a speed, by the cheapest proof that can be had."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pacman_tui.errors import TooCostly
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.plural import count
from pacman_tui.strategy.finite.certificate import check_shipped
from pacman_tui.strategy.finite.coarse import CoarseProblem, coarsenings
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import (
    QUICK_SECONDS,
    ghosts_win,
    known_table,
    saved_escape,
    solve_table,
)
from pacman_tui.strategy.finite.staircase import guard_posts
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase


@dataclass(frozen=True)
class Verdict:
    winner: Literal["ghosts", "pacman", "unknown"]
    reason: str
    table: Tablebase | None = None


def decide(problem: Problem, limits: Limits, find_threshold: Callable[[], Bounds]) -> Verdict:
    """Pac-Man chooses his start. A case gets its table only if that is quick."""
    if known_table(problem) or problem.seconds() <= QUICK_SECONDS:
        with suppress(TooCostly):
            return by_table(problem, limits)
    if verdict := _by_theory(problem, find_threshold):
        return verdict
    if moves := check_shipped(problem.board, problem.ghosts, problem.speed):
        return by_certificate(moves)
    smaller = [Problem(problem.board, ghosts, problem.speed) for ghosts in range(1, problem.ghosts)]
    if verdict := _by_escape(problem, limits) or _by_comparison(problem, smaller, limits):
        return verdict
    try:
        wins = ghosts_win(problem, limits)
    except TooCostly as error:
        return _by_comparison(problem, _related(problem), limits) or Verdict("unknown", f"{error}.")
    found = "one that leaves him no safe tile" if wins else "a safe tile for him in each"
    return Verdict(
        _name(wins), f"a search of the ghosts' {problem.placements:,} placements finds {found}."
    )


def by_certificate(moves: int) -> Verdict:
    return Verdict(
        "ghosts", f"a certificate of {count(moves, 'move')}, which has just been checked."
    )


def by_table(problem: Problem, limits: Limits) -> Verdict:
    """Raises TooCostly."""
    table = solve_table(problem, limits)
    reason = f"exhaustive search of the ghosts' {problem.placements:,} placements."
    return Verdict(_name(table.ghosts_win), reason, table)


def _by_theory(problem: Problem, find_threshold: Callable[[], Bounds]) -> Verdict | None:
    if sum(problem.steps) < len(problem.steps):
        return Verdict("ghosts", "one ghost gains on a Pac-Man who is slower than it is.")
    threshold = find_threshold()
    if problem.ghosts >= threshold.upper:
        return Verdict("ghosts", f"the threshold is {threshold}, and that many win at any speed.")
    if (
        problem.ghosts < threshold.lower
        and problem.speed >= JunctionGraph.of(problem.board).longest_run
    ):
        return Verdict("pacman", f"the threshold is {threshold}, and no run is too long for him.")
    return None


def _by_escape(problem: Problem, limits: Limits) -> Verdict | None:
    """An escape that an earlier search found at no higher a speed, or one in a coarse game."""
    saved = saved_escape(problem.board, problem.ghosts)
    coarse = (game for game in coarsenings(problem) if game.speed >= game.least_speed)
    for other in [saved] if saved and saved.speed <= problem.speed else coarse:
        with suppress(TooCostly):
            if not ghosts_win(other, limits):
                why = ", a game that favours them" if isinstance(other, CoarseProblem) else ""
                return Verdict("pacman", f"a search shows that he escapes {other}{why}.")
    return None


def _by_comparison(problem: Problem, others: Iterable[Problem], limits: Limits) -> Verdict | None:
    """A win in a case that is harder for the ghosts, or a loss in one that is easier."""
    for other in others:
        with suppress(TooCostly):
            wins = ghosts_win(other, limits)
            if wins == (other.speed >= problem.speed):
                why = "can catch him" if wins else "cannot catch him"
                return Verdict(_name(wins), f"a search shows that even {other} {why}.")
    return None


def _related(problem: Problem) -> Iterator[Problem]:
    board, ghosts, speed = problem.board, problem.ghosts, problem.speed
    if len(problem.steps) > 1:
        yield from (Problem(board, team, math.ceil(speed)) for team in range(1, ghosts + 1))
        yield Problem(board, ghosts, math.floor(speed))
    if ghosts > 1:
        whole = speed if speed == math.inf else math.ceil(speed)
        yield from (Problem(board, ghosts - 1, whole, post) for post in guard_posts(board))


def _name(wins: bool) -> Literal["ghosts", "pacman"]:
    return "ghosts" if wins else "pacman"
