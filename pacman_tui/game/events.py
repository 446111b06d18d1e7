"""What happens in a game, for scores, flashes and sounds to follow."""

from dataclasses import dataclass
from typing import Literal

from pacman_tui.maze.board import Tile

EventKind = Literal[
    "dot",
    "energizer",  # one is eaten
    "lit",  # a dark energizer lights up
    "escape",  # Pac-Man gets out of a net
    "ghost",  # a frightened one is eaten
    "fruit",
    "extra life",
    "capture",  # Pac-Man loses a life, his last or not
    "cleared",
    "survived",
]


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    tile: Tile
    """Where it happened: Pac-Man's tile, or that of the energizer that was lit."""
    points: int = 0


Events = list[Event] | None
"""The list to which a move adds what it makes happen, if anybody wants to know."""
