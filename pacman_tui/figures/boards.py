"""The pictures of a board: `MazeFigure` for one of tiles, and `GraphFigure` for a graph.

Each is drawn on a `Panel`, a piece of an SVG. A *territory* is the part of the board that the
ghosts leave to Pac-Man. *Zones* are disjoint, connected sets of tiles.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

import networkx as nx

from pacman_tui.errors import TooCostly
from pacman_tui.figures.panel import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    Panel,
    Point,
    label_width,
    shade,
    short,
)
from pacman_tui.maze.board import Board, Edge, Tile, reading_order
from pacman_tui.maze.junctions import Corridor, JunctionGraph
from pacman_tui.maze.limits import MOST_DRAWN

Labels = Mapping[Tile, str]

_LONGEST_SIDE = 201
_TILE, _VERTEX = 24, 30
_WALL, TERRITORY = "#e4e9f4", "#ffd966"


def figure_of(board: Board, labels: Labels | None = None) -> "MazeFigure | GraphFigure":
    """The object that draws ``board``, with ``labels`` in place of the junctions' default letters.

    Raises TooCostly if the board is too large to draw.
    """
    return GraphFigure(board, labels) if board.names else MazeFigure(board, labels)


class MazeFigure:
    """The pictures of a board of tiles."""

    def __init__(self, board: Board, labels: Labels | None = None) -> None:
        if max(board.width, board.height) > _LONGEST_SIDE:
            raise TooCostly(f"a picture has at most {_LONGEST_SIDE} tiles a side")
        self._board = board
        self._junctions = JunctionGraph.of(board)
        self._labels = labels or self._junctions.labels
        # Where junctions touch, the labels keep their size and all else grows, to show the edges.
        self._zoom = 1.6 if 2 in map(len, self._junctions.corridors) else 1
        self.actor = 1.3 * _TILE / math.sqrt(self._zoom)
        """The size of a ghost."""

    def board(self) -> Panel:
        panel, board = self._maze(_WALL), self._board
        panel.lines(([_at(tile)] for tile in sorted(board.dots)), FAINT, 4)
        panel.lines(([_at(tile)] for tile in sorted(board.energizers)), MUTED, 11)
        self.label(panel)
        return panel

    def graph(self) -> Panel:
        """Draw the junctions, with an edge for each corridor: straight if there is room."""
        panel, labels = self._panel(), self._junctions.labels
        pen = 2 / self._zoom
        for corridor in self._junctions.corridors:
            strokes = self.strokes(pairwise(corridor))
            if len(strokes) >= len(corridor):
                panel.lines(strokes, INK, pen, dashed=True)
            elif self._has_clear_view(corridor):
                panel.lines([(_at(corridor[0]), _at(corridor[-1]))], INK, pen)
            else:
                panel.lines([_smoothed([*map(_at, corridor)])], INK, pen)
            for path in (corridor, corridor[::-1]):
                if exit := next((e for e in pairwise(path) if math.dist(*e) > 1), None):
                    x, y = self._toward(*exit, 0.5 + 0.4 / self._zoom)
                    panel.text((x, y), labels[path[-1]], 13 / self._zoom, MUTED)
        self.label(panel)
        return panel

    def cut(self, bag: Collection[Tile], sides: Sequence[Collection[Tile]]) -> Panel:
        panel = self._maze(PAPER)
        for index, side in enumerate(sides):
            self._fill(panel, {*side, *bag}, shade(index), _TILE - 4, side)
        fills = {tile: shade(index) for index, side in enumerate(sides) for tile in side}
        self._open_tunnels(panel)
        self.label(panel, fills | dict.fromkeys(bag, INK))
        return panel

    def zones(self, zones: Sequence[Collection[Tile]]) -> Panel:
        """Draw the zones like countries on a map. Each wall takes the nearest zone's colour."""
        board = self._board
        panel = self._panel()
        owners = _nearest_zones(board, zones)
        for index in range(-1, len(zones)):
            quarters = (
                _at((x / 2 - 0.25, y / 2 - 0.25)) for (x, y), it in owners.items() if it == index
            )
            panel.squares(quarters, _TILE / 2, _WALL if index < 0 else shade(index))
        for colour, width in ((MUTED, 9), (PAPER, 7.5)):
            panel.lines(self.strokes(board.edges), colour, width / self._zoom)
        panel.lines(_borders(owners), INK, 2.5 / self._zoom)
        for index, zone in enumerate(zones):
            flat = nx.Graph([e for e in board.graph.subgraph(zone).edges if math.dist(*e) == 1])
            flat.add_nodes_from(zone)
            for piece in sorted(map(sorted, nx.connected_components(flat))):
                panel.label(
                    _at(_middle(piece)), str(index + 1), _TILE / self._zoom, shade(index), 0.2
                )
        self._open_tunnels(panel)
        return panel

    def ground(self) -> Panel:
        """The empty board, for a game to be drawn on."""
        return self._maze(_WALL)

    def light(self, panel: Panel, territory: Collection[Tile]) -> None:
        """Colour a territory, and dot it so that it shows in grey too."""
        self._fill(panel, territory, TERRITORY, _TILE - 4)
        self._open_tunnels(panel)
        panel.lines(([_at(tile)] for tile in sorted(territory)), INK, 4)

    def at(self, tile: Tile) -> Point:
        return _at(tile)

    def _panel(self) -> Panel:
        return Panel(self._board.width * _TILE, self._board.height * _TILE, self._zoom)

    def _maze(self, wall: str) -> Panel:
        board = self._board
        panel = self._panel()
        width, height = board.width * _TILE, board.height * _TILE
        panel.box((width / 2, height / 2), width, height, 8, wall, _WALL)
        self._fill(panel, board.tiles, MUTED, _TILE - 1)
        self._fill(panel, board.tiles, PAPER, _TILE - 4)
        self._open_tunnels(panel)
        return panel

    def _open_tunnels(self, panel: Panel) -> None:
        """Draw each corridor that wraps round the border as open, so it looks like no dead end."""
        exits = (step for edge in sorted(self._board.tunnels) for step in (edge, edge[::-1]))
        panel.squares((self._toward(*step, 1) for step in exits), _TILE, PAPER)

    def _fill(
        self,
        panel: Panel,
        tiles: Collection[Tile],
        colour: str,
        width: float,
        touching: Collection[Tile] | None = None,
    ) -> None:
        """Paint the floor of ``tiles``. With ``touching``, paint only the edges at those tiles."""
        inside = set(tiles)
        own = inside if touching is None else set(touching)
        neighbours = self._board.neighbours
        edges = sorted({(min(a, b), max(a, b)) for a in own for b in neighbours[a] if b in inside})
        alone = [[_at(tile)] for tile in own if inside.isdisjoint(neighbours[tile])]
        panel.lines([*self.strokes(edges), *alone], colour, width)
        joined = set(edges)
        rooms = (
            (x + 0.5, y + 0.5)
            for (x, y), end in edges
            if end == (x + 1, y)
            and joined
            >= {((x, y), (x, y + 1)), (end, (x + 1, y + 1)), ((x, y + 1), (x + 1, y + 1))}
        )
        panel.squares(map(_at, rooms), _TILE, colour)

    def strokes(self, edges: Iterable[Edge]) -> list[Sequence[Point]]:
        """A line segment for each edge, or two (one to each border) if it wraps round the board."""
        strokes: list[Sequence[Point]] = []
        for one, other in edges:
            if math.dist(one, other) == 1:
                strokes.append((_at(one), _at(other)))
            else:
                strokes.append((_at(one), self._toward(one, other, 0.5)))
                strokes.append((self._toward(other, one, 0.5), _at(other)))
        return strokes

    def _toward(self, tile: Tile, neighbour: Tile, share: float) -> Point:
        direction = self._board.direction(tile, neighbour)
        assert direction is not None
        dx, dy = direction.value
        return _at((tile[0] + share * dx, tile[1] + share * dy))

    def label(self, panel: Panel, fills: Mapping[Tile, str] | None = None) -> None:
        for tile, label in self._labels.items():
            fill, side = (fills or {}).get(tile, PAPER), (_TILE - 1) / self._zoom
            panel.box(_at(tile), side, side, side / 2, fill)
            size = (15, 12, 9)[min(len(label), 3) - 1] / self._zoom
            panel.text(_at(tile), label, size, PAPER if fill == INK else INK)

    def _has_clear_view(self, corridor: Corridor) -> bool:
        """Whether a straight line between the corridor's ends keeps clear of other open tiles."""
        (x0, y0), (x1, y1) = corridor[0], corridor[-1]
        steps, own, labels = 4 * len(corridor), set(corridor), self._junctions.labels
        for step in range(steps):
            x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
            for tile in product((int(x), int(x) + 1), (int(y), int(y) + 1)):
                is_other = tile in self._board.tiles and tile not in own
                if is_other and math.dist(tile, (x, y)) < (0.9 if tile in labels else 0.5):
                    return False
        return True


