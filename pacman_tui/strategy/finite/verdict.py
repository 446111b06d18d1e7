"""Who wins with so many ghosts at such a speed, by the cheapest proof that can be had."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pacman_tui.errors import TooCostly
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import QUICK_SECONDS, ghosts_win, known_table, solve_table
from pacman_tui.strategy.finite.staircase import guard_posts
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase


@dataclass(frozen=True)
class Verdict:
    winner: Literal["ghosts", "pacman", "unknown"]
    reason: str
    table: Tablebase | None = None


def decide(case: Problem, effort: Limits, find_threshold: Callable[[], Bounds]) -> Verdict:
    """Pac-Man chooses his start. A case that must be searched gets its table, if that fits."""
    if known_table(case) or case.seconds() <= QUICK_SECONDS:
        with suppress(TooCostly):
            return by_table(case, effort)
    if verdict := _by_theory(case, find_threshold):
        return verdict
    smaller = [Problem(case.board, ghosts, case.speed) for ghosts in range(1, case.ghosts)]
    if verdict := _by_comparison(case, smaller, effort):
        return verdict
    with suppress(TooCostly):
        return by_table(case, effort)
    try:
        return Verdict(_name(ghosts_win(case, effort)), _searched(case))
    except TooCostly as error:
        return _by_comparison(case, _related(case), effort) or Verdict("unknown", f"{error}.")


def by_table(case: Problem, effort: Limits) -> Verdict:
    """Raises TooCostly."""
    table = solve_table(case, effort)
    return Verdict(_name(table.ghosts_win), _searched(case), table)


def _by_theory(case: Problem, find_threshold: Callable[[], Bounds]) -> Verdict | None:
    if sum(case.steps) < len(case.steps):
        return Verdict("ghosts", "one ghost gains on a Pac-Man who is slower than it is.")
    threshold = find_threshold()
    if case.ghosts >= threshold.upper:
        return Verdict("ghosts", f"the threshold is {threshold}, and that many win at any speed.")
    if case.ghosts < threshold.lower and case.speed >= len(case.board.tiles):
        return Verdict("pacman", f"the threshold is {threshold}, and he can run any distance.")
    return None


def _by_comparison(case: Problem, others: Iterable[Problem], effort: Limits) -> Verdict | None:
    """A win in a case that is harder for the ghosts, or a loss in one that is easier."""
    for other in others:
        with suppress(TooCostly):
            wins = ghosts_win(other, effort)
            if wins == (other.speed >= case.speed):
                why = "can catch him" if wins else "cannot catch him"
                return Verdict(_name(wins), f"exhaustive search shows that even {other} {why}.")
    return None


def _related(case: Problem) -> Iterator[Problem]:
    board, ghosts, speed = case.board, case.ghosts, case.speed
    if len(case.steps) > 1:
        yield from (Problem(board, team, math.ceil(speed)) for team in range(1, ghosts + 1))
        yield Problem(board, ghosts, math.floor(speed))
    if ghosts > 1:
        whole = speed if speed == math.inf else math.ceil(speed)
        yield from (Problem(board, ghosts - 1, whole, post) for post in guard_posts(board))


def _name(wins: bool) -> Literal["ghosts", "pacman"]:
    return "ghosts" if wins else "pacman"


def _searched(case: Problem) -> str:
    return f"exhaustive search of the ghosts' {case.placements:,} placements."
