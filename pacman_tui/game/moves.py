"""A round as it was played: all that is needed to play it again."""

from dataclasses import dataclass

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
