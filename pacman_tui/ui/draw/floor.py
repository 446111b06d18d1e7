"""The layer under the figures: walls, dots, and the shading of territory, zones and haven."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import Literal, NamedTuple

from pacman_tui.maze.board import Board, Tile
from pacman_tui.modes.names import (
    BOX_LINES,
    JOIN_DOWN,
    JOIN_LEFT,
    JOIN_RIGHT,
    JOIN_UP,
    zone_sign,
    zone_tone,
)
from pacman_tui.modes.scene import Scene
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.draw.canvas import PIXELS, Glyph, Row
from pacman_tui.ui.draw.palette import SOLIDS
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import Scale, Viewport

_JUTS = 16
"""A corner that sticks out into the floor."""
LINES = "┼" + BOX_LINES[1:]
"""The wall piece for each sum of the ways in which it joins its neighbours."""
_DOUBLE = str.maketrans("─│┌┐└┘├┤┬┴┼", "═║╔╗╚╝╠╣╦╩╬")
_AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
_CLEAR_FLASHES = 4
_NEARLY_ALL = 0.85

SIGNS = {"open": ":", "sealed": "%", "doomed": "!", "reachable": "~", "haven": "+"}
"""What marks a shaded tile where its colour cannot, or should not, be relied on."""


class _Spot(NamedTuple):
    """What one tile looks like."""

    kind: Literal["outside", "rock", "wall", "open"]
    tone: str = "background"
    sign: str = " "
    joins: int = 0
    wash: str = "background"


_OUTSIDE, _ROCK, _BARE = _Spot("outside"), _Spot("rock"), _Spot("open")
_DOT = _Spot("open", "dot", "·")
NET_WALLS = {"open": "wall", "sealed": "sealed", "doomed": "doomed"}
"""For each tone of the territory, that of its walls."""
Layer = tuple[frozenset[Tile], str, str]
"""Tiles to shade, with their tone and their sign."""
_Band = list[Row]
"""The lines of points from one row of tiles to the next."""


class Floor:
    """The floor of one viewport, which redraws only the rows of tiles that change."""

    def __init__(
        self, board: Board, viewport: Viewport, profile: TerminalProfile, before: "Floor | None"
    ):
        self.board, self.viewport, self.profile = board, viewport, profile
        known = before._bare if before and before.board is board else {}
        self._bare: dict[Tile, _Spot] = {
            (x, y): known.get((x, y)) or _bare_spot(board, x, y)
            for y in viewport.ys
            for x in viewport.xs
        }
        self.tiles = board.tiles.intersection(self._bare)
        """The open tiles in view."""
        self._shading: list[Layer] | None = None
        self._shades: dict[Tile, _Spot] = {}
        self._near: dict[Tile, str] = {}
        self._net = ""
        self._dots: frozenset[Tile] | None = None
        self._flash = ""
        self._dotted: frozenset[Tile] = frozenset()
        self._spot_rows: dict[int, tuple[_Spot, ...]] = {}
        self._bands: dict[int, _Band] = {}
        self._rows: list[Row] = []

    def rows(self, scene: Scene) -> list[Row]:
        shading = layers_of(scene, self.profile)
        net = shading[0][1] if shading and shading[0][1] in NET_WALLS else ""
        dots = (scene.state or scene.board).dots if scene.show_dots else None
        clear = scene.progress_of("clear")
        flash = "good" if scene.flash > 0 else ""
        if clear is not None and int(clear * 2 * _CLEAR_FLASHES) % 2 == 1:
            flash = "bright"
        if (shading, flash) == (self._shading, self._flash) and dots is self._dots:
            return self._rows
        dotted = self.tiles & (dots or frozenset())
        changed = set(dotted ^ self._dotted)
        if (flash, net) != (self._flash, self._net):
            self._spot_rows.clear()
        if shading != self._shading:
            shades, near = self._shades, self._near
            self._shade(shading)
            changed.update(tile for tile, _ in shades.items() ^ self._shades.items())
            changed.update(tile for tile, _ in near.items() ^ self._near.items())
        self._shading, self._dots, self._dotted, self._flash = shading, dots, dotted, flash
        self._net = net
        self._rows = self._draw({y for _, y in changed})
        return self._rows

    def _shade(self, layers: list[Layer]) -> None:
        self._shades = {}
        for tiles, tone, sign in layers:
            shade = _shade(tone, sign, self.profile)
            for tile in self.tiles & tiles:
                under = self._shades.get(tile)
                bare = under and shade.wash == "background"
                self._shades[tile] = shade._replace(wash=under.wash) if under and bare else shade
        self._near = {
            (x + dx, y + dy): shade.wash
            for (x, y), shade in sorted(self._shades.items())
            for dx, dy in _AROUND
        }

    def _spots(self, y: int) -> Iterator[_Spot]:
        dots, near, washes = self._dotted, self._near, self.profile.washes
        for x in self.viewport.xs:
            tile = x, y
            spot = self._bare[tile]
            if spot.kind == "wall":
                far = self._net and tile not in near
                tone = self._flash or ("wall-far" if far else NET_WALLS.get(self._net, "wall"))
                spot = _wall(spot, tone, near.get(tile, "background"))
            elif tile in self._shades:
                spot = _dotted(self._shades[tile], washes) if tile in dots else self._shades[tile]
            elif tile in dots:
                spot = _DOT
            yield spot

    def _draw(self, changed: set[int]) -> list[Row]:
        view, scale, spots = self.viewport, self.viewport.scale, self._spot_rows
        stale = {y for y in view.ys if y in changed or y not in spots}
        spots.update((y, tuple(self._spots(y))) for y in stale)
        skip = view.left - view.xs[0] * scale.across
        lines: list[Row] = []
        for y in view.ys[:-1]:
            if y in stale or y + 1 in stale:
                self._bands[y] = _band(spots[y], spots[y + 1], scale, skip, view.columns)
            lines += self._bands[y]
        first = view.top - view.ys[0] * scale.down
        lines = lines[first : first + view.rows * scale.points_a_row]
        if not scale.pixels:
            return lines
        return [
            list(map(_stack, upper, lower))
            for upper, lower in zip(lines[::2], lines[1::2], strict=True)
        ]


def net_tone(intent: Intent) -> str:
    """The territory's tone: there is a way out, there is none just now, or capture is certain."""
    if intent.rounds_left is not None:
        return "doomed"
    return "sealed" if intent.phase in ("closing", "pincer") else "open"


