"""Draws a scene, layer by layer, as rows of cells.

A figure is Pac-Man or a ghost. The ghosts fence him into his territory by standing on a bag (a set
of junctions), and the gap is an exit that they leave unguarded. A zone is a numbered area.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from pacman_tui.maze.board import Board, Direction, Tile, reading_order
from pacman_tui.modes.names import ARROWS, ghost_tone, zone_sign, zone_tone
from pacman_tui.modes.scene import Gap, Scene
from pacman_tui.ui.draw.canvas import BLANK, FLOOR, Canvas, Cell, Row, box_lines
from pacman_tui.ui.draw.figures import Ghost, bearing, ghosts_of, pacman_of
from pacman_tui.ui.draw.floor import Floor
from pacman_tui.ui.draw.glyph_pen import ArtPen, GlyphPen
from pacman_tui.ui.draw.pen import GAP, TARGET, Pen
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, MINIMAP, Scale, Viewport, aim, choose_scale, close_in
from pacman_tui.ui.draw.sprites import SpritePen

_BLINKS_A_SECOND = 1.5
_URGENT_SECONDS = 3


class Painter:
    """Paints scenes, keeping the camera and the floor from one to the next."""

    def __init__(self, profile: TerminalProfile) -> None:
        self._profile = profile
        self._floor: Floor | None = None

    @property
    def viewport(self) -> Viewport | None:
        """The part of the board that the latest picture showed."""
        return self._floor.viewport if self._floor else None

    def paint(self, scene: Scene, columns: int, rows: int, scale: Scale | None = None) -> list[Row]:
        profile = self._profile
        scale = scale or choose_scale(scene.board, columns, rows, profile)
        floor = self._floor = self._floor_for(scene, columns, rows, scale)
        ground = floor.rows(scene)
        if scene.close_up:
            ground = _cropped(ground, floor.viewport, scene.close_up)
        if scale == MINIMAP:
            return ground
        pen = pen_for(Canvas(ground, floor.walls), floor.viewport, profile)
        scene = steadied(scene, profile)
        _draw_path(pen, scene)
        _draw_food(pen, scene, floor.tiles)
        _draw_labels(pen, scene, floor.tiles)
        _draw_targets(pen, scene)
        if gap := scene.overlay.gap:
            pen.text(gap.tile, GAP.center(2 * floor.viewport.scale.across - 1), FLOOR, "gap")
        draw_marks(pen, scene)
        draw_figures(pen, scene)
        _number_zones(pen, scene.overlay.zones)
        draw_notes(pen, scene)
        if gap:
            _draw_exits(pen, scene, gap.tile)
        return pen.canvas.rows

    def _floor_for(self, scene: Scene, columns: int, rows: int, scale: Scale) -> Floor:
        board, profile, floor = scene.board, self._profile, self._floor
        if floor and (floor.board.width, floor.board.height) != (board.width, board.height):
            floor = None
        close_up = close_in(scene.close_up, columns, rows, profile) if scene.close_up else None
        viewport = close_up or aim(
            board, scale, columns, rows, scene.followed, floor.viewport if floor else None
        )
        if floor and floor.viewport is viewport and floor.board is board:
            return floor
        return Floor(board, viewport, profile, floor)


def steadied(scene: Scene, profile: TerminalProfile) -> Scene:
    """The scene, with its clock stopped if flashing is turned off, so that nothing blinks."""
    return scene if profile.flashing else replace(scene, clock=0)


def pen_for(canvas: Canvas, viewport: Viewport, profile: TerminalProfile) -> Pen:
    scale = viewport.scale
    kind = SpritePen if scale.pixels else GlyphPen if scale == GLYPHS else ArtPen
    return kind(canvas, viewport, profile)


def _cropped(rows: list[Row], viewport: Viewport, corners: tuple[Tile, Tile]) -> list[Row]:
    """The rows, blanked outside a rectangle of tiles and a margin of about half a tile."""
    (x0, y0), (x1, y1) = corners
    left, top = viewport.cell(x0 - 0.4, y0 - 0.4)
    right, bottom = viewport.cell(x1 + 0.4, y1 + 0.4)
    return [
        [cell if left <= x <= right and top <= y <= bottom else BLANK for x, cell in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def _blink(scene: Scene) -> bool:
    return scene.clock * _BLINKS_A_SECOND % 1 < 0.6


def _draw_path(pen: Pen, scene: Scene) -> None:
    """Draw the overlay's path as a thin line, or as stars if the walls are lines too."""
    path, board = scene.overlay.path, scene.board
    tiles = [scene.state.pacman, *path] if scene.state else path
    steps = [(a, b) for a, b in pairwise(tiles) if board.direction(a, b)]
    routes = ((line, "pacman") for step in steps for line in lines_of(board, pen.viewport, *step))
    for cell, (line, tone) in box_lines(routes).items():
        pen.canvas.write(*cell, line if pen.profile.blocks else "*", tone)


