"""Who wins at a finite speed. The *staircase* is the number of ghosts needed at each speed.

A team that wins at one whole speed wins at every lower one, and so does any larger team. The steps
are found by walking along them: faster while the team wins, and one ghost more when it loses. Where
a team is too large to solve, a stored proof (*certificate*) or a ghost that stands guard may still
prove a win, and a *coarse* game, smaller and kinder to the ghosts, an escape. The top step needs no
search: at a speed that no run exceeds, the game is the one at infinite speed.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from pacman_tui.errors import TooCostly
from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.plural import count
from pacman_tui.strategy.finite.certificate import check_shipped
from pacman_tui.strategy.finite.problem import CoarseProblem, Limits, Problem, coarsenings
from pacman_tui.strategy.finite.solving import (
    QUICK_SECONDS,
    ghosts_win,
    known_table,
    saved_escape,
    solve_table,
)
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase

_FEWEST_SPEEDS = 4
_POSTS = 4
_SETTLING_SECONDS = 1


@dataclass
class Staircase:
    """What is proved so far about the number of ghosts needed at each whole speed."""

    board: Board
    threshold: Bounds
    """The walking ghosts needed at infinite speed."""
    wins: dict[int, float] = field(default_factory=dict)
    """For a number of ghosts, the highest speed at which they are proved to win."""
    losses: dict[int, float] = field(default_factory=dict)
    """For a number of ghosts, the lowest speed at which they are proved to lose."""
    indirect_proofs: dict[int, str] = field(default_factory=dict)
    """How a team's win was proved, in words, if the team was too large to search."""

    def __post_init__(self) -> None:
        self.top = JunctionGraph.of(self.board).longest_run
        """A speed at which Pac-Man can make any run in one round, and so as good as ``inf``."""
        if self.threshold.lower > 1:
            self.lose(self.threshold.lower - 1, self.top)

    def lose(self, ghosts: int, speed: float) -> None:
        self.losses[ghosts] = min(speed, self.losses.get(ghosts, self.top))

    def needed(self, speed: float) -> Bounds:
        """The fewest ghosts that win at a whole speed, or at ``inf``."""
        lost = [ghosts + 1 for ghosts, slowest in self.losses.items() if speed >= slowest]
        won = [ghosts for ghosts, fastest in self.wins.items() if speed <= fastest]
        return Bounds(max([1, *lost]), min([self.threshold.upper, *won]))

    @property
    def speeds(self) -> list[float]:
        """Each whole speed up to the last known change in the ghosts needed, and ``inf``."""
        steps = [*self.losses.values(), *(speed + 1 for speed in self.wins.values())]
        last = max([_FEWEST_SPEEDS, *(int(speed) for speed in steps if speed != math.inf)])
        return [*range(1, last + 1), math.inf]

    def obstacle(self, limits: Limits) -> str:
        """A sentence on why the lowest unsolved speed was not solved. Empty if all are solved."""
        for speed in self.speeds:
            if not (needed := self.needed(speed)).exact:
                problem = Problem(self.board, needed.lower, speed)
                try:
                    limits.admit(problem, table=False)
                except TooCostly as error:
                    return f"{error}."
                return f"{problem} did not fit the limits of time and memory."
        return ""


def climb(stairs: Staircase, limits: Limits) -> None:
    """Fill in the staircase as far as the limits allow. If stopped, what it holds is still true."""
    speed = 1
    for ghosts in range(1, stairs.threshold.upper):
        try:
            _find_step(stairs, Problem(stairs.board, ghosts, speed), limits)
        except TooCostly:
            _climb_indirectly(stairs, ghosts, speed, limits)
            break
        if ghosts not in stairs.losses:
            break
        speed = int(stairs.losses[ghosts])


def settle(analysis: Analysis) -> Bounds:
    """Bounds on the ghosts needed at infinite speed: from the analysis and a brief search."""
    lower, upper = analysis.walking.lower, analysis.walking.upper
    while analysis.settled and lower < upper:
        problem = Problem(analysis.board, lower, math.inf)
        if problem.seconds() > _SETTLING_SECONDS:
            break
        lower, upper = (lower, lower) if ghosts_win(problem, Limits()) else (lower + 1, upper)
    return Bounds(lower, upper)


def slowest_escape(board: Board, ghosts: int) -> Problem | None:
    """The lowest-speed problem in which Pac-Man is known, or quickly found, to escape, or None."""
    if Problem(board, ghosts, 1).seconds() > QUICK_SECONDS:
        return saved_escape(board, ghosts)
    stairs = Staircase(board, Bounds(1, ghosts + 1))
    _find_step(stairs, Problem(board, ghosts, 1), Limits())
    return Problem(board, ghosts, stairs.losses[ghosts]) if stairs.losses else None


