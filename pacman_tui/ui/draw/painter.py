"""Draws a scene, layer by layer, as rows of cells."""

from functools import lru_cache
from itertools import pairwise

from pacman_tui.game.state import State
from pacman_tui.maze.board import Direction, Tile, reading_order
from pacman_tui.modes.names import ARROWS, ghost_tone, zone_sign, zone_tone
from pacman_tui.modes.scene import Scene
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.draw.art_pen import ArtPen
from pacman_tui.ui.draw.canvas import BLANK, Canvas, Row
from pacman_tui.ui.draw.figures import Ghost, bearing, ghosts_of, pacman_of
from pacman_tui.ui.draw.floor import Floor
from pacman_tui.ui.draw.glyph_pen import GlyphPen
from pacman_tui.ui.draw.net import Routes, draw_net
from pacman_tui.ui.draw.pen import TARGET, Pen
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, MINIMAP, Scale, Viewport, aim, choose_scale, close_in
from pacman_tui.ui.draw.sprite_pen import SpritePen

_BLINKS_A_SECOND = 1.5
_NO_NET = Intent()


class Painter:
    """Paints scenes, keeping the camera and the floor from one to the next."""

    def __init__(self, profile: TerminalProfile) -> None:
        self._profile = profile
        self._floor: Floor | None = None
        self._routes: Routes | None = None

    @property
    def viewport(self) -> Viewport | None:
        """That of the latest picture."""
        return self._floor.viewport if self._floor else None

    def paint(self, scene: Scene, columns: int, rows: int, scale: Scale | None = None) -> list[Row]:
        board, profile, floor = scene.board, self._profile, self._floor
        if floor and (floor.board.width, floor.board.height) != (board.width, board.height):
            floor = None
        scale = scale or choose_scale(board, columns, rows, profile)
        close_up = close_in(scene.close_up, columns, rows, profile) if scene.close_up else None
        viewport = close_up or aim(
            board, scale, columns, rows, scene.followed, floor.viewport if floor else None
        )
        if floor is None or floor.viewport is not viewport or floor.board is not board:
            floor = Floor(board, viewport, profile, floor)
        self._floor = floor
        ground = floor.rows(scene)
        canvas = Canvas(_cropped(ground, viewport, scene.close_up) if scene.close_up else ground)
        if scale == MINIMAP:
            return canvas.rows
        pen = pen_for(canvas, viewport, profile)
        ghosts = ghosts_of(scene, scene.state) if scene.state else []
        _draw_path(pen, scene)
        _draw_labels(pen, scene, floor.tiles)
        if scene.animation is None:
            if self._routes is None or self._routes.board is not board:
                self._routes = Routes(board)
            draw_net(pen, scene, scene.overlay.intent or _NO_NET, ghosts, self._routes)
        _draw_things(pen, scene, floor.tiles)
        if scene.state:
            draw_figures(pen, scene, scene.state, ghosts)
        draw_notices(pen, scene)
        return canvas.rows