def lines_of(board: Board, view: Viewport, one: Tile, other: Tile) -> Iterator[tuple[Cell, Cell]]:
    """The ends of the line between two neighbours. A tunnel has two, which leave at the borders."""
    if board.names or math.dist(one, other) == 1:
        yield view.cell(*one), view.cell(*other)
        return
    for (x, y), end in (one, other), (other, one):
        if way := board.direction((x, y), end):
            yield view.cell(x, y), view.cell(x + way.value[0], y + way.value[1])


def _draw_food(pen: Pen, scene: Scene, in_view: frozenset[Tile]) -> None:
    if scene.show_dots:
        for tile in in_view & (scene.state or scene.board).energizers:
            pen.energizer(tile, "bright" if _blink(scene) else "dot")
        for tile in in_view & scene.state.dark if scene.state else ():
            pen.text(tile, "○", "dot-far")
    if scene.state and scene.state.fruit:
        pen.fruit(scene.board.pacman, scene.level)


@lru_cache(maxsize=64)
def _middle_first(zone: frozenset[Tile]) -> list[Tile]:
    x, y = (sum(axis) / len(zone) for axis in zip(*zone, strict=True))
    return sorted(zone, key=lambda t: (abs(t[0] - x) + abs(t[1] - y), t))


def _number_zones(pen: Pen, zones: Sequence[frozenset[Tile]]) -> None:
    """Write each zone's number on a free tile of it, or else beside it. A lone zone gets none."""
    for index, zone in enumerate(zones if len(zones) > 1 else ()):
        tiles, text = _middle_first(zone), f" {zone_sign(index)} "
        cells = ((tile, *pen.viewport.cell(*tile)) for tile in tiles)
        free = (tile for tile, x, y in cells if pen.kept.isdisjoint((x + i, y) for i in (-2, 0, 2)))
        pen.note(next(free, tiles[0]), text, FLOOR, zone_tone(index))


def _draw_labels(pen: Pen, scene: Scene, in_view: frozenset[Tile]) -> None:
    """Draw the junctions' letters, and highlight the bag if the plan gives the ghosts no roles."""
    labels, intent = scene.overlay.labels, scene.overlay.intent
    for tile in sorted(in_view.intersection(labels), key=reading_order):
        pen.text(tile, labels[tile], "text")
    for tile in intent.bag if intent and not intent.roles else ():
        pen.text(tile, labels.get(tile, "").center(3), FLOOR, "bag")


def targets_of(scene: Scene) -> dict[int, Tile]:
    """Where each ghost is going: a flier's landing, a walker's junction, or an arcade target."""
    state, intent = scene.state, scene.overlay.intent
    if state is None or scene.animation is not None:
        return {}
    if scene.flying:
        ends = dict(enumerate(state.announced or ()))
    elif intent is None:
        return {}
    else:
        orders = enumerate(zip(intent.roles, intent.targets, strict=False))
        ends = {i: to for i, (role, to) in orders if to and (role == "walk" or not intent.bag)}
    return {ghost: to for ghost, to in ends.items() if to != state.ghosts[ghost]}


def _draw_targets(pen: Pen, scene: Scene) -> None:
    """Mark where each ghost is going. A target in a wall or off the board is marked near by."""
    board, labels = scene.board, scene.overlay.labels
    width = 1 if pen.viewport.scale == GLYPHS else 3
    for ghost, (x, y) in targets_of(scene).items():
        tile = min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)
        if tile in board.tiles:
            pen.text(tile, labels.get(tile, TARGET).center(width), FLOOR, ghost_tone(ghost))
        else:
            pen.note(tile, TARGET, ghost_tone(ghost))


def _draw_exits(pen: Pen, scene: Scene, gap: Tile) -> None:
    """An arrow in each corridor that leads from the gap out of the territory, if there is room."""
    board, territory = scene.board, scene.overlay.intent and scene.overlay.intent.territory
    ghosts = scene.state.ghosts if scene.state else ()
    for way in Direction:
        if territory and (first := board.toward(gap, way)):
            tile = board.toward(first, way) or first
            leads_out = territory.isdisjoint((first, tile)) and first not in ghosts
            if leads_out and pen.viewport.cell(*tile) not in pen.kept:
                pen.text(tile, ARROWS[way], "gap")


