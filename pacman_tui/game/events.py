"""The moves of a round, and the events that they cause, which scores and sounds follow.

In a *round* the ghosts announce their next tiles, Pac-Man takes his steps, and the ghosts arrive.
"""

from dataclasses import dataclass
from typing import Literal

from pacman_tui.maze.board import Tile

Move = tuple[Tile, ...]
"""One side's part in a round: a tile for each ghost, or Pac-Man's steps."""


@dataclass(frozen=True, slots=True)
class Slip:
    """Pac-Man's escape from ghosts that had surrounded him, on his ``step``-th step of a round.

    ``lit`` is the tile of the energizer that the escape made edible, if any.
    """

    step: int
    lit: Tile | None = None


@dataclass(frozen=True, slots=True)
class Round:
    """The record of one round: the tiles that the ghosts announced, and Pac-Man's steps."""

    announced: Move
    steps: Move = ()
    bonus: int = 0
    """Points for escaping the ghosts. Stored because they cannot be worked out from the moves."""
    slip: Slip | None = None
    """Pac-Man's escape in this round, if he made one and the game's rules count escapes."""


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
    """Where the event happened: Pac-Man's tile, or for "lit" the energizer that became edible."""
    points: int = 0


Events = list[Event] | None
"""A list to which the engine appends the events that a move causes, or None to record none."""
