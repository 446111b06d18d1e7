"""Figures made of half-block pixels. Every sprite has an odd width and height, and so a centre.

A figure is Pac-Man or a ghost. A sprite is a list of pixels, each with a tone (a colour's name).
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.ui.draw.canvas import FLOOR, Sprite
from pacman_tui.ui.draw.figures import GAPING, Ghost, Pacman, Place
from pacman_tui.ui.draw.pen import Pen

BODY = "pacman-body"

_BODIES = {
    5: (".###. ##### ##### #####", "#.#.#", ".#.#."),
    7: ("..###.. .#####. ####### ####### ####### #######", "#.#.#.#", "##.#.##"),
    9: (
        "...###... .#######. .#######. ######### ######### ######### ######### #########",
        "#.##.##.#",
        "##.###.##",
    ),
    11: (
        "...#####... ..#######.. .#########. .#########. ########### ########### ###########"
        " ########### ########### ###########",
        "#..##.##..#",
        ".##..#..##.",
    ),
}
"""For each size, a ghost's body and its two skirts."""

_SCARED = {
    5: "..... .#.#. ..... .###. .....",
    7: "....... ....... ..#.#.. ....... ..#.#.. .#.#.#. .......",
    9: "......... ......... ..##.##.. ..##.##.. ......... ..#.#.#.. .#.#.#.#. ......... .........",
    11: "........... ........... ........... ...##.##... ...##.##... ........... ..........."
    " ..#.#.#.#.. .#.#.#.#.#. ........... ...........",
}

_FRUITS = (
    ("red", "...gg ..g.g .g.g. ##.## ##.##"),  # cherries
    ("red", ".ggg. ##w## #w### .##w. ..#.."),  # strawberry
    ("orange", "..gg. .###. ##### ##### .###."),
    ("red", "..g.. ##g## ##### ###w# .#.#."),  # apple
    ("green", "..w.. .###. #w#w# ##w## .###."),  # melon
    ("cyan", "#.r.# #rrr# .#r#. ..r.. ..r.."),  # flagship
    ("pacman", "..#.. .###. .###. ##### ..w.."),  # bell
    ("cyan", ".###. .#.#. ..w.. ..ww. ..w.."),  # key
)


