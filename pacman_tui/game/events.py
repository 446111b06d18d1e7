"""The moves of a round, and the events that they cause, which scores and sounds follow."""

from dataclasses import dataclass
from typing import Literal

from pacman_tui.maze.board import Tile

Move = tuple[Tile, ...]
"""One side's part in a round: a tile for each ghost, or Pac-Man's steps."""


@dataclass(frozen=True, slots=True)
class Slip:
    """Pac-Man got out of a net with his ``step``-th step of a round, and ``lit`` an energizer."""

    step: int
    lit: Tile | None = None


@dataclass(frozen=True, slots=True)
class Round:
    """The ghosts' announcement, and the steps that Pac-Man took in answer."""

    announced: Move
    steps: Move = ()
    bonus: int = 0
    """Points for an escape. They depend on the hunter's plan, which the moves do not tell."""
    slip: Slip | None = None
    """The escape itself, under the net rules."""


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
