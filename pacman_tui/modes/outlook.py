"""The plain words about ghosts against threshold. Every screen takes them from here.

Nothing is promised that is not proved for the hunter and at the speed in play.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from pacman_tui.game.settings import Rules, Settings, format_speed
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.page import Odds
from pacman_tui.players.roster import hunter_class

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


class Outlook(NamedTuple):
    outlook: str
    """One sentence, short enough for two rows of the panel."""
    note: str
    """Why walking takes one ghost fewer than flying, where that is proved."""


def show_speed(speed: float) -> str:
    """A speed as the screens give it: 4/3 stays so, but the arcade's 76/71 reads 1.07."""
    exact = format_speed(speed)
    return f"{speed:.2f}" if len(exact.partition("/")[2]) > 1 else exact


def verdict(facts: BoardFacts, settings: Settings, hunter: str = HUNTER) -> Outlook:
    """What is proved about this team on this board."""
    return Outlook(_outlook(facts, settings, hunter), _sliding_note(facts, settings.rules))


def odds(facts: BoardFacts, settings: Settings, hunter: str = HUNTER, brief: bool = False) -> Odds:
    """The panel's section on this team against the threshold. A ``brief`` one has no sentences."""
    words, note = ("", "") if brief else verdict(facts, settings, hunter)
    threshold = facts.threshold(settings.rules)
    return Odds(settings.ghosts, threshold, words, note, facts.analysis.treewidth)


def _outlook(facts: BoardFacts, settings: Settings, hunter: str) -> str:
    threshold = facts.threshold(settings.rules)
    if settings.ghosts >= threshold.upper:
        if not (hunter and hunter_class(hunter).promises_capture):
            return "Enough for a sure net, but these ghosts promise none."
        if settings.goal == "clear":
            return "Enough: only an energizer breaks their net."
        return "Enough: they catch Pac-Man at any speed."
    if settings.rules == "walking" and settings.ghosts >= facts.walking.upper:
        return f"Enough for perfect ghosts, but a sure net takes {threshold.upper}."
    if settings.ghosts >= threshold.lower:
        return "Whether that is enough is not proved."
    if settings.speed == math.inf:
        return "Too few: in the haven, Pac-Man can escape forever."
    if facts.escapes(settings):
        return "Too few: from a safe start, Pac-Man can escape forever."
    return (
        f"Too few at infinite speed, but at speed {show_speed(settings.speed)} they may be enough."
    )


def _sliding_note(facts: BoardFacts, rules: Rules) -> str:
    flying, walking = facts.threshold("flying"), facts.threshold("walking")
    if facts.board.names or not (flying.exact and walking.upper < flying.lower):
        return ""
    if rules == "flying":
        return f"On foot {walking.upper} would do: a guard can slide."
    return f"Flying takes {flying.upper}; on foot a sliding guard saves one."
