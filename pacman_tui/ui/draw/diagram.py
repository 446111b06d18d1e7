"""Vertices and edges in cells: lines, discs with names, and a viewport that spreads a graph."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from rich.cells import cell_len, set_cell_size

from pacman_tui.maze.board import Board, Tile
from pacman_tui.modes.names import BOX_LINES, JOIN_DOWN, JOIN_LEFT, JOIN_RIGHT, JOIN_UP
from pacman_tui.ui.draw.canvas import BLANK, Canvas, Row
from pacman_tui.ui.draw.profile import GROUNDS, TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, SPRITES, Scale, Viewport
from pacman_tui.ui.draw.sprites import disc

Spot = tuple[int, int]
"""A column and a row."""
Stroke = tuple[Spot, Spot, str]
"""A straight line between two cells, and its tone."""

CRAMPED = 2.5
"""In columns: vertices that come closer than this cannot be told apart."""

_LONGEST_EDGE = 60
"""In columns: a graph of a few vertices need not fill a large window."""
_CELLS_A_THICK_EDGE = 56
"""Pixels make the smoother lines, but in less room than this they run together."""
_LONGEST_NAME = 9
_SECOND_HALF = "\u200b"
"""Stands in the cell that the wide character before it covers."""


@dataclass(frozen=True)
class Spread(Viewport):
    """A window that holds a whole graph. The ``scale`` gives only the size of the figures."""

    middle: tuple[float, float]
    stretch: tuple[float, float]
    """The columns and the rows from one tile to the next."""

    def point(self, x: float, y: float) -> tuple[int, int]:
        column = self.left + round((x - self.middle[0]) * self.stretch[0])
        row = self.top + round((y - self.middle[1]) * self.stretch[1])
        return column, row * self.scale.points_a_row

    def tile_at(self, board: Board, column: int, row: int) -> Tile | None:
        gaps = {tile: distance(self.cell(*tile), (column, row)) for tile in board.neighbours}
        nearest = min(gaps, key=gaps.__getitem__)
        return nearest if gaps[nearest] <= 2 * self.scale.across + 1 else None


def distance(one: Spot, other: Spot) -> float:
    """In columns, of which a row is two."""
    return math.hypot(one[0] - other[0], 2 * (one[1] - other[1]))


@lru_cache(maxsize=8)
def spread(board: Board, columns: int, rows: int, profile: TerminalProfile) -> Spread:
    """A graph with the largest figures that leave its edges in view."""
    for scale in SPRITES[1:] if profile.blocks else ():
        view = spread_at(board, columns, rows, scale, scale.across // 2 + 1, slack=1.15)
        if closest(board, view) >= 3.5 * scale.across and rows >= 8 * scale.across:
            return view
    return spread_at(board, columns, rows, GLYPHS, margin=1, slack=1.5)


def spread_at(
    board: Board, columns: int, rows: int, scale: Scale, margin: int, slack: float
) -> Spread:
    """A graph as large as fits within a margin of rows, and up to ``slack`` times too wide."""
    width, height = board.width - 2, board.height - 2
    half = (columns - 1) // 2, (rows - 1) // 2
    shortest = min(math.dist(*edge) for edge in board.edges)
    across = min(2 * max(half[0] - 2 * margin - 2, 1) / (width or 1), _LONGEST_EDGE / shortest)
    down = 2 * max(half[1] - margin, 1) / (height or 1)
    stretch = min(across, 2 * down * slack), min(down, across / 2)
    return Spread(scale, columns, rows, *half, (width / 2, height / 2), stretch)


def closest(board: Board, view: Viewport) -> float:
    """The least `distance` between two vertices."""
    return min(distance(*pair) for pair in combinations((view.cell(*t) for t in board.tiles), 2))


def lines(strokes: list[Stroke], view: Viewport, blocks: bool) -> list[Row]:
    """Strokes in pixels if ``blocks`` and there is room, or else as thin lines."""
    canvas = Canvas([[BLANK] * view.columns] * view.rows)
    level = [start[0] == end[0] or start[1] == end[1] for start, end, _ in strokes]
    roomy = view.columns * view.rows >= _CELLS_A_THICK_EDGE * len(strokes)
    thick = blocks and roomy and (view.scale.pixels or not all(level))
    joins: dict[Spot, int] = {}
    for (start, end, tone), is_level in zip(strokes, level, strict=True):
        if thick:
            _draw_pixels(canvas, start, end, tone, view.scale.across - view.scale.pixels)
        elif is_level:
            _draw_level(canvas, min(start, end), max(start, end), tone, joins)
        else:
            _draw_slashes(canvas, start, end, tone)
    return canvas.rows


def _draw_pixels(canvas: Canvas, start: Spot, end: Spot, tone: str, clear: int) -> None:
    """The line stops short of its ends, so that it does not show through a figure there."""
    ends = [(column, 2 * row + 0.49) for column, row in (start, end)]
    for dot in _along(*ends[0], *ends[1]):
        if all(math.dist(dot, it) >= clear for it in ends):
            canvas.stamp(round(dot[0]), round(dot[1]), [(0, 0, tone)])


def _along(
    x: float, y: float, to_x: float, to_y: float, steps: int | None = None
) -> Iterator[tuple[float, float]]:
    steps = steps or max(round(abs(to_x - x)), round(abs(to_y - y)), 1)
    return ((x + (to_x - x) * at / steps, y + (to_y - y) * at / steps) for at in range(steps + 1))


def _draw_level(canvas: Canvas, start: Spot, end: Spot, tone: str, joins: dict[Spot, int]) -> None:
    back, on = (JOIN_LEFT, JOIN_RIGHT) if start[1] == end[1] else (JOIN_UP, JOIN_DOWN)
    for x, y in _along(*start, *end):
        spot = round(x), round(y)
        joins[spot] = joins.get(spot, 0) | back * (spot != start) | on * (spot != end)
        canvas.write(*spot, BOX_LINES[joins[spot]], tone)


def _draw_slashes(canvas: Canvas, start: Spot, end: Spot, tone: str) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) > 2.4 * abs(dy):
        for x, y in _along(*start, *end):
            canvas.write(round(x), round(y), "'─."[min(int(3 * (y - round(y) + 0.5)), 2)], tone)
    else:
        sign = "|" if abs(dx) < 0.4 * abs(dy) else "\\" if dx * dy > 0 else "/"
        for x, y in _along(*start, *end, abs(dy)):
            canvas.write(round(x), round(y), sign, tone)


def draw_vertex(
    canvas: Canvas, spot: Spot, name: str, tone: str, radius: int, profile: TerminalProfile
) -> None:
    """A name on a disc of pixels, or with a ``radius`` of 0 on a patch one row high."""
    (column, row), ink = spot, "muted" if tone in GROUNDS else "background"
    if radius:
        canvas.stamp(column, 2 * row, disc(2 * radius + 1, tone))
    elif len(name) < 3 and profile.blocks:
        canvas.centre(column, row, f"▐{name}▌", tone)
    elif len(name) < 3:
        name = f" {name} "
    canvas.centre(column, row, name, ink, tone)


def short_names(names: dict[Tile, str], view: Viewport) -> dict[Tile, str]:
    """Names with a character for each cell, cut short where they would run into each other."""
    by_row: dict[int, list[int]] = {}
    for tile in names:
        column, row = view.cell(*tile)
        by_row.setdefault(row, []).append(column)
    result = {}
    for tile, whole in names.items():
        column, row = view.cell(*tile)
        gaps = (abs(other - column) - 2 for other in by_row[row] if other != column)
        room, name = max(min([_LONGEST_NAME, *gaps]), 2), unicodedata.normalize("NFC", whole)
        if cell_len(name) > room:
            name = set_cell_size(name, room - 1) + "…"
        result[tile] = "".join((sign + _SECOND_HALF)[: cell_len(sign)] for sign in name)
    return result


def mended(row: Row) -> Row:
    """A row in which a wide character that is half hidden has become a blank."""
    signs = [" ", *(cell[0] for cell in row), " "]

    def is_half(x: int) -> bool:
        if signs[x] == _SECOND_HALF:
            return cell_len(signs[x - 1]) != 2
        return cell_len(signs[x]) == 2 and signs[x + 1] != _SECOND_HALF

    return [(" ", *cell[1:]) if is_half(x) else cell for x, cell in enumerate(row, 1)]
