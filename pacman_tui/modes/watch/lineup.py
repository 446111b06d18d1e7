"""Who plays, and how fast, where the request leaves it open."""

import math
from dataclasses import dataclass

from pacman_tui.game.settings import Settings
from pacman_tui.modes.request import Request, default_speed
from pacman_tui.treewidth.bounds import Bounds

_LIVES = 3


@dataclass(frozen=True)
class Lineup:
    settings: Settings
    hunter: str
    pacman: str
    caveat: str = ""
    """Why Pac-Man is not the one who was wanted."""


def fixed_speed(request: Request) -> float | None:
    """The speed, unless it depends on how the team compares with the threshold."""
    if request.speed is not None:
        return request.speed
    if request.rules == "flying":
        return math.inf
    if request.hunter == "optimal" or request.pacman not in (None, "perfect"):
        return default_speed(request.hunter)
    if request.pacman == "perfect":
        return math.inf
    return default_speed(request.hunter) if request.hunter == "arcade" else None


def line_up(request: Request, ghosts: int, threshold: Bounds, *, haven: bool) -> Lineup:
    """Too few ghosts meet `perfect` at infinite speed, which is where his escape is proved.

    ``haven`` says whether one has been found against this team.
    """
    usual = math.inf if ghosts < threshold.lower else default_speed(request.hunter)
    speed = fixed_speed(request) or usual
    goal = request.goal or "survive"
    lives = _LIVES if goal == "clear" else 1
    settings = Settings(ghosts, request.rules or "walking", speed, goal, lives=lives)
    pacman = request.pacman or ("perfect" if speed == math.inf else "evader")
    caveat = ""
    if pacman == "perfect" and speed != math.inf:
        pacman, caveat = "evader", "perfect needs speed inf"
    elif pacman == "perfect" and ghosts < threshold.upper and not haven:
        pacman = "evader"
        caveat = "The haven is too costly" if ghosts < threshold.lower else "No haven is proved"
    return Lineup(settings, request.hunter or "bags", pacman, caveat and f"{caveat}: evader plays")
