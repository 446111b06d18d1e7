"""Draws a scene as vertices and edges: a graph as it is laid out, a maze along its corridors.

A tone is a colour's name, and a figure is Pac-Man or a ghost.
"""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, pairwise, product

from rich.cells import cell_len, set_cell_size

from pacman_tui.maze.board import Board, Edge, Tile
from pacman_tui.maze.junctions import Corridor, JunctionGraph
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.ui.draw import painter
from pacman_tui.ui.draw.canvas import BLANK, FLOOR, Canvas, Cell, Row, box_lines
from pacman_tui.ui.draw.figures import ghosts_of, pacman_of
from pacman_tui.ui.draw.floor import FAR, LIT, Area, areas_of
from pacman_tui.ui.draw.pen import TARGET, Pen
from pacman_tui.ui.draw.profile import GROUNDS, TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, SPRITES, Scale, Viewport, aim, choose_scale
from pacman_tui.ui.draw.sprites import disc

_Stroke = tuple[Cell, Cell, str]
"""A straight line between two cells, and its tone."""

_CRAMPED = 2.5
"""In columns: vertices that come closer than this cannot be told apart."""

_LONGEST_EDGE = 60
"""In columns: a graph of a few vertices need not fill a large window."""
_CELLS_A_THICK_EDGE = 56
"""Pixels make the smoother lines, but in less room than this they run together."""
_LONGEST_NAME = 9
_SECOND_HALF = "\u200b"
"""A placeholder for the second cell of a character that is two columns wide."""


@lru_cache(maxsize=2)
def _junctions(board: Board) -> tuple[dict[Tile, str], dict[Tile, list[Corridor]]]:
    """Each vertex's label, and the corridors that lead from it."""
    graph = JunctionGraph.of(board)
    leaving: dict[Tile, list[Corridor]] = {vertex: [] for vertex in graph.vertices}
    for corridor in graph.corridors:
        leaving[corridor[0]].append(corridor)
        leaving[corridor[-1]].append(corridor[::-1])
    return graph.labels, leaving