def _art(picture: str, tones: Mapping[str, str]) -> Sprite:
    """A sprite from text: spaces separate rows, a dot is clear, and ``tones`` colours the rest."""
    rows = picture.split()
    return tuple(
        (x - len(row) // 2, y - len(rows) // 2, tones[sign])
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign != "."
    )


@lru_cache(maxsize=256)
def body(size: int, tone: str, wave: bool, right: str | None = None) -> Sprite:
    """A faceless ghost. ``wave`` picks one of two skirts, and ``right`` tones its right half."""
    top, *skirts = _BODIES[size]
    shape = _art(f"{top} {skirts[wave]}", {"#": tone})
    return tuple((x, y, right if right and x > 0 else tone) for x, y, _ in shape)


@lru_cache(maxsize=64)
def _edge(sprite: Sprite) -> Sprite:
    """Only the outermost pixels."""
    filled = {(x, y) for x, y, _ in sprite}
    return tuple(
        (x, y, tone)
        for x, y, tone in sprite
        if not filled.issuperset(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    )


@lru_cache(maxsize=16)
def _shadow(size: int) -> Sprite:
    """A patch of floor colour a pixel larger than a ghost, to set it off from one behind."""
    around = ((-1, 0), (1, 0), (0, -1), (0, 1))
    return tuple({(x + i, y + j, FLOOR) for x, y, _ in body(size, FLOOR, False) for i, j in around})


@lru_cache(maxsize=64)
def eyes(size: int, way: Direction | None, white: str = "white") -> Sprite:
    """Two eyes, with their pupils on the side to which they look."""
    dx, dy = way.value if way else (0, 0)
    if size == 5:
        if dx:
            signs = "wp.wp" if dx > 0 else "pw.pw"
            return _art(f"..... ww.ww {signs} ..... .....", {"w": white, "p": "pupil"})
        rows = {-1: "..... .p.p. .w.w.", 0: "..... .w.w. .w.w.", 1: "..... .w.w. .p.p."}[dy]
        return _art(f"{rows} ..... .....", {"w": white, "p": "pupil"})
    width, height, top = (2, 2, -1 - (dy < 0)) if size == 7 else (3, 4, -2 - (dy < 0) - size // 11)
    pupil, shift = width - 1, dx * (size // 11)
    pixels: list[tuple[int, int, str]] = []
    for left, inward in ((shift - width, 1), (shift + 1, -1)):
        x = left + ((dx or inward) > 0)
        y = top + ((height - pupil) * (dy + 1) + 1) // 2
        pixels += _patch(left, top, width, height, white) + _patch(x, y, pupil, pupil, "pupil")
    return tuple(pixels)


def _patch(left: int, top: int, width: int, height: int, tone: str) -> Sprite:
    return tuple((left + i, top + j, tone) for i in range(width) for j in range(height))


@lru_cache(maxsize=64)
def disc(size: int, tone: str) -> Sprite:
    reach = size // 2
    span = range(-reach, reach + 1)
    limit = reach * (reach + 0.8)
    return tuple((x, y, tone) for y in span for x in span if x * x + y * y <= limit)


@lru_cache(maxsize=256)
def bitten(size: int, heading: Direction, mouth: float) -> Sprite:
    """Pac-Man: a disc less a wedge. ``mouth`` is the wedge's size, from 0 to 1 (the whole disc)."""
    dx, dy = heading.value
    angle = mouth * math.pi * (0.72 if mouth < GAPING else 1)

    def in_mouth(x: int, y: int) -> bool:
        return math.atan2(abs(x * dy - y * dx), x * dx + y * dy + 0.5) < angle

    return tuple(pixel for pixel in disc(size, BODY) if not in_mouth(*pixel[:2]))


@lru_cache(maxsize=16)
def burst(reach: int) -> Sprite:
    """The eight sparks, ``reach`` pixels out, into which Pac-Man bursts when he dies."""
    rays = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    ends = [(dx, dy, round(reach / math.hypot(dx, dy))) for dx, dy in rays]
    return tuple((dx * r, dy * r, BODY) for dx, dy, end in ends for r in (end - 1, end) if r)


def _fruit(level: int) -> tuple[str, str]:
    """A level's fruit, as its tone and picture. Each after the second lasts two levels."""
    return _FRUITS[min(level - 1 if level < 3 else (level + 1) // 2, len(_FRUITS) - 1)]


def fruit_tone(level: int) -> str:
    return _fruit(level)[0]


class SpritePen(Pen):
    """A pen whose figures are as wide as a corridor."""

    @property
    def _size(self) -> int:
        return 2 * self.viewport.scale.across - 1

    def _stamp(self, place: Place, sprite: Sprite, keep: int = 0) -> None:
        """Draw a sprite, and keep later text ``keep`` pixels clear of its centre."""
        x, y = self.viewport.point(*place)
        self.canvas.stamp(x, y, sprite)
        rows = range((y - keep) // 2, (y + keep) // 2 + 1)
        self.kept.update(product(range(x - keep, x + keep + 1), rows))

    def energizer(self, tile: Tile, tone: str) -> None:
        if self._size < 7:
            super().energizer(tile, tone)
        else:
            self._stamp(tile, disc(5, tone), 2)

    def fruit(self, tile: Tile, level: int) -> None:
        tone, picture = _fruit(level)
        self._stamp(tile, _art(picture, {"#": tone, "g": "green", "w": "bright", "r": "red"}))

    def pacman(self, pacman: Pacman) -> None:
        size, mouth = self._size, round(pacman.mouth, 2)
        burst_apart = pacman.caught and mouth
        picture = burst(size // 2) if burst_apart else bitten(size, pacman.heading, mouth)
        if pacman.caught:
            self._stamp(pacman.place, _shadow(size))
        self._stamp(pacman.place, picture, size // 2)
        if pacman.caught and not burst_apart:
            self.text(pacman.place, "x x", "black", BODY)

    def ghosts(self, ghosts: list[Ghost]) -> None:
        places = {ghost.place: ghost for ghost in ghosts}
        for ghost in places.values():
            near = [place for place in places if 0 < math.dist(ghost.place, place) < 2]
            place = self._aside(ghost.place, near)
            if near and ghost.mood not in ("eyes", "lifted"):
                self._stamp(place, _shadow(self._size))
            self._stamp(place, self._ghost(ghost), self._size // 2)
            if ghost.mood == "deadly" and (badge := ghost.badge(self.profile.many_colours)):
                x, y = self.viewport.point(*place)
                row = (y + self._size // 2 - 1) // 2
                self.canvas.centre(x, row, badge, "black", ghost.tones[0])

    def _aside(self, place: Place, near: list[Place]) -> Place:
        """Where to draw a ghost: a third of a tile away from ``near`` ones that it would hide."""
        x, y = place
        across = sum(math.copysign(1, x - a) for a, b in near if b == y and abs(x - a) < 1.6)
        down = sum(math.copysign(1, y - b) for a, b in near if a == x and abs(y - b) < 1.6)
        return x + max(min(across, 1), -1) / 3, y + max(min(down, 1), -1) / 3

    def _ghost(self, ghost: Ghost) -> Sprite:
        size, (tone, right) = self._size, ghost.tones
        if ghost.mood == "eyes":
            return eyes(size, ghost.step, "silver" if self.profile.light else "white")
        if ghost.mood == "lifted":
            return _edge(body(size, tone, False))
        if ghost.mood == "deadly":
            return body(size, tone, ghost.wave, right) + eyes(size, ghost.step)
        face, tone = ("red", "bright") if ghost.mood == "flashing" else ("white", "frightened")
        return body(size, tone, ghost.wave) + _art(_SCARED[size], {"#": face})
