"""The extra rules of a game against `tree`, the hunter (ghosts' bot) that closes a net.

To clear a board Pac-Man must eat every dot and slip out of a net, which only a short team lets
him do. Energizers begin dark, and a late slip lights one.
The net is the ghosts that fence Pac-Man into his territory; it closes from one bag (set of
junctions) to the next. A short team has too few ghosts, so it leaves a gap: an unguarded exit. A
slip is a run out through the gap. A dark energizer cannot be eaten.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import FRIGHT, Settings
from pacman_tui.maze.board import Tile
from pacman_tui.players.roster import hunter_class

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts

BAGS_CLOSED = 2
"""A slip is late if the net has advanced this many bags and the territory is within `PRICES`."""
PRICES = ((1 / 6, 400), (1 / 3, 300), (1 / 2, 200), (2 / 3, 100))
"""The points for a late slip out of a territory of at most this share of the board."""
PAID_SLIPS = 4
"""Only this many late slips on a board are paid, so that nobody can farm them."""
FIRST_SLIP = 50
"""The points for a board's first slip if it is early. No other early slip pays."""

_LEAD_KEPT = 0.75
"""The share of Pac-Man's lead in speed that is left after each level."""
_HARDEST_LEVEL = 9
_TILES_TRIED = 40


@dataclass(frozen=True)
class Escape:
    """A slip out of a net, through its gap."""

    tile: Tile
    territory: int
    """The number of tiles inside the net when Pac-Man left it."""
    points: int
    late: bool
    """Whether the slip was late (see `BAGS_CLOSED`). If so it lights a dark energizer."""


def settings_against(hunter: str, facts: BoardFacts, settings: Settings) -> Settings:
    """``settings`` plus the extra rules, if the goal is "clear" and the hunter closes nets.

    A short team that never casts a net with a gap, such as one ghost on a ring, could not be beaten
    if clearing took a slip. Against it no slip is asked for, and the energizers begin lit.
    """
    if settings.goal != "clear" or not hunter_class(hunter).walks_tree:
        return settings
    fright = FRIGHT if settings.fright is None else settings.fright
    settings = replace(settings, net_rules=True, fright=fright)
    enough = settings.ghosts >= facts.threshold(settings.rules).upper
    asked = enough or _leaves_a_gap(facts, settings)
    return replace(settings, slips=max(settings.slips, 1) if asked else 0)


def _leaves_a_gap(facts: BoardFacts, settings: Settings) -> bool:
    if settings.speed < 1:  # they run him down, with no net
        return False
    board, walk = facts.board, facts.walk(settings.rules, settings.ghosts)
    ghosts = Engine(board, settings).homes[: walk.size]
    tiles = list(board.neighbours)[:: len(board.tiles) // _TILES_TRIED + 1]
    return any(walk.leaves_a_gap(ghosts, tile) for tile in (board.pacman, *tiles))


def harder(first: Settings, level: int) -> Settings:
    """Level 1's settings ``first``, made harder for ``level``: less speed, briefer energizers."""
    speed, steps = first.speed, min(level, _HARDEST_LEVEL) - 1
    if 1 < speed < math.inf and steps:
        speed = round(1 + (speed - 1) * _LEAD_KEPT**steps, 2)
    return replace(first, level=level, speed=speed, fright=max(FRIGHT - steps, 1))
