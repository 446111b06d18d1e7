"""A Pac-Man bot for grading a ghost strategy: over many games, he hides in every corridor."""

import math
from dataclasses import replace
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.players.base import PacmanBot
from pacman_tui.strategy.facts import BoardFacts


def hiding_places(facts: BoardFacts) -> list[Corridor]:
    """The examiner's hiding places, one a game: corridors, and junctions next only to junctions."""
    junctions = facts.analysis.junctions
    corridors = [way for way in junctions.corridors if len(way) > 2]
    ends = {end for way in corridors for end in (way[0], way[-1])}
    return corridors + [(vertex,) for vertex in junctions.vertices if vertex not in ends]


class Examiner(PacmanBot):
    """A Pac-Man who stays in the ghost-free part of the board that holds his hiding place.

    The seed picks the place. He stands anywhere in that part, so his tile does not give the place
    away. If the ghosts reopen a larger part, he moves there. Against too few ghosts he keeps to
    tiles from which he is proved to escape forever.
    """

    name = "examiner"
    only_flees = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._places = hiding_places(facts)
        self._place = self._places[seed % len(self._places)]
        self._labels = facts.analysis.junctions.labels
        self._random = Random(seed)
        self._part = set(facts.board.tiles)
        self._haven = facts.escape(replace(settings, speed=math.inf))

    def choose_start(self, view: View) -> Tile:
        safe = self._haven.safe_starts(view.ghosts) if self._haven else [view.pacman]
        return view.pacman if view.pacman in safe else min(safe)

    def __call__(self, view: View) -> Tile:
        free = view.reachable - view.engine.threatened(view.state)
        if self._haven is not None:
            free = free.intersection(self._haven.safe_tiles(view.state)) or free
        parts = list(map(set, view.board.parts(sorted(free), set(view.announced))))
        if not parts:
            return view.pacman
        wanted = max(parts, key=lambda part: (self._holds(part, self._place), len(part)))
        before = self._part.union(view.ghosts)
        reopened = [part for part in parts if not part <= before and wanted <= before]
        self._part = max([wanted, *reopened], key=len)
        choices = self._part & free
        return view.pacman if view.pacman in choices else self._random.choice(sorted(choices))

    def uncleared(self) -> str:
        """Name a hiding place still open to Pac-Man, such as "corridor C-F" or "junction C"."""
        places = (self._place, *self._places)
        place = next((it for it in places if self._holds(self._part, it)), None)
        ends = (place[0], place[-1]) if place else [min(self._part)]
        labels = list(dict.fromkeys(self._labels[end] for end in ends))
        return ("corridor " if labels[1:] else "junction ") + "-".join(labels)

    @staticmethod
    def _holds(part: set[Tile], place: Corridor) -> bool:
        return not part.isdisjoint(place[1:-1] or place)
