"""The ghosts needed at each speed, as far as it can be proved.

A team that wins at one whole speed wins at every lower one, and so does any larger team. The steps
are found by walking along them: faster while the team wins, and one ghost more when it loses. Where
a team is too large to solve, a certificate or a ghost that stands guard may still prove a win, and
a coarse game an escape. The top step needs no search: at a speed that no run exceeds, the game is
the one at infinite speed.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pacman_tui.errors import TooCostly
from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.strategy.finite.certificate import check_shipped
from pacman_tui.strategy.finite.coarse import CoarseProblem, coarsenings
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import QUICK_SECONDS, ghosts_win, saved_escape
from pacman_tui.treewidth.bounds import Bounds

_FEWEST_SPEEDS = 4
_POSTS = 4
_SETTLING_SECONDS = 1


@dataclass
class Staircase:
    board: Board
    threshold: Bounds
    """The walking threshold."""
    wins: dict[int, float] = field(default_factory=dict)
    """For a number of ghosts, the highest speed at which they are proved to win."""
    losses: dict[int, float] = field(default_factory=dict)
    """And the lowest at which they are proved to lose."""
    posts: dict[int, Tile] = field(default_factory=dict)
    """Where a guard stands, if that is how the win was proved."""
    certified: set[int] = field(default_factory=set)
    """The teams whose win a certificate proves."""
    obstacle: str = ""
    """Why a bound was left open."""

    def __post_init__(self) -> None:
        self.top = JunctionGraph.of(self.board).longest_run
        """A speed that is as good as ``inf``."""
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
        """Every whole speed up to the last known step, and ``inf``."""
        steps = [*self.losses.values(), *(speed + 1 for speed in self.wins.values())]
        last = max([_FEWEST_SPEEDS, *(int(speed) for speed in steps if speed != math.inf)])
        return [*range(1, last + 1), math.inf]


def climb(stairs: Staircase, limits: Limits) -> None:
    """Solve the cases that the limits allow, fewest ghosts first. It is true at every moment."""
    speed = 1
    for ghosts in range(1, stairs.threshold.upper):
        try:
            _find_step(stairs, ghosts, speed, limits)
        except TooCostly as error:
            stairs.obstacle = str(error)
            teams = range(ghosts, stairs.threshold.upper)
            for team in teams:
                _find_certified_step(stairs, team, speed)
            if ghosts not in stairs.certified:
                with suppress(TooCostly):
                    _find_guarded_step(stairs, ghosts, speed, limits)
            for team in teams:
                with suppress(TooCostly):
                    _find_coarse_step(stairs, team, speed, limits)
            break
        if ghosts not in stairs.losses:
            break
        speed = int(stairs.losses[ghosts])


def settle(analysis: Analysis) -> Bounds:
    """The walking threshold. Where touching junctions leave it open, cheap searches narrow it."""
    lower, upper = analysis.walking.lower, analysis.walking.upper
    while analysis.settled and lower < upper:
        problem = Problem(analysis.board, lower, math.inf)
        if problem.seconds() > _SETTLING_SECONDS:
            break
        lower, upper = (lower, lower) if ghosts_win(problem, Limits()) else (lower + 1, upper)
    return Bounds(lower, upper)


def slowest_escape(board: Board, ghosts: int) -> Problem | None:
    """The slowest escape from this many that quick searches find, or that `solve` has saved."""
    if Problem(board, ghosts, 1).seconds() > QUICK_SECONDS:
        return saved_escape(board, ghosts)
    stairs = Staircase(board, Bounds(1, ghosts + 1))
    _find_step(stairs, ghosts, 1, Limits())
    return Problem(board, ghosts, stairs.losses[ghosts]) if stairs.losses else None


def guard_posts(board: Board) -> list[Tile]:
    """The few junctions where a guard is likely to do most: many ways out, and near the middle."""
    around = board.neighbours
    most = max(map(len, around.values()))
    middle_x, middle_y = (board.width - 1) / 2, (board.height - 1) / 2

    def rank(tile: Tile) -> tuple[float, tuple[int, int]]:
        return abs(tile[0] - middle_x) + abs(tile[1] - middle_y), reading_order(tile)

    return sorted((tile for tile in around if len(around[tile]) == most), key=rank)[:_POSTS]


def _find_step(stairs: Staircase, ghosts: int, start: int, limits: Limits) -> None:
    def wins(speed: float) -> bool:
        won = ghosts_win(Problem(stairs.board, ghosts, speed), limits)
        if won:
            stairs.wins[ghosts] = speed
        else:
            stairs.lose(ghosts, speed)
        return won

    _gallop(wins, start, stairs.top)


def _find_certified_step(stairs: Staircase, ghosts: int, start: int) -> None:
    for speed in range(int(stairs.wins.get(ghosts, start - 1)) + 1, stairs.top):
        if not check_shipped(stairs.board, ghosts, speed):
            break
        stairs.wins[ghosts] = speed
        stairs.certified.add(ghosts)


def _find_coarse_step(stairs: Staircase, ghosts: int, start: int, limits: Limits) -> None:
    if saved := saved_escape(stairs.board, ghosts):
        stairs.lose(ghosts, saved.speed)
    for coarse in coarsenings(Problem(stairs.board, ghosts, start)):

        def wins(speed: float, coarse: CoarseProblem = coarse) -> bool:
            if speed >= stairs.losses.get(ghosts, math.inf):
                return False
            if not (won := ghosts_win(replace(coarse, speed=speed), limits)):
                stairs.lose(ghosts, speed)
            return won

        _gallop(wins, max(start, coarse.least_speed), stairs.top)


def _find_guarded_step(stairs: Staircase, ghosts: int, start: int, limits: Limits) -> None:
    for post in guard_posts(stairs.board) if ghosts > 1 else ():

        def wins(speed: float, post: Tile = post) -> bool:
            if ghosts in stairs.losses and speed >= stairs.losses[ghosts]:
                return False
            if won := ghosts_win(Problem(stairs.board, ghosts - 1, speed, post), limits):
                stairs.wins[ghosts], stairs.posts[ghosts] = speed, post
            return won

        if (best := stairs.wins.get(ghosts, start - 1)) != math.inf:
            _gallop(wins, int(best) + 1, stairs.top)


def _gallop(wins: Callable[[float], bool], start: int, endless: int) -> None:
    """Ask about speeds from ``start`` up, in ever longer strides, then halve in on the first loss.

    Each answer is tighter than the last of its kind. A speed of ``endless`` is as good as ``inf``.
    """
    won, stride = start - 1, 1
    while (lost := min(won + stride, endless)) and wins(math.inf if lost == endless else lost):
        if lost == endless:
            return
        won, stride = lost, stride * 2 if lost > start else 1
    while lost - won > 1:
        middle = (won + lost) // 2
        won, lost = (middle, lost) if wins(middle) else (won, middle)
