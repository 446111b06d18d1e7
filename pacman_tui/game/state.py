"""One moment of a game. States are immutable, for easy undo.

In a *round* the ghosts announce their next tiles, Pac-Man takes his steps, and the ghosts arrive.
His *territory* is the part of the board that he can reach without passing a ghost.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from pacman_tui.maze.board import Board, Direction, Tile

Outcome = Literal["caught", "survived", "cleared"]


@dataclass(frozen=True, slots=True)
class State:
    pacman: Tile
    ghosts: tuple[Tile, ...]
    dots: frozenset[Tile]
    energizers: frozenset[Tile]
    """The energizers that can be eaten now. Those still locked are in ``dark``."""
    frightened: tuple[bool, ...]
    away: tuple[int, ...]
    """For each ghost, the rounds until it returns to play after being eaten; 0 if it is in play."""
    lives: int
    score: int
    heading: Direction = Direction.LEFT
    round: int = 0
    """The number of rounds that have ended."""
    announced: tuple[Tile, ...] | None = None
    """Where each ghost will be when this round ends; None between rounds."""
    steps: int | None = 0
    """The steps that Pac-Man may still take in this round; None is any number."""
    fright: int = 0
    """Rounds until the frightened ghosts recover."""
    ghosts_eaten: int = 0
    """How many ghosts Pac-Man has eaten since his latest energizer."""
    fruit: int = 0
    """Rounds until the fruit goes; 0 when there is none."""
    dark: frozenset[Tile] = frozenset()
    """The energizers that cannot be eaten until Pac-Man unlocks them by escaping the ghosts."""
    slips: int = 0
    """How often Pac-Man has escaped from surrounding ghosts. Counted only with `net_rules` set."""
    dying: bool = False
    """Pac-Man has been caught, but has a life left."""
    outcome: Outcome | None = None

    @property
    def halted(self) -> bool:
        """No move can be made: the game is over, or waits for Pac-Man's next life."""
        return self.dying or self.outcome is not None

    @property
    def caught(self) -> bool:
        """Pac-Man has just lost a life, his last or not."""
        return self.dying or self.outcome == "caught"

    def is_deadly(self, ghost: int) -> bool:
        return not (self.frightened[ghost] or self.away[ghost])


def territory_of(board: Board, pacman: Tile, ghosts: Collection[Tile]) -> frozenset[Tile]:
    """The part of the board that ghosts standing on these tiles leave to Pac-Man."""
    return frozenset(board.distances([pacman], ghosts))


def guards_of(board: Board, pacman: Tile, ghosts: Mapping[int, Tile]) -> list[int]:
    """The indices of the ``ghosts`` whose leaving would open Pac-Man's territory to more tiles.

    Of several on one tile, only the first counts.
    """
    inside = territory_of(board, pacman, set(ghosts.values()))
    first = {tile: ghost for ghost, tile in reversed(list(ghosts.items()))}
    return sorted(
        ghost
        for tile, ghost in first.items()
        if any(near in inside for near in board.neighbours[tile])
        and any(near not in inside and near not in first for near in board.neighbours[tile])
    )


def staying(state: State) -> dict[int, Tile]:
    """The ghosts that have announced no move, with their tiles."""
    moves = enumerate(zip(state.ghosts, state.announced or state.ghosts, strict=True))
    return {ghost: here for ghost, (here, there) in moves if here == there}
