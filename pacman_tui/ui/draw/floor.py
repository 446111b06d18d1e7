"""The layer under Pac-Man and the ghosts: walls and dots, with some areas picked out.

A tone is a colour's name. The territory is the area in which the ghosts have fenced Pac-Man.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pacman_tui.maze.board import Board, Tile
from pacman_tui.modes.names import zone_sign, zone_tone
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.ui.draw.canvas import BLANK, BOX_LINES, FLOOR, JOINS, Canvas, Glyph, Row, Sprite
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Viewport

LIT, FAR = "territory", "wall-far"
SIGNS = {"reachable": "~", "haven": "+"}
"""The signs of the two kinds of area that are marked on the floor, and never colour walls."""

_DOUBLE = str.maketrans("─│┌┐└┘├┤┬┴┼", "═║╔╗╚╝╠╣╦╩╬")
_AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
_RIGHT, _DOWN = JOINS[1, 0], JOINS[0, 1]
_CLEAR_FLASHES = 4


class Area(NamedTuple):
    """Tiles that are picked out: by a tone, or where there is no colour by a sign."""

    tiles: frozenset[Tile]
    tone: str
    sign: str
    walls: bool = False
    """Whether the area's walls take its tone. Several thin areas would make a patchwork."""


def areas_of(overlay: Overlay) -> list[Area]:
    """The areas to draw, lowest first. The territory is left out if the overlay has ``parts``."""
    territory = overlay.intent.territory if overlay.intent and not overlay.parts else None
    zones, parts = overlay.zones, overlay.parts.items()
    areas = [
        Area(territory or frozenset(), LIT, "•", True),
        *(Area(zone, zone_tone(i), zone_sign(i), len(zones) == 1) for i, zone in enumerate(zones)),
        *(Area(part, tone, zone_sign(int(tone[-1])), True) for tone, part in parts),
        Area(overlay.reachable, "reachable", SIGNS["reachable"]),
        Area(overlay.haven, "haven", SIGNS["haven"]),
    ]
    return [area for area in areas if area.tiles]


class Floor:
    """The floor of one viewport. Walls and dots are each drawn again only when they change."""

    def __init__(
        self, board: Board, viewport: Viewport, profile: TerminalProfile, before: "Floor | None"
    ):
        self.board, self.viewport, self.profile = board, viewport, profile
        known = before._joins if before and before.board == board else {}
        in_view = [(x, y) for y in viewport.ys for x in viewport.xs]
        self._joins: dict[Tile, int | None] = {
            tile: known[tile] if tile in known else _joins(board, *tile) for tile in in_view
        }
        self.tiles = board.tiles.intersection(in_view)
        """The open tiles in view."""
        self.walls: list[Row] = []
        """The latest picture's walls, without its dots."""
        self._plain: dict[str, list[Row]] = {}
        self._look: tuple[list[Area], str, bool] | None = None
        self._dots: frozenset[Tile] = frozenset()
        self._dotted: dict[Tile, Glyph] = {}
        self._bare: list[Row] = []
        self._rows: list[Row] = []

    def rows(self, scene: Scene) -> list[Row]:
        areas, only_tone = areas_of(scene.overlay), _only_tone(scene, self.profile)
        dots = (scene.state or scene.board).dots if scene.show_dots else self.tiles
        if (areas, only_tone, scene.show_dots) != self._look:
            self._look = areas, only_tone, scene.show_dots
            self.walls = self._draw_walls([it for it in areas if it.tone not in SIGNS], only_tone)
            bare, self._dotted = _floor_signs(self.tiles, areas, scene.show_dots, self.profile)
            canvas = Canvas(self.walls)
            for tile, sign in bare.items():
                canvas.put(*self.viewport.cell(*tile), sign)
            self._bare = canvas.rows
            self._rows, self._dots = self._bare, frozenset()
        if dots is not self._dots and self.viewport.scale.across > 1:
            cells = {tile: self.viewport.cell(*tile) for tile in self.tiles & (dots ^ self._dots)}
            canvas, bare_canvas = Canvas(self._rows), Canvas(self._bare)
            for tile, cell in cells.items():
                canvas.put(*cell, self._dotted[tile] if tile in dots else bare_canvas.at(*cell))
            self._rows, self._dots = canvas.rows, dots
        return self._rows

    def _wall_tones(self, areas: list[Area]) -> dict[Tile, str]:
        """The tones of the walls beside areas. One between two areas belongs to neither."""
        tones: dict[Tile, str] = {}
        for tiles, tone, _, walls in areas:
            if walls and (tone == LIT or self.profile.many_colours):
                near = {(x + dx, y + dy) for x, y in self.tiles & tiles for dx, dy in _AROUND}
                tones.update({tile: FAR if tile in tones else tone for tile in near})
        return tones

    def _draw_walls(self, areas: list[Area], only_tone: str) -> list[Row]:
        """Draw every wall in the usual tone (cached), and then recolour those beside the areas."""
        usual, doors = (
            only_tone or (FAR if areas else "wall"),
            dict.fromkeys(self.board.doors, "door"),
        )
        if usual not in self._plain:
            blank = [[BLANK] * self.viewport.columns] * self.viewport.rows
            self._plain[usual] = self._draw_over(blank, self._joins, doors, usual)
        tones = {} if only_tone else self._wall_tones(areas)
        return self._draw_over(self._plain[usual], tones, tones | doors, usual)

    def _draw_over(
        self, rows: list[Row], tiles: Iterable[Tile], tones: dict[Tile, str], usual: str
    ) -> list[Row]:
        canvas, draw = Canvas(rows), self._draw_pixels if self.profile.blocks else self._draw_lines
        for x, y in tiles:
            if (joins := self._joins.get((x, y))) is not None:
                tone = tones.get((x, y), usual)
                right = _between(tone, tones.get((x + 1, y), usual), usual)
                down = _between(tone, tones.get((x, y + 1), usual), usual)
                draw(canvas, (x, y), joins, (tone, right, down))
        return canvas.rows

    def _draw_pixels(self, canvas: Canvas, tile: Tile, joins: int, tones: tuple[str, ...]) -> None:
        """Draw a tile's wall in pixels. A tile one row high has it in the row's lower half."""
        scale, (x, y) = self.viewport.scale, self.viewport.point(*tile)
        canvas.stamp(x, y if scale.pixels else 2 * y + 1, _piece(joins, tones, scale.across))

    def _draw_lines(self, canvas: Canvas, tile: Tile, joins: int, tones: tuple[str, ...]) -> None:
        (across, down, _), (x, y) = self.viewport.scale, self.viewport.cell(*tile)
        cells = [(x, y, BOX_LINES[joins], tones[0])]
        cells += [(x + on, y, "─", tones[1]) for on in range(1, across) if joins & _RIGHT]
        cells += [(x, y + on, "│", tones[2]) for on in range(1, down) if joins & _DOWN]
        for column, row, line, tone in cells:
            canvas.put(column, row, (_wall_line(line, tone, self.profile), tone, FLOOR))


