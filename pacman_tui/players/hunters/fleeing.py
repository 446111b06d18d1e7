"""How a ghost moves while it cannot catch anyone."""

from functools import lru_cache
from random import Random

from pacman_tui.game.view import View
from pacman_tui.maze.board import Board, Tile


def flee(view: View, ghost: int, rng: Random) -> Tile:
    """The announcement, legal under both rules, of a ghost that is frightened or only eyes.

    A frightened ghost moves away from Pac-Man at two thirds of its pace, as in the arcade, and
    cowers where every step would bring it nearer. The engine steers eyes.
    """
    here = view.ghosts[ghost]
    if view.eaten[ghost] or (view.round + ghost) % 3 == 2:
        return here
    distances = _distances_from(view.board, view.pacman)
    further = [tile for tile in view.board.neighbours[here] if distances[tile] > distances[here]]
    return rng.choice(further) if further else here


@lru_cache(maxsize=1)
def _distances_from(board: Board, tile: Tile) -> dict[Tile, int]:
    return board.distances([tile])
