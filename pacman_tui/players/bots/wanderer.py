"""A Pac-Man who runs about at random."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import PacmanBot

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


class RandomPacman(PacmanBot):
    """Runs to any tile in reach on which no ghost is about to arrive, if there is one."""

    name = "random"

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"random pacman {seed}")

    def __call__(self, view: View) -> Tile:
        reach = view.engine.reachable(view.state)
        threatened = view.engine.threatened(view.state)
        return self._rng.choice([tile for tile in reach if tile not in threatened] or [view.pacman])