def draw_marks(pen: Pen, scene: Scene) -> None:
    """Draw the overlay's marks, each a few characters on a tile. They may cover a wall."""
    for tile, text, tone in scene.overlay.marks:
        column, row = pen.viewport.cell(*tile)
        for x, sign in enumerate(text, column - (len(text) - 1) // 2):
            pen.canvas.put(x, row, (sign, FLOOR, tone))
            pen.kept.add((x, row))


def draw_figures(pen: Pen, scene: Scene) -> None:
    """Draw Pac-Man and the ghosts over all else. A harmless ghost never hides a deadly one."""
    if (state := scene.state) is None:
        return
    ghosts, view = ghosts_of(scene, state), pen.viewport
    taken = {ghost.place for ghost in ghosts if ghost.mood == "deadly"}
    seen = [ghost for ghost in ghosts if view.shows(ghost.tile) or scene.flying]
    words, pen.kept = pen.kept, set()
    pen.ghosts([ghost for ghost in seen if ghost.mood == "deadly" or ghost.place not in taken])
    if scene.show_pacman:
        pen.pacman(pacman_of(scene, state))
    _draw_threats(pen, scene, ghosts)
    pen.kept |= words


def _draw_threats(pen: Pen, scene: Scene, ghosts: list[Ghost]) -> None:
    """Mark the ghosts that are out of view, landings that a figure hides, and the next steps.

    A step has an arrow only in a still picture. In motion the ghost's eyes are enough.
    """
    targets, still = targets_of(scene), scene.ghost_progress is None and scene.animation is None
    for ghost in ghosts:
        target, tone = targets.get(ghost.number), ghost_tone(ghost.number)
        if not pen.viewport.shows(ghost.tile):
            _draw_marker(pen.canvas, pen.viewport, ghost)
        if scene.flying and target and pen.viewport.cell(*target) in pen.kept:
            pen.text(target, TARGET, FLOOR, tone)
        elif still and ghost.step and ghost.mood == "deadly" and target is None:
            pen.step(ghost.place, ghost.step, tone)


def _draw_marker(canvas: Canvas, viewport: Viewport, ghost: Ghost) -> None:
    """At the edge of the window, an arrow towards a ghost that is beyond it."""
    x, y = viewport.cell(*ghost.tile)
    column, row = min(max(x, 0), viewport.columns - 1), min(max(y, 0), viewport.rows - 1)
    way = bearing((x - column) / 2, y - row)
    if way is not None and ghost.mood != "eyes":
        tone = ghost_tone(ghost.number) if ghost.mood in ("deadly", "lifted") else "accent"
        canvas.put(column, row, (ARROWS[way], FLOOR, tone))


def draw_notes(pen: Pen, scene: Scene) -> None:
    """Draw the cursor, and the words that go wherever they fit: gap notes, popups and banner."""
    if scene.overlay.cursor is not None:
        pen.cursor(scene.overlay.cursor)
    if scene.overlay.gap:
        _draw_gap_notes(pen, scene, scene.overlay.gap)
    for popup in scene.popups:
        if pen.viewport.shows(popup.tile):
            pen.note(popup.tile, popup.text, popup.tone)
    if scene.banner:
        _draw_banner(pen, scene)


def _draw_gap_notes(pen: Pen, scene: Scene, gap: Gap) -> None:
    if not pen.viewport.shows(gap.tile):
        return
    (column, row), letter = pen.viewport.cell(*gap.tile), scene.overlay.labels.get(gap.tile)
    shown = "".join(pen.canvas.at(column + dx, row)[0] for dx in (-1, 0, 1))
    if shown != GAP:
        pen.note(gap.tile, GAP, FLOOR, "gap")  # a figure is on it
    if gap.seconds is not None:
        urgent = gap.seconds < _URGENT_SECONDS and _blink(scene)
        tones = (FLOOR, "bright") if urgent else ("bright", FLOOR)
        pen.note(gap.tile, f"{int(gap.seconds):2}s", *tones)
    if gap.prize:
        pen.note(gap.tile, gap.prize, "gap")
    if letter and (shown == GAP or letter[0] not in shown):
        pen.note(gap.tile, letter, "gap")


def _draw_banner(pen: Pen, scene: Scene) -> None:
    """Write the scene's banner in a corridor near the middle, or else along the top."""
    view, text = pen.viewport, f" {scene.banner} "
    column, row = (view.columns - 1) // 2, view.rows // 2
    middle = view.tile_at(scene.board, column, row) or scene.followed
    if not pen.note(middle, text, FLOOR, scene.banner_tone):
        for x, sign in enumerate(text, max(column - (len(text) - 1) // 2, 0)):
            pen.canvas.put(x, 0, (sign, FLOOR, scene.banner_tone))
