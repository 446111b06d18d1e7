"""`Pen`, the base class that draws text, marks and figures (Pac-Man, ghosts) at one scale.

A note is a short text that is written on free floor near a place.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.names import ARROWS
from pacman_tui.ui.draw.canvas import FLOOR, Canvas, Cell
from pacman_tui.ui.draw.figures import Ghost, Pacman, Place
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Viewport

TARGET, GAP = "x", "GAP"
_FARTHEST_NOTE = 300
"""The number of cells that are tried for a note."""


class Pen(ABC):
    """Draws on one canvas, at one scale."""

    def __init__(self, canvas: Canvas, viewport: Viewport, profile: TerminalProfile) -> None:
        self.canvas, self.viewport, self.profile = canvas, viewport, profile
        self.kept: set[Cell] = set()
        """The cells of words and figures, which a note leaves alone."""

    def text(self, place: Place, text: str, tone: str, on: str = FLOOR) -> None:
        column, row = self.viewport.cell(*place)
        self.kept.update((x, row) for x in self.canvas.centre(column, row, text, tone, on))

    def note(self, place: Place, text: str, tone: str, on: str = FLOOR) -> bool:
        """Write on the nearest floor where the whole text hides nothing, if there is any."""
        size = len(text)
        shifts = sorted(range(size), key=lambda shift: abs(2 * shift - size + 1))
        for column, row in islice(self._cells_near(self.viewport.cell(*place)), _FARTHEST_NOTE):
            for shift in shifts if (column, row) not in self.kept else ():
                if self._is_free(columns := range(column - shift, column - shift + size), row):
                    self.canvas.write(columns[0], row, text, tone, on)
                    self.kept.update((x, row) for x in columns)
                    return True
        return False

    def _is_free(self, columns: range, row: int) -> bool:
        """Whether a note can go in these cells: floor with no text or figure, nor text beside."""
        for x in columns:
            if (x, row) in self.kept or not self.canvas.is_floor(x, row):
                return False
        beside = self.kept & {(columns.start - 1, row), (columns.stop, row)}
        return all(self.canvas.at(*it)[0] in "▀▐▌" for it in beside)

    def _cells_near(self, start: Cell) -> Iterator[Cell]:
        """The cells that can be reached without crossing a wall, the nearest first."""
        found, seen = [start], {start}
        for x, y in found:
            yield x, y
            for near in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
                if near not in seen and self.canvas.is_floor(*near):
                    seen.add(near)
                    found.append(near)

    def cursor(self, tile: Tile) -> None:
        """A bracket on each side of a tile, as far out as the walls allow."""
        (column, row), reach = self.viewport.cell(*tile), self.viewport.scale.across
        for side, bracket in (-1, "["), (1, "]"):
            out = reach if self.canvas.is_floor(column + side * reach, row) else reach - 1
            self.canvas.put(column + side * out, row, (bracket, FLOOR, "accent"))

    def step(self, place: Place, way: Direction, tone: str) -> None:
        """An arrow just in front of the figure at a place."""
        (column, row), (dx, dy) = self.viewport.cell(*place), way.value
        ahead = ((column + dx * on, row + dy * on) for on in range(self.viewport.scale.across + 2))
        if cell := next((cell for cell in ahead if cell not in self.kept), None):
            self.canvas.write(*cell, ARROWS[way], tone)

    def energizer(self, tile: Tile, tone: str) -> None:
        self.text(tile, "●", tone)

    @abstractmethod
    def fruit(self, tile: Tile, level: int) -> None: ...

    @abstractmethod
    def pacman(self, pacman: Pacman) -> None: ...

    @abstractmethod
    def ghosts(self, ghosts: list[Ghost]) -> None:
        """Draw the ghosts in the order given, keeping neighbouring ones distinct."""
