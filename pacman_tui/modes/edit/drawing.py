"""The editor's drawing, a grid of symbols that may not be playable yet, with brushes and undo."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.formats.sketch import (
    DOOR,
    DOT,
    ENERGIZER,
    FLOOR,
    GHOST,
    PACMAN,
    WALL,
    marked,
    settle,
)

SOLID = WALL + DOOR
OPEN = FLOOR + DOT + ENERGIZER + GHOST + PACMAN
MOST_TILES = 101
"""The greatest width or height. A larger drawing could not be redrawn between two key presses."""
_FOOD = FLOOR + DOT + ENERGIZER
_ANY = SOLID + _FOOD + GHOST
"""Every symbol but Pac-Man's. No brush paints over him, so a drawing always has him."""

_PAINTS = {
    "wall": ((WALL, _ANY), (DOT, SOLID)),
    "dot": ((DOT, _FOOD), (FLOOR, DOT)),
    "energizer": ((ENERGIZER, _FOOD), (DOT, ENERGIZER)),
    "Pac-Man": ((PACMAN, _ANY), (PACMAN, _ANY)),
    "ghost": ((GHOST, _ANY), (FLOOR, GHOST)),
    "tunnel": ((FLOOR, SOLID), (WALL, _ANY)),
    "door": ((DOOR, _ANY), (WALL, DOOR)),
}
"""For each brush, drawing and then erasing: the symbol it writes, and those it may replace."""
BRUSHES = tuple(_PAINTS)

_Rows = tuple[str, ...]
"""A drawing's rows. The undo history holds only these, as a `Drawing` caches much more."""


@dataclass(frozen=True)
class Drawing:
    """Rows of one length in the symbols of the text format, with exactly one Pac-Man."""

    rows: tuple[str, ...]

    def __getitem__(self, tile: Tile) -> str:
        return self.rows[tile[1]][tile[0]]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def pacman(self) -> Tile:
        return min(self.showing(PACMAN))

    @cached_property
    def board(self) -> Board | None:
        """The playable board: what Pac-Man can reach, tunnels included. None if he is walled in."""
        try:
            return settle(self.rows).board
        except InputError:
            return None

    @cached_property
    def cut_off(self) -> frozenset[Tile]:
        """The open tiles that Pac-Man cannot reach, but for a ghost house with no food in it."""
        if (board := self.board) is None:
            return self.showing(OPEN) - {self.pacman}
        house = frozenset() if board.house & self.showing(DOT + ENERGIZER) else board.house
        return self.showing(OPEN) - board.tiles - house

    @property
    def bare(self) -> Drawing:
        """A copy without dots or energizers, which do not affect how many ghosts a board takes."""
        return Drawing(tuple(r.replace(DOT, FLOOR).replace(ENERGIZER, FLOOR) for r in self.rows))

    def showing(self, symbols: str) -> frozenset[Tile]:
        return frozenset().union(*(self._tiles[symbol] for symbol in symbols))

    @cached_property
    def _tiles(self) -> dict[str, frozenset[Tile]]:
        return dict(zip(OPEN + SOLID, marked(self.rows, OPEN + SOLID), strict=True))

    def put(self, symbol: str, tiles: Iterable[Tile], over: str) -> Drawing:
        """A copy with ``symbol`` on each of ``tiles`` whose present symbol is in ``over``."""
        rows = list(self.rows)
        for x, y in tiles:
            if rows[y][x] in over:
                rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
        return Drawing(tuple(rows))

    def stretched(self, lines: Container[int], copies: int, upright: bool) -> Drawing:
        """A copy with the rows ``lines`` (columns if ``upright``) deleted or doubled.

        ``copies`` is 0 to delete and 2 to double. The line that holds Pac-Man is never deleted.
        """
        kept = []
        for index, line in enumerate(_turned(self.rows) if upright else self.rows):
            if index not in lines or copies or PACMAN in line:
                kept.append(line)
            if index in lines and copies > 1:
                kept.append(line.replace(PACMAN, FLOOR).replace(GHOST, FLOOR))
        return Drawing(_turned(kept) if upright else tuple(kept))

    def mirrored(self, tiles: Iterable[Tile], mirror: bool) -> set[Tile]:
        """The set of ``tiles``, plus their left-right mirror images if ``mirror`` is set."""
        return {(at, y) for x, y in tiles for at in (x, self.width - 1 - x if mirror else x)}

    def line_across(self, tile: Tile) -> list[Tile]:
        """The tiles of the row or column through ``tile`` that meets the border nearest to it."""
        x, y = tile
        if min(x, self.width - 1 - x) <= min(y, self.height - 1 - y):
            return [(at, y) for at in range(self.width)]
        return [(x, at) for at in range(self.height)]

    def around(self, tile: Tile) -> Iterator[Tile]:
        x, y = tile
        for dx, dy in (0, -1), (-1, 0), (0, 1), (1, 0):
            yield (x + dx) % self.width, (y + dy) % self.height


