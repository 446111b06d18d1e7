"""The plain words about ghosts against threshold. Every screen takes them from here.

Nothing is promised that is not proved for the hunter and at the speed in play.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pacman_tui.game.settings import Rules, Settings, format_speed
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.players.study import Study

Side = Literal["ghosts", "pacman", "open"]


@dataclass(frozen=True)
class Verdict:
    headline: str
    outlook: str
    """One sentence, short enough for two rows of the panel."""
    note: str
    """Why walking takes one ghost fewer than flying, where it does."""
    side: Side
    """Whom a proof favours in this game, if anyone."""

    @property
    def detail(self) -> str:
        return f"{self.outlook} {self.note}".strip()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def between(bounds: Bounds) -> str:
    """One number if it is proved, or else both bounds."""
    return str(bounds)


def sliding_note(study: Study, rules: Rules) -> str:
    """Why the two games' thresholds differ, on a board where that is proved."""
    flying, walking = study.threshold("flying"), study.threshold("walking")
    if not (flying.exact and walking.upper < flying.lower):
        return ""
    if rules == "flying":
        return f"On foot {walking.upper} would do: a guard can slide."
    return f"Flying takes {flying.upper}; on foot a sliding guard saves one."


def verdict(study: Study, settings: Settings, hunter: str = "bags") -> Verdict:
    """What is proved about this team on this board."""
    threshold = study.threshold(settings.rules)
    headline = f"{count(settings.ghosts, 'ghost')}, threshold {between(threshold)}"
    outlook, side = _outlook(threshold, settings, hunter)
    return Verdict(headline, outlook, sliding_note(study, settings.rules), side)


def _outlook(threshold: Bounds, settings: Settings, hunter: str) -> tuple[str, Side]:
    if settings.ghosts >= threshold.upper:
        if hunter != "bags":
            return "Enough for a sure net, but only the bags hunter promises one.", "open"
        if settings.goal == "clear":
            return "Enough: only an energizer breaks their net.", "ghosts"
        return "Enough: they catch Pac-Man at any speed.", "ghosts"
    if settings.ghosts >= threshold.lower:
        return "Whether that is enough is not proved.", "open"
    if settings.speed == math.inf:
        return "Too few: in the haven, Pac-Man can escape forever.", "pacman"
    return (
        f"Too few for a sure net, but at speed {format_speed(settings.speed)} they may win.",
        "open",
    )