def guard_posts(board: Board) -> list[Tile]:
    """A few good junctions for a ghost that never moves: with most exits, and near the middle."""
    around = board.neighbours
    most = max(map(len, around.values()))
    middle_x, middle_y = (board.width - 1) / 2, (board.height - 1) / 2

    def rank(tile: Tile) -> tuple[float, tuple[int, int]]:
        return abs(tile[0] - middle_x) + abs(tile[1] - middle_y), reading_order(tile)

    return sorted((tile for tile in around if len(around[tile]) == most), key=rank)[:_POSTS]


def _find_step(stairs: Staircase, problem: Problem, limits: Limits) -> None:
    """Solve a problem at its speed and at higher ones, and record in ``stairs`` what is proved.

    The ghosts' win in a coarse game proves nothing, and nor does their loss with one standing
    guard.
    """
    ghosts = problem.ghosts + bool(problem.post)

    def wins(speed: float) -> bool:
        if ghosts in stairs.losses and speed >= stairs.losses[ghosts]:
            return False
        won = ghosts_win(replace(problem, speed=speed), limits)
        if won and not isinstance(problem, CoarseProblem):
            stairs.wins[ghosts] = speed
            if problem.post:
                stairs.indirect_proofs[ghosts] = f"with one standing guard on {list(problem.post)}"
        elif not won and not problem.post:
            stairs.lose(ghosts, speed)
        return won

    _gallop(wins, int(problem.speed), stairs.top)


def _climb_indirectly(stairs: Staircase, ghosts: int, start: int, limits: Limits) -> None:
    """Fill in ``stairs`` for teams too large to solve, by certificates, guards and coarse games."""
    board, teams = stairs.board, range(ghosts, stairs.threshold.upper)
    for team in teams:
        speed = stairs.wins.get(team, start - 1) + 1
        while speed < stairs.top and check_shipped(board, team, speed):
            stairs.wins[team], stairs.indirect_proofs[team] = speed, "by a checked certificate"
            speed += 1
    posts = guard_posts(board) if ghosts > 1 and ghosts not in stairs.indirect_proofs else []
    with suppress(TooCostly):
        for post in posts:
            if (best := stairs.wins.get(ghosts, start - 1)) != math.inf:
                _find_step(stairs, Problem(board, ghosts - 1, best + 1, post), limits)
    for team in teams:
        if saved := saved_escape(board, team):
            stairs.lose(team, saved.speed)
        with suppress(TooCostly):
            for coarse in coarsenings(Problem(board, team, start)):
                _find_step(stairs, replace(coarse, speed=max(start, coarse.least_speed)), limits)


def _gallop(wins: Callable[[float], bool], start: int, endless: int) -> None:
    """Call ``wins`` on speeds from ``start`` up, doubling then bisecting, to find its last True.

    ``wins`` records its own answers. A speed of ``endless`` is as good as ``inf``.
    """
    won, stride = start - 1, 1
    while (lost := min(won + stride, endless)) and wins(math.inf if lost == endless else lost):
        if lost == endless:
            return
        won, stride = lost, stride * 2 if lost > start else 1
    while lost - won > 1:
        middle = (won + lost) // 2
        won, lost = (middle, lost) if wins(middle) else (won, middle)


@dataclass(frozen=True)
class Verdict:
    winner: Literal["ghosts", "pacman", "unknown"]
    reason: str
    table: Tablebase | None = None


def decide(problem: Problem, limits: Limits, find_threshold: Callable[[], Bounds]) -> Verdict:
    """Decide who wins a problem, trying the quickest kinds of proof first.

    The table of every position is used only if it is cached or quick to build.
    """
    if problem.has_exact_speed and (known_table(problem) or problem.seconds() <= QUICK_SECONDS):
        with suppress(TooCostly):
            return by_table(problem, limits)
    if verdict := _by_theory(problem, find_threshold):
        return verdict
    problem.check_speed()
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
    reason = f"a certificate of {count(moves, 'move')}, which has just been checked."
    return Verdict("ghosts", reason)


def by_table(problem: Problem, limits: Limits) -> Verdict:
    """Who wins, by the table of every position, which is built if need be. Raises TooCostly."""
    table = solve_table(problem, limits)
    reason = f"exhaustive search of the ghosts' {problem.placements:,} placements."
    return Verdict(_name(table.ghosts_win), reason, table)


def _by_theory(problem: Problem, find_threshold: Callable[[], Bounds]) -> Verdict | None:
    if problem.speed < 1:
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
    """Prove that Pac-Man escapes, by a cached escape at no higher a speed or by a coarse game."""
    saved = saved_escape(problem.board, problem.ghosts)
    coarse = (game for game in coarsenings(problem) if game.speed >= game.least_speed)
    for other in [saved] if saved and saved.speed <= problem.speed else coarse:
        with suppress(TooCostly):
            if not ghosts_win(other, limits):
                why = ", a game that favours them" if isinstance(other, CoarseProblem) else ""
                return Verdict("pacman", f"a search shows that he escapes {other}{why}.")
    return None


def _by_comparison(problem: Problem, others: Iterable[Problem], limits: Limits) -> Verdict | None:
    """Decide a problem from ``others``, if the ghosts win a harder one or lose an easier one."""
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
