"""How large a board is drawn, and which part of it is in view."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from pacman_tui.maze.board import Board, Tile
from pacman_tui.ui.draw.profile import TerminalProfile


class Scale(NamedTuple):
    """The *points* from one tile to the next. A point is a cell, or a pixel: half a cell."""

    across: int
    down: int
    pixels: bool = False

    @property
    def points_a_row(self) -> int:
        return 2 if self.pixels else 1

    def margins(self, board: Board) -> tuple[int, int]:
        """The points beyond the outermost tiles that a figure standing on one would cover."""
        sides, ends = _open_borders(board.width, board.height, board.tiles)
        return (self.across - 1) * sides, (self.down - 1) * ends

    def size(self, board: Board) -> tuple[int, int]:
        """The columns and rows that the board's tiles span."""
        height = (board.height - 1) * self.down + 1
        return (board.width - 1) * self.across + 1, -(-height // self.points_a_row)

    def room(self, board: Board) -> tuple[int, int]:
        """The columns and rows that the board needs, with its `margins`."""
        (columns, rows), (side, end) = self.size(board), self.margins(board)
        return columns + 2 * side, rows + 2 * -(-end // self.points_a_row)


GLYPHS = Scale(2, 1)
LARGE_GLYPHS = Scale(4, 2)
MINIMAP = Scale(1, 1, pixels=True)
SPRITES = tuple(Scale(pitch, pitch, pixels=True) for pitch in (6, 5, 4, 3))


@lru_cache(maxsize=4)
def _open_borders(width: int, height: int, tiles: frozenset[Tile]) -> tuple[bool, bool]:
    """Whether any tile is in the first or last column, and in the first or last row."""
    sides = any((x, y) in tiles for x in (0, width - 1) for y in range(height))
    return sides, any((x, y) in tiles for y in (0, height - 1) for x in range(width))


def fits(board: Board, columns: int, rows: int, scale: Scale = GLYPHS) -> bool:
    """Whether the whole board can be seen in that space."""
    width, height = scale.size(board)
    return width <= columns and height <= rows


def choose_scale(board: Board, columns: int, rows: int, profile: TerminalProfile) -> Scale:
    """The largest scale at which the board fits, or else `GLYPHS`, at which it scrolls."""
    return next((scale for scale in _larger(profile) if fits(board, columns, rows, scale)), GLYPHS)


@dataclass(frozen=True)
class Viewport:
    """A window on the board. ``left`` and ``top`` are the point in its first cell."""

    scale: Scale
    columns: int
    rows: int
    left: int
    top: int

    @cached_property
    def xs(self) -> range:
        """The columns of tiles that reach into view, whether or not the board has them."""
        across = self.scale.across
        return range(self.left // across, (self.left + self.columns - 1) // across + 2)

    @cached_property
    def ys(self) -> range:
        down, bottom = self.scale.down, self.top + self.rows * self.scale.points_a_row - 1
        return range(self.top // down, bottom // down + 2)

    def point(self, x: float, y: float) -> tuple[int, int]:
        """The point in the window for a place on the board, which may be between tiles."""
        across, down = self.scale.across, self.scale.down
        return _points(x, across) - self.left, _points(y, down) - self.top

    def cell(self, x: float, y: float) -> tuple[int, int]:
        column, line = self.point(x, y)
        return column, line // self.scale.points_a_row

    def shows(self, tile: Tile) -> bool:
        column, row = self.cell(*tile)
        return 0 <= column < self.columns and 0 <= row < self.rows

    def place_at(self, column: int, row: int) -> Tile:
        """The tile or wall under a cell."""
        (across, down, _), line = self.scale, self.top + row * self.scale.points_a_row
        return (self.left + column + across // 2) // across, (line + down // 2) // down

    def tile_at(self, board: Board, column: int, row: int) -> Tile | None:
        """The open tile nearest to a cell, if there is one beside it."""
        scale = self.scale
        x = (self.left + column) / scale.across
        y = (self.top + (row + 0.5) * scale.points_a_row - 0.5) / scale.down
        around = [(round(x) + dx, round(y) + dy) for dy in (0, -1, 1) for dx in (0, -1, 1)]
        return min(
            (tile for tile in around if tile in board.tiles),
            key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2,
            default=None,
        )


@lru_cache(maxsize=1024)
def _points(place: float, pitch: int) -> int:
    tile = round(place)
    return tile * pitch + round((place - tile) * pitch)


def aim(
    board: Board, scale: Scale, columns: int, rows: int, focus: Tile, before: Viewport | None
) -> Viewport:
    """The viewport for a board: centred if it fits, or else scrolled to show the tile ``focus``.

    It moves from the last viewport, ``before``, only to keep ``focus`` away from the edges.
    """
    if before and (before.scale, before.columns, before.rows) != (scale, columns, rows):
        before = None
    side, end = scale.margins(board)
    x, y = (before.left, before.top) if before else (None, None)
    left = _scroll(board.width, scale.across, side, columns, focus[0], x)
    lines = rows * scale.points_a_row
    top = _scroll(board.height, scale.down, end, lines, focus[1], y)
    if before and (before.left, before.top) == (left, top):
        return before
    return Viewport(scale, columns, rows, left, top)


@lru_cache(maxsize=4)
def close_in(
    corners: tuple[Tile, Tile], columns: int, rows: int, profile: TerminalProfile
) -> Viewport | None:
    """The largest drawing in which a rectangle of tiles fits, centred on it."""
    (left, top), (right, bottom) = corners
    for scale in (*_larger(profile), GLYPHS):
        spare_x = columns - 1 - (right - left) * scale.across
        spare_y = rows * scale.points_a_row - 1 - (bottom - top) * scale.down
        if min(spare_x, spare_y) >= 0:
            x, y = left * scale.across - spare_x // 2, top * scale.down - spare_y // 2
            return Viewport(scale, columns, rows, x, y)
    return None


def _larger(profile: TerminalProfile) -> tuple[Scale, ...]:
    return SPRITES if profile.blocks else (LARGE_GLYPHS,)


def _scroll(tiles: int, pitch: int, margin: int, window: int, tile: int, start: int | None) -> int:
    extent = (tiles - 1) * pitch + 1
    if extent <= window:
        return -((window - extent) // 2)
    focus, clear = tile * pitch, window // 3
    stride = min(max(pitch, window // 16), window // 6)  # moving ahead saves whole redraws
    if start is None or not start <= focus < start + window:
        start = focus - window // 2
    elif focus < start + clear:
        start = focus - clear - stride
    elif focus > start + window - 1 - clear:
        start = focus - window + 1 + clear + stride
    return min(max(start, -margin), extent + margin - window)
