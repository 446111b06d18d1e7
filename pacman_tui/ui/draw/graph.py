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
from pacman_tui.ui.draw.canvas import BLANK, FLOOR, Canvas, Row
from pacman_tui.ui.draw.figures import ghosts_of, pacman_of
from pacman_tui.ui.draw.floor import FAR, LIT, Area, areas_of
from pacman_tui.ui.draw.painter import (
    draw_figures,
    draw_marks,
    draw_notes,
    pen_for,
    steadied,
    targets_of,
)
from pacman_tui.ui.draw.pen import TARGET, Pen
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Viewport, aim, choose_scale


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
        pen = pen_for(Canvas(self._edges), view, profile)
        self._draw_game(pen, steadied(scene, profile), areas, {it[-1] for it in corridors})
        plain = all(map(str.isascii, board.names))
        return pen.canvas.rows if plain else list(map(diagram.mended, pen.canvas.rows))

    def _draw_edges(
        self, scene: Scene, view: Viewport, areas: list[Area], chosen: list[Corridor]
    ) -> None:
        board, overlay = scene.board, scene.overlay
        self._edges = []
        if _cramped(board, view):
            return
        near = (t for y in view.ys for x in view.xs if (t := (x, y)) in board.tiles)
        tiles = board.tiles if board.names else frozenset(near)
        labels = {t: overlay.labels.get(t, name) for t, name in _junctions(board)[0].items()}
        self._names = diagram.short_names({t: labels[t] for t in tiles if t in labels}, view)
        self._tones, edges = _tones(board, tiles, overlay, areas)
        for way, tone in (*((corridor, "bright") for corridor in chosen), (overlay.path, "pacman")):
            for one, other in pairwise(way):
                edge = min(one, other), max(one, other)
                if edges.pop(edge, None):
                    edges[edge] = tone
        blocks = self._profile.blocks and bool(board.names)
        self._edges = diagram.lines(list(_strokes(board, view, edges)), view, blocks)

    def _draw_game(self, pen: Pen, scene: Scene, areas: list[Area], neighbours: set[Tile]) -> None:
        scene = replace(scene, overlay=replace(scene.overlay, labels=self._names))
        covered, view = _covered(scene), pen.viewport
        tones = self._tones | dict.fromkeys(neighbours, "accent") | _net_tones(scene)
        radius = (view.scale.across + 1 + bool(scene.board.names)) // 2 if view.scale.pixels else 0
        for tile, name in (dict.fromkeys(targets_of(scene).values(), TARGET) | self._names).items():
            if tile not in covered:
                name = f"({name})" if tile in neighbours else name
                cell, tone = view.cell(*tile), tones.get(tile, "muted")
                diagram.draw_vertex(pen.canvas, cell, name, tone, radius, pen.profile)
                pen.kept.update((cell[0] + dx, cell[1]) for dx in range(-len(name), len(name) + 1))
        draw_marks(pen, scene)
        draw_figures(pen, scene)
        for tile, name in self._names.items():
            if tile in covered and covered[tile] != name:
                pen.note(tile, name, "bright")
        self._number_zones(pen, scene, areas)
        draw_notes(pen, scene)

    def _number_zones(self, pen: Pen, scene: Scene, areas: list[Area]) -> None:
        """Where colours tell zones apart, one number is enough for each, and parts need none."""
        plain = pen.profile.colours == "none"
        for tiles, tone, sign in areas:
            if tone.startswith("zone") and (scene.overlay.zones or plain):
                for tile in sorted(self._names.keys() & tiles)[: None if plain else 1]:
                    pen.note(tile, sign, tone, FLOOR)


def _cramped(board: Board, view: Viewport) -> bool:
    """Whether a graph has too many vertices to tell apart."""
    vertices = len(board.names)
    return vertices > MOST_DRAWN or (
        vertices > 0 and diagram.closest(board, view) < diagram.CRAMPED
    )


def _covered(scene: Scene) -> dict[tuple[float, float], str]:
    """The places of the figures, with the letter that each wears."""
    if (state := scene.state) is None:
        return {}
    covered = {ghost.place: ghost.badge(True) for ghost in ghosts_of(scene, state)}
    return covered | ({pacman_of(scene, state).place: ""} if scene.show_pacman else {})


def _net_tones(scene: Scene) -> dict[Tile, str]:
    """The tones of a bag that is pointed out, of the ghosts' targets, and of the gap."""
    intent, gap = scene.overlay.intent, scene.overlay.gap
    tones = dict.fromkeys(intent.bag if intent and not intent.roles else (), "bag")
    tones |= {tile: ghost_tone(ghost) for ghost, tile in targets_of(scene).items()}
    return tones | ({gap.tile: "gap"} if gap else {})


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
    board: Board, tiles: frozenset[Tile], overlay: Overlay, areas: list[Area]
) -> tuple[dict[Tile, str], dict[Edge, str]]:
    """The tones of tiles and of edges. The edges come in the order of drawing."""
    pairs = sorted({(min(a, b), max(a, b)) for a in tiles for b in board.neighbours[a]})
    edges = dict.fromkeys(pairs, FAR if areas else "wall")
    tones = dict.fromkeys(tiles, "surface" if areas else "wall")
    for area, tone, _ in areas:
        cut_off = tone == LIT or tone in overlay.parts  # its edges reach to the guards
        tones.update(dict.fromkeys(tiles & area, tone))
        for edge in pairs:
            if area.issuperset(edge) or (cut_off and not area.isdisjoint(edge)):
                del edges[edge]
                edges[edge] = tone
    return tones, edges
