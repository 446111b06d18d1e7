"""Points and timings, taken from the arcade game. A *round* is one step of the ghosts."""

import math
from fractions import Fraction

from pacman_tui.game.settings import Settings, exact_speed

TILES_PER_SECOND = 8
"""Pac-Man's pace. The rules have no clock, so this turns the arcade's seconds into rounds."""

DOT = 10
ENERGIZER = 50
EXTRA_LIFE_AT = 10_000
FRUIT_SECONDS = 10

_FRIGHT_SECONDS = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0)
_FRUIT_POINTS = (100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000)
_DASH_PACE = 3
_FASTEST_LEVEL = 5


def round_seconds(speed: float, level: int = 1) -> float:
    """How long a round lasts in real time. As in the arcade, level 5 is a quarter quicker."""
    return max(speed, 1) / (TILES_PER_SECOND * (1 + (min(level, _FASTEST_LEVEL) - 1) / 16))


def rounds_in(seconds: float, speed: float) -> int:
    """How many rounds pass in ``seconds``, at ``speed`` steps a round. Infinity counts as 3."""
    pace = exact_speed(_DASH_PACE if speed == math.inf else speed)
    return math.ceil(Fraction(seconds) * TILES_PER_SECOND / pace)


def fright_seconds(settings: Settings) -> int:
    if settings.fright is not None:
        return settings.fright
    return _FRIGHT_SECONDS[min(settings.level, len(_FRIGHT_SECONDS)) - 1]


def fruit_points(level: int) -> int:
    return _FRUIT_POINTS[min(level, len(_FRUIT_POINTS)) - 1]


def ghost_points(eaten_before: int) -> int:
    """The points for eating a ghost: 200, 400, 800, then 1,600 for each more on one energizer."""
    return 200 << min(eaten_before, 3)


def brings_fruit(eaten: int, total: int) -> bool:
    """Whether fruit appears after ``eaten`` of ``total`` dots.

    The arcade game brings it after 70 and 170 of its 244 dots, and other boards in proportion.
    """
    return eaten in (total * 70 // 244, total * 170 // 244)
