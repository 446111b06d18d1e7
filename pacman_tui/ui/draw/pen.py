"""What a way of drawing figures must be able to draw."""

from abc import ABC, abstractmethod

from pacman_tui.maze.board import Tile
from pacman_tui.ui.draw.canvas import Canvas
from pacman_tui.ui.draw.figures import Ghost, Pacman, Place
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Viewport

GUARD = "#"


class Pen(ABC):
    def __init__(self, canvas: Canvas, viewport: Viewport, profile: TerminalProfile) -> None:
        self.canvas, self.viewport, self.profile = canvas, viewport, profile

    def text(self, place: Place, text: str, tone: str, on: str | None = None) -> None:
        self.canvas.centre(*self.viewport.cell(*place), text, tone, on)

    def frame(self, tile: Tile, tone: str, ends: str, label: str = "") -> None:
        """Put a character on each side of a tile, or of its label where that hides nothing."""
        column, row = self.viewport.cell(*tile)
        width = len(label) or 1
        left = column - (width + 1) // 2
        for side, end in zip((left, left + width + 1), ends, strict=True):
            if abs(side - column) == 1 or not self.canvas.at(side, row)[0].isalpha():
                self.canvas.write(side, row, end, tone)

    def landing(self, tile: Tile, tone: str) -> None:
        self.frame(tile, tone, "()")

    def banner(self, row: int, text: str, tone: str) -> None:
        self.canvas.centre((self.viewport.columns - 1) // 2, row, f" {text} ", "background", tone)

    @abstractmethod
    def energizer(self, tile: Tile, lit: bool) -> None: ...

    @abstractmethod
    def fruit(self, tile: Tile, level: int) -> None: ...

    @abstractmethod
    def cursor(self, tile: Tile) -> None: ...

    @abstractmethod
    def pacman(self, pacman: Pacman) -> None: ...

    @abstractmethod
    def ghost(self, ghost: Ghost, label: str) -> None:
        """A ghost, with the label of the junction that it hides, if any."""

    @abstractmethod
    def step(self, ghost: Ghost) -> None:
        """The sign of a ghost's announced step, if the ghost itself cannot carry it."""