def _turned(rows: Iterable[str]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*rows, strict=True)))


def blank(width: int = 21, height: int = 21) -> Drawing:
    """The drawing of a new board: one corridor round a solid block of wall."""
    inside = width - 2
    top, bottom = (WALL + start.center(inside, DOT) + WALL for start in (GHOST, PACMAN))
    middle = WALL + DOT + WALL * (inside - 2) + DOT + WALL
    return Drawing((WALL * width, top, *[middle] * (height - 4), bottom, WALL * width))


class Editor:
    """A drawing being changed by strokes.

    A stroke lasts from `press` to `lift`. It draws or erases throughout, and is undone whole.
    """

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.cursor = drawing.width // 2, drawing.height // 2
        self.brush = BRUSHES[0]
        self.mirror = False
        self._past: list[_Rows] = []
        self._undone: list[_Rows] = []
        self._before_stroke: Drawing | None = None
        self._erasing = False

    @property
    def pen_down(self) -> bool:
        return self._before_stroke is not None

    def choose(self, brush: str) -> None:
        self.lift()
        self.brush = brush

    def press(self) -> None:
        """Begin a stroke at the cursor. It erases if what the brush draws is there already."""
        self.lift()
        drawing = self._before_stroke = self.drawing
        if self.brush == "tunnel":
            line = drawing.line_across(self.cursor)
            self._erasing = drawing[line[0]] in OPEN and drawing[line[-1]] in OPEN
        else:
            self._erasing = drawing[self.cursor] in _PAINTS[self.brush][True][1]
        self._paint()

    def move_to(self, place: Tile) -> None:
        """Move the cursor to ``place``, within the drawing. A stroke paints each tile passed."""
        right, bottom = self.drawing.width - 1, self.drawing.height - 1
        goal = min(max(place[0], 0), right), min(max(place[1], 0), bottom)
        while self.pen_down and self.cursor != goal:
            x, y = self.cursor
            dx, dy = goal[0] - x, goal[1] - y
            self.cursor = (x + dx // abs(dx), y) if abs(dx) >= abs(dy) else (x, y + dy // abs(dy))
            self._paint()
        self.cursor = goal

    def lift(self) -> None:
        before, self._before_stroke = self._before_stroke, None
        if before is not None and before != self.drawing:
            self._past.append(before.rows)
            self._undone.clear()

    def stretch(self, grow: bool, upright: bool) -> None:
        """Double (``grow``) or delete the cursor's column (``upright``) or row, as one stroke."""
        lines = {tile[not upright] for tile in self.drawing.mirrored([self.cursor], self.mirror)}
        after = self.drawing.stretched(lines, 2 if grow else 0, upright)
        if max(after.width, after.height) <= MOST_TILES:
            self.change_to(after)

    def change_to(self, drawing: Drawing) -> None:
        """Replace the whole drawing, as one stroke."""
        self.lift()
        self._before_stroke, self.drawing = self.drawing, drawing
        self.lift()
        self.move_to(self.cursor)

    def undo(self) -> None:
        self._travel(self._past, self._undone)

    def redo(self) -> None:
        self._travel(self._undone, self._past)

    def _travel(self, source: list[_Rows], left: list[_Rows]) -> None:
        self.lift()
        if source:
            left.append(self.drawing.rows)
            self.drawing = Drawing(source.pop())
            self.move_to(self.cursor)

    def _paint(self) -> None:
        drawing, tiles = self.drawing, [self.cursor]
        symbol, over = _PAINTS[self.brush][self._erasing]
        if self.brush == "tunnel":
            tiles = self._tunnel()
        elif self.brush == "Pac-Man":
            drawing = drawing.put(FLOOR, [drawing.pacman], PACMAN)
        mirror = self.mirror and self.brush != "Pac-Man"
        drawing = drawing.put(symbol, drawing.mirrored(tiles, mirror), over)
        if drawing != self.drawing:
            self.drawing = drawing

    def _tunnel(self) -> list[Tile]:
        """The tiles for the tunnel brush: the walls from each border to the first open tile.

        When erasing, they are only the two tiles on the border.
        """
        line = self.drawing.line_across(self.cursor)
        if self._erasing:
            return [line[0], line[-1]]
        ends = (takewhile(lambda t: self.drawing[t] in SOLID, end) for end in (line, line[::-1]))
        return [tile for end in ends for tile in end]
