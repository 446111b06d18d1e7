"""A drawing: rows in the symbols of the text format, which need not be a board yet."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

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
"""On each side. A larger drawing could not be redrawn between two keys."""


@dataclass(frozen=True)
class Drawing:
    """Rows of one length, which show exactly one Pac-Man."""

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
    def text(self) -> str:
        return "".join(row + "\n" for row in self.rows)

    @property
    def pacman(self) -> Tile:
        return min(self.showing(PACMAN))

    @cached_property
    def board(self) -> Board | None:
        """The part that Pac-Man can reach, as a file would give it. None if he is walled in."""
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
        """Without the food, on which neither the thresholds nor the tree depend."""
        return Drawing(tuple(r.replace(DOT, FLOOR).replace(ENERGIZER, FLOOR) for r in self.rows))

    def showing(self, symbols: str) -> frozenset[Tile]:
        return frozenset().union(*(self._tiles[symbol] for symbol in symbols))

    @cached_property
    def _tiles(self) -> dict[str, frozenset[Tile]]:
        return dict(zip(OPEN + SOLID, marked(self.rows, OPEN + SOLID), strict=True))

    def put(self, symbol: str, tiles: Iterable[Tile], over: str) -> Drawing:
        """With ``symbol`` on those of ``tiles`` that show one of ``over``."""
        rows = list(self.rows)
        for x, y in tiles:
            if rows[y][x] in over:
                rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
        return Drawing(tuple(rows))

    def stretched(self, lines: Container[int], copies: int, upright: bool) -> Drawing:
        """With so many ``copies`` of each of some columns, or rows. Pac-Man's stays."""
        kept = []
        for index, line in enumerate(_turned(self.rows) if upright else self.rows):
            if index not in lines or copies or PACMAN in line:
                kept.append(line)
            if index in lines and copies > 1:
                kept.append(line.replace(PACMAN, FLOOR).replace(GHOST, FLOOR))
        return Drawing(_turned(kept) if upright else tuple(kept))

    def mirrored(self, tiles: Iterable[Tile], mirror: bool) -> set[Tile]:
        """``tiles``, and with ``mirror`` their images from left to right too."""
        return {(at, y) for x, y in tiles for at in (x, self.width - 1 - x if mirror else x)}

    def line_across(self, tile: Tile) -> list[Tile]:
        """The row or column that leaves the drawing by the border nearest to ``tile``."""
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
    """A new board: one corridor round solid rock."""
    inside = width - 2
    top, bottom = (WALL + start.center(inside, DOT) + WALL for start in (GHOST, PACMAN))
    middle = WALL + DOT + WALL * (inside - 2) + DOT + WALL
    return Drawing((WALL * width, top, *[middle] * (height - 4), bottom, WALL * width))
