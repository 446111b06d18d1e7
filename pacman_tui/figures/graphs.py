"""A board that stands for a graph, drawn as vertices and edges."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from pacman_tui.errors import TooCostly
from pacman_tui.figures.panel import (
    INK,
    PAPER,
    Panel,
    Point,
    label_width,
    shade,
    short,
)
from pacman_tui.maze.board import Board, Edge, Tile, reading_order
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.limits import MOST_DRAWN

_VERTEX = 30


class GraphFigure:
    """The pictures of a board that stands for a graph."""

    def __init__(self, board: Board, corner: float = 0.5) -> None:
        if len(board.tiles) > MOST_DRAWN:
            raise TooCostly(
                f"a drawn graph has at most {MOST_DRAWN} vertices, not {len(board.tiles):,}"
            )
        self._edges, self._corner = board.edges, corner
        self._labels = {tile: short(text) for tile, text in JunctionGraph.of(board).labels.items()}
        widths = {tile: label_width(text, _VERTEX) for tile, text in self._labels.items()}
        roomy = (
            min(
                ((widths[a] + widths[b]) / 2 + 16) / max(abs(a[0] - b[0]), 1e-9),
                (_VERTEX + 16) / max(abs(a[1] - b[1]), 1e-9),
            )
            for a, b in combinations(widths, 2)
        )
        side = 110 * math.sqrt(len(widths))
        scale = max(side / max(board.width, board.height), *roomy)
        left, top = max(widths.values()) / 2 + _VERTEX, 1.5 * _VERTEX
        self._at = {(x, y): (left + scale * x, top + scale * y) for x, y in widths}
        self._widths = widths
        xs, ys = zip(*self._at.values(), strict=True)
        self._size = max(xs) + left, max(ys) + top

    def board(self) -> Panel:
        return self.graph()

    def graph(self, fills: Mapping[Tile, str] | None = None) -> Panel:
        panel = Panel(*self._size)
        panel.lines(self._strokes(self._edges), INK, 2)
        self._label(panel, fills or {})
        return panel

    def cut(self, bag: Collection[Tile], sides: Sequence[Collection[Tile]]) -> Panel:
        fills = {tile: shade(index) for index, side in enumerate(sides) for tile in side}
        return self.graph(fills | dict.fromkeys(bag, INK))

    def zones(self, zones: Sequence[Collection[Tile]]) -> Panel:
        panel = Panel(*self._size)
        for index, zone in enumerate(zones):
            inner = self._strokes(e for e in self._edges if e[0] in zone and e[1] in zone)
            for colour, rim in ((INK, 3), (shade(index), 0)):
                panel.lines(inner, colour, 16 + rim)
                panel.lines(map(self._span, sorted(zone)), colour, _VERTEX + 14 + rim)
        panel.lines(self._strokes(self._edges), INK, 1.5)
        self._label(panel, {})
        for index, zone in enumerate(zones):
            x, y = self._span(min(zone, key=reading_order))[0]
            panel.label(
                (x - 0.75 * _VERTEX, y - 0.75 * _VERTEX), str(index + 1), 22, shade(index), 0.2
            )
        return panel

    def _span(self, tile: Tile) -> Sequence[Point]:
        """The middles of the two round ends of a vertex."""
        (x, y), reach = self._at[tile], (self._widths[tile] - _VERTEX) / 2
        return (x - reach, y), (x + reach, y)

    def _strokes(self, edges: Iterable[Edge]) -> list[Sequence[Point]]:
        return [(self._at[one], self._at[other]) for one, other in edges]

    def _label(self, panel: Panel, fills: Mapping[Tile, str]) -> None:
        for tile, label in self._labels.items():
            panel.label(self._at[tile], label, _VERTEX, fills.get(tile, PAPER), self._corner)
