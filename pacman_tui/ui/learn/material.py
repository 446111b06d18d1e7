"""The boards of the tour, and all that is proved about them. A background process gathers it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from pacman_tui.game.settings import Rules
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players.study import Study
from pacman_tui.ui.learn import yard

Place = Literal["corridor", "ring", "yard", "classic-small", "classic"]

_RULES: dict[Place, Rules] = {
    "corridor": "walking",
    "ring": "walking",
    "yard": "flying",
    "classic-small": "flying",
    "classic": "flying",
}


def study_of(place: Place) -> Study:
    """Ready for games with the threshold's team and with one ghost fewer."""
    study = Study(yard.board() if place == "yard" else BoardSpec(maze=place).load().board)
    rules = _RULES[place]
    enough = study.threshold(rules).upper
    study.prepare(rules, enough)
    if enough > 1:
        study.haven(rules, enough - 1)
    return study


def gather(first: Place) -> Iterator[tuple[Place, Study]]:
    for place in sorted(_RULES, key=lambda place: place != first):
        yield place, study_of(place)