class GraphFigure:
    """The pictures of a board that was made from an abstract graph: labelled vertices and edges."""

    actor = 1.3 * _VERTEX
    """The size of a ghost."""

    def __init__(self, board: Board, labels: Labels | None = None, corner: float = 0.5) -> None:
        if len(board.tiles) > MOST_DRAWN:
            raise TooCostly(
                f"a drawn graph has at most {MOST_DRAWN} vertices, not {len(board.tiles):,}"
            )
        self._edges, self._corner = board.edges, corner
        labels = labels or JunctionGraph.of(board).labels
        self._labels = {tile: short(text) for tile, text in labels.items()}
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
        panel = self.ground()
        self.label(panel, fills)
        return panel

    def cut(self, bag: Collection[Tile], sides: Sequence[Collection[Tile]]) -> Panel:
        fills = {tile: shade(index) for index, side in enumerate(sides) for tile in side}
        return self.graph(fills | dict.fromkeys(bag, INK))

    def zones(self, zones: Sequence[Collection[Tile]]) -> Panel:
        panel = Panel(*self._size)
        for index, zone in enumerate(zones):
            self.light(panel, zone, shade(index))
        panel.lines(self.strokes(self._edges), INK, 1.5)
        self.label(panel)
        for index, zone in enumerate(zones):
            x, y = self._span(min(zone, key=reading_order))[0]
            panel.label(
                (x - 0.75 * _VERTEX, y - 0.75 * _VERTEX), str(index + 1), 22, shade(index), 0.2
            )
        return panel

    def ground(self) -> Panel:
        """The edges alone, for a game to be drawn on."""
        panel = Panel(*self._size)
        panel.lines(self.strokes(self._edges), INK, 2)
        return panel

    def light(self, panel: Panel, territory: Collection[Tile], fill: str = TERRITORY) -> None:
        """Colour a territory, and outline it so that it shows in grey too."""
        inner = self.strokes(e for e in self._edges if e[0] in territory and e[1] in territory)
        for colour, rim in ((INK, 3), (fill, 0)):
            panel.lines(inner, colour, 16 + rim)
            panel.lines(map(self._span, sorted(territory)), colour, _VERTEX + 16 + rim)
        panel.lines(inner, INK, 1.5)

    def at(self, tile: Tile) -> Point:
        return self._at[tile]

    def _span(self, tile: Tile) -> Sequence[Point]:
        """The centres of the two round ends of the pill shape in which a vertex is drawn."""
        (x, y), reach = self._at[tile], (self._widths[tile] - _VERTEX) / 2
        return (x - reach, y), (x + reach, y)

    def strokes(self, edges: Iterable[Edge]) -> list[Sequence[Point]]:
        return [(self._at[one], self._at[other]) for one, other in edges]

    def label(self, panel: Panel, fills: Mapping[Tile, str] | None = None) -> None:
        for tile, label in self._labels.items():
            panel.label(
                self._at[tile], label, _VERTEX, (fills or {}).get(tile, PAPER), self._corner
            )


