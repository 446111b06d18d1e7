"""The ghosts needed at each speed, as far as it can be proved.

A team that wins at one whole speed wins at every lower one, and so does any larger team. The steps
are found by walking along them: faster while the team wins, and one ghost more when it loses. Where
a team is too large to solve, one ghost can stand guard on a junction and leave a smaller case. A
win that way is a win; a loss that way proves nothing.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from pacman_tui.errors import TooCostly
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import ghosts_win
from pacman_tui.treewidth.bounds import Bounds

_FEWEST_SPEEDS = 4
_POSTS = 4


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
    obstacle: str = ""
    """Why a bound was left open."""

    def needed(self, speed: float) -> Bounds:
        """The fewest ghosts that win at a whole speed, or at ``inf``."""
        lost = [ghosts + 1 for ghosts, slowest in self.losses.items() if speed >= slowest]
        won = [ghosts for ghosts, fastest in self.wins.items() if speed <= fastest]
        least = self.threshold.lower if speed >= len(self.board.tiles) else 1
        return Bounds(max([least, *lost]), min([self.threshold.upper, *won]))

    @property
    def speeds(self) -> list[float]:
        """Every whole speed up to the last known step, and ``inf``."""
        steps = [*self.losses.values(), *(speed + 1 for speed in self.wins.values())]
        last = max([_FEWEST_SPEEDS, *(int(speed) for speed in steps if speed != math.inf)])
        return [*range(1, last + 1), math.inf]


def climb(stairs: Staircase, effort: Limits) -> None:
    """Solve the cases that the effort allows, fewest ghosts first. It is true at every moment."""
    speed = 1
    for ghosts in range(1, stairs.threshold.upper):
        try:
            _find_step(stairs, ghosts, speed, effort)
        except TooCostly as error:
            stairs.obstacle = str(error)
            with suppress(TooCostly):
                _find_guarded_step(stairs, ghosts, speed, effort)
            break
        if ghosts not in stairs.losses:
            break
        speed = int(stairs.losses[ghosts])


def guard_posts(board: Board) -> list[Tile]:
    """The few junctions where a guard is likely to do most: many ways out, and near the middle."""
    around = board.neighbours
    most = max(map(len, around.values()))
    middle_x, middle_y = (board.width - 1) / 2, (board.height - 1) / 2

    def rank(tile: Tile) -> tuple[float, tuple[int, int]]:
        return abs(tile[0] - middle_x) + abs(tile[1] - middle_y), reading_order(tile)

    return sorted((tile for tile in around if len(around[tile]) == most), key=rank)[:_POSTS]


def _find_step(stairs: Staircase, ghosts: int, start: int, effort: Limits) -> None:
    def wins(speed: float) -> bool:
        won = ghosts_win(Problem(stairs.board, ghosts, speed), effort)
        if won:
            stairs.wins[ghosts] = speed
        else:
            stairs.losses[ghosts] = min(speed, len(stairs.board.tiles))
        return won

    _gallop(wins, start, len(stairs.board.tiles))


def _find_guarded_step(stairs: Staircase, ghosts: int, start: int, effort: Limits) -> None:
    for post in guard_posts(stairs.board) if ghosts > 1 else ():

        def wins(speed: float, post: Tile = post) -> bool:
            if ghosts in stairs.losses and speed >= stairs.losses[ghosts]:
                return False
            if won := ghosts_win(Problem(stairs.board, ghosts - 1, speed, post), effort):
                stairs.wins[ghosts], stairs.posts[ghosts] = speed, post
            return won

        if (best := stairs.wins.get(ghosts, start - 1)) != math.inf:
            _gallop(wins, int(best) + 1, len(stairs.board.tiles))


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