class GraphPainter:
    """Paints scenes, keeping the vertices and edges for as long as they look the same."""

    def __init__(self, profile: TerminalProfile) -> None:
        self._profile = profile
        self.viewport: Viewport | None = None
        self.chosen: Tile | None = None
        """The vertex whose neighbours are marked, where a scene has no cursor."""
        self._drawn: tuple[object, ...] = ()
        self._edges: list[Row] = []
        self._names: dict[Tile, str] = {}
        self._tones: dict[Tile, str] = {}

    def paint(self, scene: Scene, columns: int, rows: int) -> list[Row]:
        board, profile = scene.board, self._profile
        if board.names:
            view: Viewport = _spread(board, columns, rows, profile)
        else:
            scale = choose_scale(board, columns, rows, profile)
            same = self._drawn and self._drawn[0] is board
            view = aim(board, scale, columns, rows, scene.followed, self.viewport if same else None)
        self.viewport = view
        chosen = scene.overlay.cursor or self.chosen
        corridors = _junctions(board)[1].get(chosen, []) if chosen else []
        areas = areas_of(scene.overlay)
        drawn = board, view, areas, scene.overlay.path, corridors, scene.overlay.labels
        if drawn != self._drawn:
            self._drawn = drawn
            self._draw_edges(scene, view, areas, corridors)
        if not self._edges:
            self.viewport, canvas = None, Canvas([[BLANK] * columns] * rows)
            huge = len(board.names) > MOST_DRAWN
            why = "is too large to draw" if huge else "needs a larger window"
            canvas.centre(columns // 2, rows // 2, f"This graph {why}.", "muted")
            return canvas.rows
        pen = painter.pen_for(Canvas(self._edges), view, profile)
        self._draw_game(pen, painter.steadied(scene, profile), areas, {it[-1] for it in corridors})
        plain = all(map(str.isascii, board.names))
        return pen.canvas.rows if plain else list(map(_mended, pen.canvas.rows))

    def _draw_edges(
        self, scene: Scene, view: Viewport, areas: list[Area], chosen: list[Corridor]
    ) -> None:
        board, overlay = scene.board, scene.overlay
        self._edges = []
        if _cramped(board, view):
            return
        tiles = board.tiles if board.names else board.tiles.intersection(product(view.xs, view.ys))
        labels = {t: overlay.labels.get(t, name) for t, name in _junctions(board)[0].items()}
        self._names = _short_names({t: labels[t] for t in tiles if t in labels}, view)
        self._tones, edges = _tones(board, tiles, overlay, areas)
        for way, tone in (*((corridor, "bright") for corridor in chosen), (overlay.path, "pacman")):
            for one, other in pairwise(way):
                edge = min(one, other), max(one, other)
                if edges.pop(edge, None):
                    edges[edge] = tone
        blocks = self._profile.blocks and bool(board.names)
        strokes = [(*it, edges[e]) for e in edges for it in painter.lines_of(board, view, *e)]
        self._edges = _lines(strokes, view, blocks)

    def _draw_game(self, pen: Pen, scene: Scene, areas: list[Area], neighbours: set[Tile]) -> None:
        """Draw the vertices, figures and notes. The names of ``neighbours`` go in brackets."""
        scene = replace(scene, overlay=replace(scene.overlay, labels=self._names))
        covered, view = _covered(scene), pen.viewport
        tones = self._tones | _net_tones(scene)
        radius = (view.scale.across + 1 + bool(scene.board.names)) // 2 if view.scale.pixels else 0
        names = dict.fromkeys(painter.targets_of(scene).values(), TARGET) | self._names
        for tile, name in names.items():
            if tile not in covered:
                name = f"({name})" if tile in neighbours else name
                cell, tone = view.cell(*tile), tones.get(tile, "muted")
                _draw_vertex(pen.canvas, cell, name, tone, radius, pen.profile)
                pen.kept.update((cell[0] + dx, cell[1]) for dx in range(-len(name), len(name) + 1))
        painter.draw_marks(pen, scene)
        painter.draw_figures(pen, scene)
        for tile, name in self._names.items():
            if tile in covered and covered[tile] != name:
                pen.note(tile, name, "bright")
        self._number_zones(pen, scene, areas)
        painter.draw_notes(pen, scene)

    def _number_zones(self, pen: Pen, scene: Scene, areas: list[Area]) -> None:
        """Number the zones (marked areas): on one vertex each, or on all if there is no colour."""
        plain = pen.profile.colours == "none"
        for tiles, tone, sign, _ in areas:
            if tone.startswith("zone") and (scene.overlay.zones or plain):
                for tile in sorted(self._names.keys() & tiles)[: None if plain else 1]:
                    pen.note(tile, sign, tone, FLOOR)


def _cramped(board: Board, view: Viewport) -> bool:
    """Whether a graph has too many vertices to tell apart."""
    vertices = len(board.names)
    return vertices > MOST_DRAWN or (vertices > 0 and _closest(board, view) < _CRAMPED)


def _covered(scene: Scene) -> dict[tuple[float, float], str]:
    """The place of each figure, with the character drawn on it: a ghost's badge, or ""."""
    if (state := scene.state) is None:
        return {}
    covered = {ghost.place: ghost.badge(True) for ghost in ghosts_of(scene, state)}
    return covered | ({pacman_of(scene, state).place: ""} if scene.show_pacman else {})


def _net_tones(scene: Scene) -> dict[Tile, str]:
    """The tones of a highlighted vertex set, the ghosts' targets, and the exit left unguarded."""
    intent, gap = scene.overlay.intent, scene.overlay.gap
    tones = dict.fromkeys(intent.bag if intent and not intent.roles else (), "bag")
    tones |= {tile: ghost_tone(ghost) for ghost, tile in painter.targets_of(scene).items()}
    return tones | ({gap.tile: "gap"} if gap else {})


def _tones(
    board: Board, tiles: frozenset[Tile], overlay: Overlay, areas: list[Area]
) -> tuple[dict[Tile, str], dict[Edge, str]]:
    """The tones of tiles and of edges. The edges come in the order of drawing."""
    pairs = sorted({(min(a, b), max(a, b)) for a in tiles for b in board.neighbours[a]})
    edges = dict.fromkeys(pairs, FAR if areas else "wall")
    tones = dict.fromkeys(tiles, "surface" if areas else "accent")
    for area, tone, *_ in areas:
        cut_off = tone == LIT or tone in overlay.parts  # its edges reach to the guards
        tones.update(dict.fromkeys(tiles & area, "accent" if tone == LIT else tone))
        for edge in pairs:
            if area.issuperset(edge) or (cut_off and not area.isdisjoint(edge)):
                del edges[edge]
                edges[edge] = tone
    return tones, edges


@dataclass(frozen=True)
class _Spread(Viewport):
    """A window that holds a whole graph. The ``scale`` gives only the size of the figures."""

    middle: tuple[float, float]
    stretch: tuple[float, float]
    """The columns and the rows from one tile to the next."""

    def point(self, x: float, y: float) -> tuple[int, int]:
        column = self.left + round((x - self.middle[0]) * self.stretch[0])
        row = self.top + round((y - self.middle[1]) * self.stretch[1])
        return column, row * self.scale.points_a_row

    def tile_at(self, board: Board, column: int, row: int) -> Tile | None:
        gaps = {tile: _distance(self.cell(*tile), (column, row)) for tile in board.neighbours}
        nearest = min(gaps, key=gaps.__getitem__)
        return nearest if gaps[nearest] <= 2 * self.scale.across + 1 else None


def _distance(one: Cell, other: Cell) -> float:
    """The distance between two cells in columns, counting a row as two columns."""
    return math.hypot(one[0] - other[0], 2 * (one[1] - other[1]))


@lru_cache(maxsize=8)
def _spread(board: Board, columns: int, rows: int, profile: TerminalProfile) -> _Spread:
    """A view of a whole graph, with the largest figures that leave its edges visible."""
    for scale in SPRITES[1:] if profile.blocks else ():
        view = _spread_at(board, columns, rows, scale)
        if _closest(board, view) >= 3.5 * scale.across and rows >= 8 * scale.across:
            return view
    return _spread_at(board, columns, rows, GLYPHS)


def _spread_at(board: Board, columns: int, rows: int, scale: Scale) -> _Spread:
    """A graph as large as fits with room for its figures. It may be stretched a little wide."""
    margin, slack = (scale.across // 2 + 1, 1.15) if scale.pixels else (1, 1.5)
    width, height = board.width - 2, board.height - 2
    half = (columns - 1) // 2, (rows - 1) // 2
    shortest = min(math.dist(*edge) for edge in board.edges)
    across = min(2 * max(half[0] - 2 * margin - 2, 1) / (width or 1), _LONGEST_EDGE / shortest)
    down = 2 * max(half[1] - margin, 1) / (height or 1)
    stretch = min(across, 2 * down * slack), min(down, across / 2)
    return _Spread(scale, columns, rows, *half, (width / 2, height / 2), stretch)


def _closest(board: Board, view: Viewport) -> float:
    """The least distance between two vertices."""
    return min(_distance(*pair) for pair in combinations((view.cell(*t) for t in board.tiles), 2))


def _lines(strokes: list[_Stroke], view: Viewport, blocks: bool) -> list[Row]:
    """Draw the edges (``strokes``): in pixels if ``blocks`` and there is room, else as lines."""
    canvas = Canvas([[BLANK] * view.columns] * view.rows)
    level = dict.fromkeys(it for it in strokes if it[0][0] == it[1][0] or it[0][1] == it[1][1])
    roomy = view.columns * view.rows >= _CELLS_A_THICK_EDGE * len(strokes)
    thick = blocks and roomy and (view.scale.pixels or len(level) < len(strokes))
    for start, end, tone in strokes:
        if thick:
            _draw_pixels(canvas, start, end, tone, view.scale.across - view.scale.pixels)
        elif (start, end, tone) not in level:
            _draw_slashes(canvas, start, end, tone)
    for cell, sign in box_lines((it[:2], it[2]) for it in level if not thick).items():
        canvas.write(*cell, *sign)
    return canvas.rows


def _draw_pixels(canvas: Canvas, start: Cell, end: Cell, tone: str, clear: int) -> None:
    """Draw a line of pixels that stops ``clear`` short of its ends, where figures may stand."""
    ends = [(column, 2 * row + 0.49) for column, row in (start, end)]
    for dot in _along(*ends[0], *ends[1]):
        if all(math.dist(dot, it) >= clear for it in ends):
            canvas.stamp(round(dot[0]), round(dot[1]), [(0, 0, tone)])


def _along(
    x: float, y: float, to_x: float, to_y: float, steps: int | None = None
) -> Iterator[tuple[float, float]]:
    steps = steps or max(round(abs(to_x - x)), round(abs(to_y - y)), 1)
    return ((x + (to_x - x) * at / steps, y + (to_y - y) * at / steps) for at in range(steps + 1))


def _draw_slashes(canvas: Canvas, start: Cell, end: Cell, tone: str) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) > 2.4 * abs(dy):
        for x, y in _along(*start, *end):
            canvas.write(round(x), round(y), "'─."[min(int(3 * (y - round(y) + 0.5)), 2)], tone)
    else:
        sign = "|" if abs(dx) < 0.4 * abs(dy) else "\\" if dx * dy > 0 else "/"
        for x, y in _along(*start, *end, abs(dy)):
            canvas.write(round(x), round(y), sign, tone)


def _draw_vertex(
    canvas: Canvas, spot: Cell, name: str, tone: str, radius: int, profile: TerminalProfile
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


def _short_names(names: dict[Tile, str], view: Viewport) -> dict[Tile, str]:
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


def _mended(row: Row) -> Row:
    """A row in which a wide character that is half hidden has become a blank."""
    signs = [" ", *(cell[0] for cell in row), " "]

    def is_half(x: int) -> bool:
        if signs[x] == _SECOND_HALF:
            return cell_len(signs[x - 1]) != 2
        return cell_len(signs[x]) == 2 and signs[x + 1] != _SECOND_HALF

    return [(" ", *cell[1:]) if is_half(x) else cell for x, cell in enumerate(row, 1)]
