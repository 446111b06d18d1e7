"""The settings of a game, fixed before it starts, and the parsing of Pac-Man's speed.

`tree` is the default strategy for the ghosts: they surround Pac-Man and close in on him.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pacman_tui.errors import InputError

Rules = Literal["walking", "flying"]
Goal = Literal["clear", "survive"]

SPEED = 2.25
"""Pac-Man's default speed against `tree`, in steps for each step of the ghosts."""
LIVES = 3
"""Pac-Man's lives when the goal is "clear" (eat every dot). With the goal "survive" he has one."""
FRIGHT = 5
"""The seconds for which an energizer frightens the ghosts of `tree` on the first level."""

MOST_GHOSTS = 999
_SLOWEST, _FASTEST = 0.01, 1_000_000
_FINEST = 10_000


def parse_speed(text: str) -> float:
    """Read a speed such as ``3``, ``1.5``, ``4/3`` or ``inf``."""
    top, slash, bottom = text.partition("/")
    try:
        speed = float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        speed = math.nan
    if not (_SLOWEST <= speed <= _FASTEST or speed == math.inf):
        raise InputError(
            f"a speed is a number from {_SLOWEST} to {_FASTEST:,}, or inf, not {text!r}"
        )
    return int(speed) if speed.is_integer() else speed


def format_speed(speed: float) -> str:
    """The speed as text that `parse_speed` reads back: a decimal if exact, or else a fraction."""
    if speed == math.inf:
        return "inf"
    exact = exact_speed(speed)
    decimal = f"{speed:.4f}".rstrip("0").rstrip(".")
    return decimal if Fraction(decimal) == exact else str(exact)


def exact_speed(speed: float) -> Fraction:
    """A finite speed as a fraction, so that remainders add up without rounding.

    A nearly whole speed is never made whole: at just below 1, a single ghost catches Pac-Man.
    """
    exact = Fraction(speed).limit_denominator(_FINEST)
    if exact.denominator > 1 or exact == speed:
        return exact
    return exact + Fraction(1 if speed > exact else -1, _FINEST)


@dataclass(frozen=True)
class Settings:
    """The number of ghosts, how they move, Pac-Man's speed and his goal, for one game."""

    ghosts: int
    rules: Rules = "walking"
    speed: float = math.inf
    """Pac-Man's steps for each step of the ghosts."""
    goal: Goal = "survive"
    """``clear`` is to eat all the food. ``survive`` is to last, with no energizers or fruit."""
    rounds: int | None = None
    """The countdown: Pac-Man has survived once this many rounds have passed."""
    lives: int = 1
    level: int = 1
    score: int = 0
    """Points brought along from earlier levels."""
    fright: int | None = None
    """Seconds for which an energizer frightens, if not the arcade's for the level."""
    net_rules: bool = False
    """Whether the extra rules against `tree` apply: ghosts start apart, and escapes are counted."""
    slips: int = 0
    """How often Pac-Man must escape from surrounding ghosts to clear the board.

    If above 0, the energizers cannot be eaten until escapes unlock them.
    """

    def __post_init__(self) -> None:
        if not 1 <= self.ghosts <= MOST_GHOSTS:
            raise InputError(f"a game needs 1 to {MOST_GHOSTS} ghosts, not {self.ghosts}")
        if self.rules not in ("walking", "flying"):
            raise InputError(f"the rules are walking or flying, not {self.rules!r}")
        if self.goal not in ("clear", "survive"):
            raise InputError(f"the goal is clear or survive, not {self.goal!r}")
        if not self.speed >= _SLOWEST:
            raise InputError(f"the speed must be at least {_SLOWEST}, not {self.speed}")
        if self.rules == "flying" and self.speed != math.inf:
            raise InputError("against flying ghosts Pac-Man runs any distance: the speed is inf")
        self._check_counts()

    def _check_counts(self) -> None:
        if self.rounds is not None and self.rounds < 1:
            raise InputError(f"a game needs at least one round, not {self.rounds}")
        if self.fright is not None and self.fright < 0:
            raise InputError(f"a fright cannot last {self.fright} seconds")
        if self.slips < 0 or (self.slips and not (self.net_rules and self.goal == "clear")):
            raise InputError(f"this game cannot ask for {self.slips} slips")
        if self.lives < 1 or self.level < 1:
            raise InputError("lives and levels count from 1")
