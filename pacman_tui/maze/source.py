"""Which board to play: a shipped one, a file, or a generated one."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import TYPE_CHECKING

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board
from pacman_tui.maze.cells import Size
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import read_board
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.generators import arcade, carving
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.maze.limits import check_cells

if TYPE_CHECKING:
    from pacman_tui.maze.analysis import Analysis

STYLES = ("arcade", "braid", "perfect")
THRESHOLDS = range(3, 7)
DEFAULT_SIZE = 10, 10


def draw_seed() -> int:
    """A fresh seed that is short enough to read out."""
    return SystemRandom().randrange(1, 100_000)


@dataclass(frozen=True)
class Chosen:
    board: Board
    spec: BoardSpec
    title: str
    notices: tuple[str, ...] = ()
    analysis: Analysis | None = None


@dataclass(frozen=True)
class BoardSpec:
    maze: str | None = None
    seed: int | None = None
    style: str | None = None
    size: Size | None = None
    threshold: int | None = None
    forty_two: bool = False

    def load(self) -> Chosen:
        if self.maze is not None:
            loaded = read_board(shipped().get(self.maze, self.maze))
            title = printable(os.path.basename(self.maze))
            return Chosen(loaded.board, self, title, loaded.notices)
        seed = draw_seed() if self.seed is None else self.seed
        size = self.size or DEFAULT_SIZE
        check_cells(*size)
        if self.threshold is not None:
            raise InputError("--threshold is not available")
        make = {"perfect": carving.perfect, "braid": carving.braid}.get(self.style, arcade.arcade)
        return Chosen(make(size, Dice(seed)), replace(self, seed=seed), f"seed {seed}")

    def arguments(self) -> list[str]:
        size = self.size and f"{self.size[0]}x{self.size[1]}"
        flags = {"maze": self.maze, "seed": self.seed, "style": self.style, "size": size}
        return [w for k, v in flags.items() if v is not None for w in (f"--{k}", str(v))]
