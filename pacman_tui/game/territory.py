"""The part of the board that standing ghosts leave to Pac-Man, and which of them guard it."""

from collections.abc import Collection, Mapping

from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Tile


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
