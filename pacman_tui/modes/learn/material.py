"""The boards of the tour, and all that is proved about them. A background process gathers it."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from pacman_tui.game.settings import Rules, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.learn import yard
from pacman_tui.players.roster import make_pacman
from pacman_tui.strategy.facts import BoardFacts

TourBoard = Literal["corridor", "ring", "yard", "classic-small", "classic"]

RACE_GHOSTS = 2
"""In the yard's games at a finite speed: too few for a Pac-Man who is fast enough."""

_RULES: dict[TourBoard, Rules] = {
    "corridor": "walking",
    "ring": "walking",
    "yard": "flying",
    "classic-small": "flying",
    "classic": "flying",
}


def facts_of(place: TourBoard) -> BoardFacts:
    """Ready for games with the threshold's team and with one ghost fewer."""
    facts = BoardFacts(yard.board() if place == "yard" else BoardSpec(maze=place).load().board)
    rules = _RULES[place]
    enough = facts.threshold(rules).upper
    facts.prepare(rules, enough)
    facts.countdown(rules)
    if enough > 1:
        facts.haven(rules, enough - 1)
    return facts


def escape_speed(facts: BoardFacts) -> int:
    """The least whole speed at which Pac-Man escapes in the yard, by solving each in turn."""
    speeds = count(1)
    return next(
        s for s in speeds if make_pacman("optimal", facts, Settings(RACE_GHOSTS, speed=s)).escapes
    )


def gather(first: TourBoard) -> Iterator[tuple[TourBoard, BoardFacts]]:
    """The board that is wanted now comes first. The solved tables are left in their cache."""
    studies = {}
    for place in sorted(_RULES, key=lambda place: place != first):
        studies[place] = facts_of(place)
        yield place, studies[place]
    escape_speed(studies["yard"])