def _wall_line(line: str, tone: str, profile: TerminalProfile) -> str:
    """A wall's line characters, doubled (or # in ASCII) unless it is a door or a dimmed wall."""
    if tone in (FAR, "door"):
        return line
    return "#" * len(line) if profile.ascii_only else line.translate(_DOUBLE)


def _only_tone(scene: Scene, profile: TerminalProfile) -> str:
    """The one tone of all the walls, if they have one.

    They flash for an escape or a cleared board, and dim so that frightened ghosts stand out.
    """
    clear = scene.progress_of("clear")
    if profile.flashing and clear is not None and int(clear * 2 * _CLEAR_FLASHES) % 2 == 1:
        return "bright"
    if profile.flashing and scene.flash > 0:
        return "good" if profile.many_colours else "bright"
    return FAR if scene.state and any(scene.state.frightened) else ""


def _floor_signs(
    tiles: frozenset[Tile], areas: list[Area], show_dots: bool, profile: TerminalProfile
) -> tuple[dict[Tile, Glyph], dict[Tile, Glyph]]:
    """Two maps from tile to glyph: for a tile with no dot, and for a tile that still has one.

    A tile in one of the ``areas`` usually shows that area's mark in both.
    """
    dimmed = any(area.tone not in SIGNS for area in areas)
    dot = ("·", "dot-far", FLOOR) if dimmed else ("•", "dot", FLOOR)
    bare: dict[Tile, Glyph] = {}
    dotted = dict.fromkeys(tiles, dot if show_dots else BLANK)
    for area, tone, sign, walls in areas:
        spot = "•" if walls else "●"
        glyph = sign if tone in SIGNS or not profile.blocks else spot, tone, FLOOR
        if tone == LIT and show_dots:
            dotted.update(dict.fromkeys(tiles & area, ("•", "dot", FLOOR)))
        else:
            dotted.update(dict.fromkeys(tiles & area, glyph))
            bare.update(dict.fromkeys(tiles & area, glyph))
    return bare, dotted


def _between(one: str, other: str, usual: str) -> str:
    """The tone of the wall that links two wall tiles, whose tones are ``one`` and ``other``."""
    return one if one == other else "door" if "door" in (one, other) else usual


@lru_cache(maxsize=1024)
def _piece(joins: int, tones: tuple[str, ...], pitch: int) -> Sprite:
    """A wall tile's centre pixel, and lines to the tiles right of and below it that it ``joins``.

    ``tones`` colours these three parts, and ``pitch`` is the pixels from one tile to the next.
    """
    right = ((on, 0, tones[1]) for on in range(1, pitch) if joins & _RIGHT)
    down = ((0, on, tones[2]) for on in range(1, pitch) if joins & _DOWN)
    return (0, 0, tones[0]), *right, *down


def _joins(board: Board, x: int, y: int) -> int | None:
    """The directions in which a tile's wall continues, as `JOINS` bits. None if none is drawn."""
    tiles, house = board.tiles, board.house
    if (x, y) in tiles or (x, y) in house or not _inside(board, x, y):
        return None
    floor = {(dx, dy) for dx, dy in _AROUND if (t := (x + dx, y + dy)) in tiles or t in house}
    joins = 0
    for (dx, dy), way in JOINS.items():
        flanks = ((dy, dx), (-dy, -dx), (dx + dy, dy + dx), (dx - dy, dy - dx))
        if (dx, dy) not in floor and floor.intersection(flanks) and _inside(board, x + dx, y + dy):
            joins |= way
    return joins if floor else None


def _inside(board: Board, x: int, y: int) -> bool:
    return 0 <= x < board.width and 0 <= y < board.height