def layers_of(scene: Scene, profile: TerminalProfile) -> list[Layer]:
    """What is shaded, from the bottom up."""
    layers: list[Layer] = []
    board, overlay, intent = scene.board, scene.overlay, scene.overlay.intent
    if intent and intent.territory and not overlay.parts:
        # Until the guards cut something off, there is nothing to tell apart.
        whole = _NEARLY_ALL if intent.phase == "forming" else 1
        if len(intent.territory) < whole * len(board.tiles):
            layers.append((intent.territory, net_tone(intent), SIGNS[net_tone(intent)]))
    layers += [(zone, zone_tone(i), zone_sign(i)) for i, zone in enumerate(overlay.zones)]
    layers += [(part, tone, _part_sign(tone, profile)) for tone, part in overlay.parts.items()]
    plain = {"reachable": overlay.reachable, "haven": overlay.haven}
    return layers + [(tiles, tone, SIGNS[tone]) for tone, tiles in plain.items() if tiles]


def _stack(upper: Glyph, lower: Glyph) -> Glyph:
    if upper[0] != PIXELS:
        return upper
    return (PIXELS, upper[1], lower[1]) if lower[0] == PIXELS else lower


@lru_cache(maxsize=1024)
def _wall(bare: _Spot, tone: str, wash: str) -> _Spot:
    return bare._replace(tone=bare.tone if bare.tone == "door" else tone, wash=wash)


def _part_sign(tone: str, profile: TerminalProfile) -> str:
    return zone_sign(int(tone.removeprefix("zone-"))) if profile.colours == "none" else ":"


def _shade(tone: str, sign: str, profile: TerminalProfile) -> _Spot:
    """A wash where there is one to be had, and otherwise a sign."""
    if not profile.washes:
        return _Spot("open", tone, sign)
    return _Spot("open", tone, sign if tone == "haven" else " ", wash=f"{tone}-wash")


@lru_cache(maxsize=256)
def _dotted(shade: _Spot, washes: bool) -> _Spot:
    if shade.sign not in " :%!~":
        return shade
    if washes:
        return _Spot("open", "dot", "·", wash=shade.wash)
    return _Spot("open", "dot" if shade.tone in SIGNS else shade.tone, "•")


