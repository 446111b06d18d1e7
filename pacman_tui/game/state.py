"""One moment of a game, and Pac-Man's territory in it. States are immutable, for easy undo."""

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
    """Those that are lit, and so can be eaten."""
    frightened: tuple[bool, ...]
    away: tuple[int, ...]
    """For each ghost, 0 while it is in play, or the rounds it has yet to spend as eyes."""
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
    """On the latest energizer."""
    fruit: int = 0
    """Rounds until the fruit goes; 0 when there is none."""
    dark: frozenset[Tile] = frozenset()
    """The energizers that no slip has lit yet."""
    slips: int = 0
    """How often Pac-Man has slipped out of a net, counted only under the net rules."""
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
    """Of these standing ghosts, those that would open Pac-Man's territory by lifting off.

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
