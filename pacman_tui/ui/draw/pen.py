"""What a way of drawing figures must be able to draw."""

from abc import ABC, abstractmethod
from typing import Literal

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.names import ARROWS, JOINS
from pacman_tui.ui.draw.canvas import Canvas
from pacman_tui.ui.draw.figures import Ghost, Pacman, Place
from pacman_tui.ui.draw.floor import LINES
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Viewport

Weight = Literal["thin", "heavy", "shut"]

TARGET, GAP = "x", "GAP"
_HEAVY = str.maketrans("─│┌┐└┘├┤┬┴┼", "━┃┏┓┗┛┣┫┳┻╋")


def corners_of(weight: Weight, profile: TerminalProfile) -> str:
    """A frame's four corners in reading order, or in ASCII its two sides."""
    if profile.ascii_only:
        return "()" if weight == "thin" else "[]"
    return "┌┐└┘" if weight == "thin" else "╔╗╚╝" if profile.console_font else "┏┓┗┛"


def path_line(line: str, profile: TerminalProfile) -> str:
    """Thin box lines as a path has them: heavy, or where walls could look the same, stars."""
    if profile.blocks and not profile.console_font:
        return line.translate(_HEAVY)
    return line if profile.blocks else "*" * len(line)


class Pen(ABC):
    """Draws on one canvas, at one scale."""

    def __init__(self, canvas: Canvas, viewport: Viewport, profile: TerminalProfile) -> None:
        self.canvas, self.viewport, self.profile = canvas, viewport, profile
        self.kept: set[tuple[int, int]] = set()
        """The cells of words and faces, which the edge of a figure leaves alone."""

    def text(self, place: Place, text: str, tone: str, on: str | None = None) -> None:
        column, row = self.viewport.cell(*place)
        self.kept.update((x, row) for x in self.canvas.centre(column, row, text, tone, on))

    def frame(self, place: Place, tone: str, weight: Weight) -> None:
        """Four corners round a tile, on the lines of its walls. A shut frame has sides too."""
        (column, row), (across, down, _) = self.viewport.cell(*place), self.viewport.scale
        signs = corners_of(weight, self.profile)
        lines = (0,) if self.profile.ascii_only else (-down, down)
        cells = [(column + dx, row + dy) for dy in lines for dx in (-across, across)]
        for cell, sign in zip(cells, signs, strict=True):
            if cell not in self.kept:
                self.canvas.write(*cell, sign, tone)
        if weight == "shut" and not self.profile.ascii_only:
            for y in range(row - down + 1, row + down):
                for x in (column - across, column + across):
                    self.canvas.write(x, y, "║" if self.profile.console_font else "┃", tone)

    def path(self, tile: Tile, ways: set[Direction]) -> None:
        """A line from a tile's centre, half way to each of those neighbours."""
        (column, row), (across, down, _) = self.viewport.cell(*tile), self.viewport.scale
        joins = sum(JOINS[way] for way in ways)
        self.canvas.write(column, row, path_line(LINES[joins], self.profile), "pacman")
        for dx, dy in (way.value for way in ways):
            sign = path_line("─" if dx else "│", self.profile)
            for on in range(1, (across if dx else down) // 2 + 1):
                self.canvas.write(column + dx * on, row + dy * on, sign, "pacman")

    def trail(self, tile: Tile, way: Direction, tone: str, food: bool) -> None:
        """A small arrow on a tile, or beside its food."""
        column, row = self.viewport.cell(*tile)
        if food:
            column += -1 if way == Direction.RIGHT else 1
        self.canvas.write(column, row, ARROWS[way], tone)

    def post(self, tile: Tile, tone: str) -> None:
        """The cross at which a trail ends."""
        self.canvas.write(*self.viewport.cell(*tile), TARGET, "background", tone)

    def pointer(self, tile: Tile, way: Direction, tone: str) -> None:
        """The boldest arrow that fits a tile."""
        self.canvas.write(*self.viewport.cell(*tile), ARROWS[way], tone)

    def gap(self, tile: Tile, tone: str, last: bool, covered: bool) -> None:
        """The gap's word, on it or else under the ghost that covers it."""
        self.frame(tile, "gap", "heavy")
        if covered:
            self.text((tile[0], tile[1] + 1), GAP, "background", tone)
        else:
            self.text(tile, f"!{GAP}!" if last else f" {GAP} ", "background", tone)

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
    def ghost(self, ghost: Ghost) -> None: ...

    @abstractmethod
    def step(self, ghost: Ghost) -> None:
        """The sign of a ghost's announced step, if the ghost itself cannot carry it."""