def _cropped(rows: list[Row], viewport: Viewport, corners: tuple[Tile, Tile]) -> list[Row]:
    """Blank outside the corners, but for the half tile in which a corridor is seen to go on."""
    (x0, y0), (x1, y1) = corners
    (left, top), (right, bottom) = (
        viewport.cell(x0 - 0.4, y0 - 0.4),
        viewport.cell(x1 + 0.4, y1 + 0.4),
    )
    return [
        [cell if left <= x <= right and top <= y <= bottom else BLANK for x, cell in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def pen_for(canvas: Canvas, viewport: Viewport, profile: TerminalProfile) -> Pen:
    scale = viewport.scale
    kind = SpritePen if scale.pixels else GlyphPen if scale == GLYPHS else ArtPen
    return kind(canvas, viewport, profile)


def _draw_path(pen: Pen, scene: Scene) -> None:
    path = scene.overlay.path
    ways: dict[Tile, set[Direction]] = {tile: set() for tile in path}
    for tile, onward in pairwise([scene.state.pacman, *path] if scene.state else path):
        if (way := scene.board.direction(tile, onward)) is not None:
            ways.setdefault(tile, set()).add(way)
            ways[onward].add(way.opposite)
    for tile, joined in ways.items():
        pen.path(tile, joined)


def _draw_things(pen: Pen, scene: Scene, in_view: frozenset[Tile]) -> None:
    if scene.show_dots:
        for tile in in_view & (scene.state or scene.board).energizers:
            pen.energizer(tile, lit=scene.clock * _BLINKS_A_SECOND % 1 < 0.6)
    if scene.state and scene.state.fruit:
        pen.fruit(scene.board.pacman, scene.level)
    for number, tile in landings(scene):
        pen.frame(tile, ghost_tone(number), "heavy")
        pen.text(tile, scene.overlay.labels.get(tile, TARGET), "background", ghost_tone(number))
    for mark in scene.overlay.marks:
        pen.text(mark.tile, mark.text, "background", mark.tone)


@lru_cache(maxsize=64)
def _heart(zone: frozenset[Tile]) -> list[Tile]:
    """A few of a zone's tiles, the most central first."""
    x, y = (sum(axis) / len(zone) for axis in zip(*zone, strict=True))
    return sorted(zone, key=lambda t: (abs(t[0] - x) + abs(t[1] - y), t))[:8]


def _draw_labels(pen: Pen, scene: Scene, in_view: frozenset[Tile]) -> None:
    overlay, labels = scene.overlay, scene.overlay.labels
    if pen.profile.washes:
        for index, zone in enumerate(overlay.zones):
            free = [tile for tile in _heart(zone) if tile not in labels] if zone else []
            if free:
                pen.text(free[0], zone_sign(index), "background", zone_tone(index))
    if labels:
        for tile in sorted((tile for tile in in_view if tile in labels), key=reading_order):
            pen.text(tile, labels[tile], "muted")


def landings(scene: Scene) -> list[tuple[int, Tile]]:
    state = scene.state
    if not (scene.flying and state and state.announced):
        return []
    return [(i, tile) for i, tile in enumerate(state.announced) if tile != state.ghosts[i]]


def draw_figures(pen: Pen, scene: Scene, state: State, ghosts: list[Ghost]) -> None:
    seen = [ghost for ghost in ghosts if pen.viewport.shows(ghost.tile) or scene.flying]
    harmless = [ghost for ghost in seen if ghost.mood != "deadly"]
    deadly = seen[len(harmless) :]
    taken = {ghost.place for ghost in deadly}
    for ghost in harmless:
        if ghost.place not in taken:
            pen.ghost(ghost)
    for ghost in deadly:
        pen.ghost(ghost)
    if scene.show_pacman:
        pen.pacman(pacman_of(scene, state))
    for number, tile in landings(scene):
        if tile == state.pacman:  # the one landing that must not be missed
            pen.frame(tile, ghost_tone(number), "heavy")
    _draw_hidden_labels(pen, scene, deadly)
    for ghost in seen:
        pen.step(ghost)
    for ghost in ghosts:
        if ghost.mood != "eyes" and not pen.viewport.shows(ghost.tile):
            _draw_marker(pen.canvas, pen.viewport, ghost)


def _draw_hidden_labels(pen: Pen, scene: Scene, ghosts: list[Ghost]) -> None:
    """The name of a junction under a standing ghost or the gap goes on its top right corner."""
    labels, intent = scene.overlay.labels, scene.overlay.intent
    tiles = [ghost.tile for ghost in ghosts if ghost.step is None]
    if intent and intent.gap and scene.animation is None:
        tiles.append(intent.gap)
    for x, y in tiles:
        if (x, y) in labels:
            column, row = pen.viewport.cell(x + 1, y - 1)
            if (column, row) not in pen.kept:
                pen.canvas.write(column, row, labels[x, y], "bright", "background")


def _draw_marker(canvas: Canvas, viewport: Viewport, ghost: Ghost) -> None:
    """At the edge of the window, an arrow towards a ghost that is beyond it."""
    x, y = viewport.cell(*ghost.tile)
    column, row = min(max(x, 0), viewport.columns - 1), min(max(y, 0), viewport.rows - 1)
    way = bearing((x - column) / 2, y - row)
    if way is not None:
        tone = ghost_tone(ghost.number)
        sign = tone[0] if ghost.mood in ("deadly", "lifted") else "~"
        text = sign + ARROWS[way] if x > column else ARROWS[way] + sign
        canvas.centre(column, row, text, tone if sign != "~" else "accent", "background")


def draw_notices(pen: Pen, scene: Scene) -> None:
    canvas, viewport = pen.canvas, pen.viewport
    if scene.overlay.cursor is not None:
        pen.cursor(scene.overlay.cursor)
    for popup in scene.popups:
        column, row = viewport.cell(popup.tile[0], popup.tile[1] - 1)
        canvas.centre(column, max(row, 0), popup.text, popup.tone, "background")
    if scene.banner:
        pen.banner(_banner_row(viewport, scene), scene.banner, scene.banner_tone)


def _banner_row(viewport: Viewport, scene: Scene) -> int:
    """Near the middle, but clear of Pac-Man."""
    row, scale = viewport.rows // 2, viewport.scale
    clear = scale.down // 2 + 3 if scale.pixels else scale.down
    pacman = viewport.cell(*(scene.state or scene.board).pacman)[1]
    if abs(row - pacman) < clear:
        row = pacman - clear if pacman >= clear else pacman + clear
    return min(row, viewport.rows - 1)