def _bare_spot(board: Board, x: int, y: int) -> _Spot:
    """A wall is drawn as a line through its tiles, wherever there is open floor alongside."""

    def is_open(dx: int, dy: int) -> bool:
        tile = x + dx, y + dy
        return tile in board.tiles or tile in board.house

    def is_wall(dx: int, dy: int) -> bool:
        return 0 <= x + dx < board.width and 0 <= y + dy < board.height and not is_open(dx, dy)

    if not is_wall(0, 0):
        return _BARE if is_open(0, 0) else _OUTSIDE
    if not any(is_open(dx, dy) for dx, dy in _AROUND):
        return _ROCK
    joins = 0
    for way, dx, dy in (JOIN_UP, 0, -1), (JOIN_LEFT, -1, 0), (JOIN_DOWN, 0, 1), (JOIN_RIGHT, 1, 0):
        flanks = ((dy, dx), (-dy, -dx), (dx + dy, dy + dx), (dx - dy, dy - dx))
        if is_wall(dx, dy) and any(is_open(*flank) for flank in flanks):
            joins |= way
    if (x, y) in board.doors:
        return _Spot("wall", "door", "=", joins)
    juts = is_open(-1 if joins & JOIN_RIGHT else 1, -1 if joins & JOIN_DOWN else 1)
    return _Spot("wall", "wall", LINES[joins], joins | _JUTS * juts)


def _band(
    upper: tuple[_Spot, ...], lower: tuple[_Spot, ...], scale: Scale, skip: int, columns: int
) -> _Band:
    blocks = map(_block, upper, upper[1:], lower, lower[1:], repeat(scale))
    return [list(chain(*parts))[skip : skip + columns] for parts in zip(*blocks, strict=True)]


@lru_cache(maxsize=4096)
def _block(here: _Spot, right: _Spot, below: _Spot, across: _Spot, scale: Scale) -> _Band:
    """The points between the centres of four tiles, from that of the first."""
    width, height = scale.across, scale.down
    corners = ((here, 0, 0), (right, width, 0), (below, 0, height), (across, width, height))

    def ground(i: int, j: int) -> str:
        touching = [c for c in corners if abs(c[1] - i) < width and abs(c[2] - j) < height]
        floors = [
            (abs(x - i) * height + abs(y - j) * width, spot.wash == "background", spot.wash)
            for spot, x, y in touching
            if spot.kind == "open"
        ]
        if floors:
            return min(floors)[2]
        if not scale.pixels:
            washes = {spot.wash for spot, _, _ in touching}
            return washes.pop() if len(washes) == 1 else "background"
        outside = any(spot.kind == "outside" for spot, _, _ in touching)
        return "background" if outside else "wall-wash"

    def line(other: _Spot, sign: str) -> Glyph:
        tones = (here.tone, other.tone)
        wash = here.wash if here.wash == other.wash else "background"
        if "door" in tones:
            return "=" if sign == "─" else sign, "door", wash
        tone = "wall-far" if "wall-far" in tones else here.tone
        sign, thick = sign.translate(_DOUBLE) if tone == "doomed" else sign, f"{tone}-thick"
        return sign, thick if scale.pixels and thick in SOLIDS else tone, wash

    def point(i: int, j: int) -> Glyph:
        if not j and i and here.joins & JOIN_RIGHT:
            return line(right, "─")
        if not i and j and here.joins & JOIN_DOWN:
            return line(below, "│")
        if not i and not j and here.kind == "wall":
            if scale.pixels and width > 2 and here.sign in "┌┐└┘":
                outer = here.wash if here.joins & _JUTS else "background"
                return " ", outer, outer  # rounds the corner
            return line(here, here.sign)
        if not i and not j and here.sign != " " and width > 1:
            return here.sign, here.tone, here.wash
        tone = ground(i, j)
        return " ", tone, tone

    block = [[point(i, j) for i in range(width)] for j in range(height)]
    if not scale.pixels:
        return block
    pixels = [[(PIXELS, tone, tone) for _, tone, _ in cells] for cells in block]
    if here.kind == "open" and here.sign not in " ·•":
        pixels[0][0] = block[0][0]
    return pixels
