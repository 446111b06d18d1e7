"""A round as it was played: all that is needed to play it again."""

from dataclasses import dataclass

from pacman_tui.maze.board import Tile


@dataclass(frozen=True, slots=True)
class Round:
    announced: tuple[Tile, ...]
    steps: tuple[Tile, ...] = ()