def _at(tile: Point) -> Point:
    return (tile[0] + 0.5) * _TILE, (tile[1] + 0.5) * _TILE


def _nearest_zones(board: Board, zones: Sequence[Collection[Tile]]) -> dict[Tile, int]:
    """The index of the zone that colours each quarter of a tile or wall, or -1 for no zone."""
    zone_of = {tile: index for index, zone in enumerate(zones) for tile in zone}
    owners = {
        (2 * x + dx, 2 * y + dy): zone_of.get((x, y), -1)
        for x, y in board.neighbours
        for dx, dy in product((0, 1), repeat=2)
    }
    front = dict(owners)
    while front:
        grown = {}
        for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
            for (x, y), owner in front.items():
                near = x + dx, y + dy
                is_inside = 0 <= near[0] < 2 * board.width and 0 <= near[1] < 2 * board.height
                if is_inside and near not in owners:
                    owners[near] = grown[near] = owner
        front = grown
    return owners


def _borders(owners: Mapping[Tile, int]) -> Iterator[Sequence[Point]]:
    side = _TILE / 2
    for (x, y), owner in owners.items():
        corner = (x + 1) * side, (y + 1) * side
        if owners.get((x + 1, y), owner) != owner:
            yield corner, (corner[0], y * side)
        if owners.get((x, y + 1), owner) != owner:
            yield corner, (x * side, corner[1])


def _middle(tiles: Sequence[Tile]) -> Tile:
    centre = [sum(axis) / len(tiles) for axis in zip(*tiles, strict=True)]
    return min(tiles, key=lambda tile: math.dist(tile, centre))


def _smoothed(points: list[Point]) -> list[Point]:
    """A line with its corners cut, again and again, until they are round."""
    for _ in range(3):
        inner = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *inner, points[-1]]
    return points
