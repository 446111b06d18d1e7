"""Draws a scene as vertices and edges: a graph as it is laid out, a maze along its corridors."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from pacman_tui.maze.board import Board, Edge, Tile
from pacman_tui.maze.junctions import Corridor, JunctionGraph
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.ui.draw import diagram
from pacman_tui.ui.draw.canvas import BLANK, Canvas, Row
from pacman_tui.ui.draw.figures import Ghost, ghosts_of, pacman_of
from pacman_tui.ui.draw.floor import NET_WALLS, Layer, layers_of
from pacman_tui.ui.draw.net import posts_of
from pacman_tui.ui.draw.painter import draw_figures, draw_notices, landings, pen_for
from pacman_tui.ui.draw.pen import GAP, TARGET, Pen
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Viewport, aim, choose_scale

_OUTSIDE = "surface"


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
            view: Viewport = diagram.spread(board, columns, rows, profile)
        else:
            scale = choose_scale(board, columns, rows, profile)
            same = self._drawn and self._drawn[0] is board
            view = aim(board, scale, columns, rows, scene.followed, self.viewport if same else None)
        self.viewport = view
        chosen = scene.overlay.cursor or self.chosen
        corridors = _junctions(board)[1].get(chosen, []) if chosen else []
        layers = layers_of(scene, profile)
        drawn = board, view, layers, scene.overlay.path, corridors, scene.overlay.labels
        if drawn != self._drawn:
            self._drawn = drawn
            self._draw_edges(scene, view, layers, corridors)
        if not self._edges:
            self.viewport, canvas = None, Canvas([[BLANK] * columns] * rows)
            huge = len(board.names) > MOST_DRAWN
            why = "is too large to draw" if huge else "needs a larger window"
            canvas.centre(columns // 2, rows // 2, f"This graph {why}.", "muted")
            return canvas.rows
        pen = pen_for(Canvas(self._edges), view, profile)
        self._draw_game(pen, scene, layers, [corridor[-1] for corridor in corridors])
        plain = all(map(str.isascii, board.names))
        return pen.canvas.rows if plain else list(map(diagram.mended, pen.canvas.rows))

    def _draw_edges(
        self, scene: Scene, view: Viewport, layers: list[Layer], chosen: list[Corridor]
    ) -> None:
        board, overlay = scene.board, scene.overlay
        self._edges = []
        if len(board.names) > MOST_DRAWN or (
            board.names and diagram.closest(board, view) < diagram.CRAMPED
        ):
            return
        near = (t for y in view.ys for x in view.xs if (t := (x, y)) in board.tiles)
        tiles = board.tiles if board.names else frozenset(near)
        labels = {t: overlay.labels.get(t, name) for t, name in _junctions(board)[0].items()}
        self._names = diagram.short_names({t: labels[t] for t in tiles if t in labels}, view)
        self._tones, edges = _tones(board, tiles, overlay, layers)
        for way, tone in (*((corridor, "bright") for corridor in chosen), (overlay.path, "path")):
            for one, other in pairwise(way):
                edge = min(one, other), max(one, other)
                if edges.pop(edge, None):
                    edges[edge] = tone
        strokes = list(_strokes(board, view, edges))
        dots = [(view.cell(*tile), view.cell(*tile), tone) for tile, tone in self._tones.items()]
        zoned = [it for it in dots + strokes if overlay.zones and it[2].startswith("zone")]
        washes = [(start, end, f"{tone}-wash") for start, end, tone in zoned]
        floor = diagram.regions(washes, view, view.scale.across + (1.7 if board.names else -0.1))
        blocks = self._profile.blocks and bool(board.names)
        self._edges = diagram.lines(strokes, floor, view, blocks)

    def _draw_game(
        self, pen: Pen, scene: Scene, layers: list[Layer], neighbours: list[Tile]
    ) -> None:
        state, overlay, view = scene.state, scene.overlay, pen.viewport
        ghosts = ghosts_of(scene, state) if state else []
        covered = {ghost.place for ghost in ghosts}
        if state and scene.show_pacman:
            covered.add(pacman_of(scene, state).place)
        goals = {tile: ghost_tone(number) for number, tile in _goals(scene)}
        radius = (view.scale.across + 1 + bool(scene.board.names)) // 2 if view.scale.pixels else 0
        for tile, name in (dict.fromkeys(goals, TARGET) | self._names).items():
            if tile not in covered:
                tone = goals.get(tile) or self._tones.get(tile, "muted")
                diagram.draw_vertex(pen.canvas, view.cell(*tile), name, tone, radius, pen.profile)
        _draw_frames(pen, scene, ghosts)
        for tile in neighbours:
            _beside(pen, tile, -1, 0, "(", "bright", self._names.get(tile, ""))
            _beside(pen, tile, 1, 0, ")", "bright", self._names.get(tile, ""))
        if state:
            draw_figures(pen, replace(scene, overlay=Overlay()), state, ghosts)
        for tile, name in self._names.items():
            if tile in covered:
                _beside(pen, tile, 1, -1, name, "bright")
        # Where colours tell zones apart one sign is enough for each, and parts need none.
        for area, tone, sign in layers:
            if tone.startswith("zone") and (overlay.zones or not pen.profile.washes):
                vertices = sorted(self._names.keys() & area, key=lambda t: (t in covered, t))
                for tile in vertices[: 1 if pen.profile.washes else None]:
                    _beside(pen, tile, 1, 1, sign, tone)
        draw_notices(pen, scene)


def _strokes(board: Board, view: Viewport, edges: dict[Edge, str]) -> Iterator[diagram.Stroke]:
    """A line for each edge, but a tunnel leaves at both borders."""
    for (one, other), tone in edges.items():
        if board.names or math.dist(one, other) == 1:
            yield view.cell(*one), view.cell(*other), tone
            continue
        for (x, y), end in ((one, other), (other, one)):
            if way := board.direction((x, y), end):
                yield view.cell(x, y), view.cell(x + way.value[0], y + way.value[1]), tone


def _tones(
    board: Board, tiles: frozenset[Tile], overlay: Overlay, layers: list[Layer]
) -> tuple[dict[Tile, str], dict[Edge, str]]:
    """The tones of tiles and of edges. The edges come in the order of drawing."""
    pairs = sorted({(min(a, b), max(a, b)) for a in tiles for b in board.neighbours[a]})
    edges = dict.fromkeys(pairs, "faint" if overlay.zones else "rule" if layers else "wall")
    tones = dict.fromkeys(tiles, _OUTSIDE if layers else "text")
    for area, tone, _ in layers:
        cut_off = tone in NET_WALLS or tone in overlay.parts  # its edges reach to the guards
        tones.update(dict.fromkeys(tiles & area, "text" if tone == "open" else tone))
        for edge in pairs:
            if area.issuperset(edge) or (cut_off and not area.isdisjoint(edge)):
                del edges[edge]
                edges[edge] = NET_WALLS.get(tone, tone)
    return tones, edges


def _goals(scene: Scene) -> list[tuple[int, Tile]]:
    """The tile that each ghost on the move is making for."""
    intent, state = scene.overlay.intent, scene.state
    if scene.flying or not (intent and state):
        return landings(scene)
    pairs = enumerate(zip(intent.targets, state.ghosts, strict=False))
    return [(ghost, to) for ghost, (to, at) in pairs if to and to != at and to in intent.bag]


def _draw_frames(pen: Pen, scene: Scene, ghosts: list[Ghost]) -> None:
    intent = scene.overlay.intent
    for tile in posts_of(intent) if intent else ():
        pen.frame(tile, "bag", "thin")
    for ghost in ghosts:
        if ghost.guard:
            pen.frame(ghost.place, "bag", "heavy")
    for number, tile in landings(scene):
        pen.frame(tile, ghost_tone(number), "heavy")
    if intent and intent.gap is not None:
        pen.frame(intent.gap, "gap", "heavy")
        (column, row), down = pen.viewport.cell(*intent.gap), _rows_out(pen)
        pen.canvas.centre(column, row + down, GAP, "background", "gap")
        pen.kept.update((column + dx, row + down) for dx in (-1, 0, 1))
    for mark in scene.overlay.marks:
        pen.text(mark.tile, mark.text, "background", mark.tone)


def _rows_out(pen: Pen) -> int:
    """From the middle of a figure to its frame."""
    scale = pen.viewport.scale
    return -(-scale.down // scale.points_a_row)


def _beside(pen: Pen, tile: Tile, dx: int, dy: int, text: str, tone: str, name: str = "") -> None:
    """Put text on a side or a corner of a vertex's frame, clear of its name."""
    (column, row), view = pen.viewport.cell(*tile), pen.viewport
    column += dx * max(view.scale.across + view.scale.pixels, len(name) // 2 + 1)
    row += dy * _rows_out(pen)
    if (column, row) not in pen.kept:
        pen.canvas.write(min(column, view.columns - len(text)), row, text, tone)
