"""The pixel art. Every sprite has an odd width and height, and so a centre."""

import math
from collections.abc import Mapping
from functools import lru_cache

from pacman_tui.maze.board import Direction
from pacman_tui.ui.draw.canvas import Sprite
from pacman_tui.ui.draw.figures import GAPING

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
    """Read rows parted by spaces, in which a dot is a hole."""
    rows = picture.split()
    return tuple(
        (x - len(row) // 2, y - len(rows) // 2, tones[sign])
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign != "."
    )


@lru_cache(maxsize=256)
def body(size: int, tone: str, wave: bool, right: str | None = None) -> Sprite:
    """A ghost without its face, and perhaps with its right half in another tone."""
    top, *skirts = _BODIES[size]
    shape = _art(f"{top} {skirts[wave]}", {"#": tone})
    return tuple((x, y, right if right and x > 0 else tone) for x, y, _ in shape)


@lru_cache(maxsize=64)
def outline(size: int, tone: str) -> Sprite:
    """A ghost in the air: only the edge of its body."""
    return _edge(body(size, tone, False))


def _edge(sprite: Sprite) -> Sprite:
    filled = {(x, y) for x, y, _ in sprite}
    return tuple(
        (x, y, tone)
        for x, y, tone in sprite
        if not filled.issuperset(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    )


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


@lru_cache(maxsize=16)
def scared_face(size: int, tone: str) -> Sprite:
    return _art(_SCARED[size], {"#": tone})


@lru_cache(maxsize=64)
def disc(size: int, tone: str) -> Sprite:
    reach = size // 2
    span = range(-reach, reach + 1)
    limit = reach * (reach + 0.8)
    return tuple((x, y, tone) for y in span for x in span if x * x + y * y <= limit)


@lru_cache(maxsize=256)
def pacman(size: int, heading: Direction, mouth: float) -> Sprite:
    """A disc less a wedge, whose tip is at about the centre and whose angle is ``mouth``."""
    dx, dy = heading.value
    angle = mouth * math.pi * (0.72 if mouth < GAPING else 1)

    def bitten(x: int, y: int) -> bool:
        return math.atan2(abs(x * dy - y * dx), x * dx + y * dy + 0.5) < angle

    return tuple(pixel for pixel in disc(size, BODY) if not bitten(*pixel[:2]))


@lru_cache(maxsize=16)
def burst(reach: int) -> Sprite:
    """Eight sparks."""
    rays = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    ends = [(dx, dy, round(reach / math.hypot(dx, dy))) for dx, dy in rays]
    return tuple((dx * r, dy * r, BODY) for dx, dy, end in ends for r in (end - 1, end) if r)


@lru_cache(maxsize=64)
def corners(reach: int, arm: int, tone: str) -> Sprite:
    """The edge of a square, as far as ``arm`` pixels from each corner."""
    span = range(-reach, reach + 1)
    edge = [(x, y) for y in span for x in span if reach in (abs(x), abs(y))]
    return tuple((x, y, tone) for x, y in edge if min(abs(x), abs(y)) >= reach - arm)


@lru_cache(maxsize=128)
def arrow(way: Direction, reach: int, tone: str) -> Sprite:
    """A triangle whose base reaches that far to each side."""
    dx, dy = way.value
    return tuple(
        (dx * (on - reach // 2) + dy * side, dy * (on - reach // 2) + dx * side, tone)
        for on in range(reach + 1)
        for side in range(on - reach, reach - on + 1)
    )


@lru_cache(maxsize=32)
def cross(reach: int, tone: str) -> Sprite:
    return tuple((x, x * slope, tone) for x in range(-reach, reach + 1) for slope in (-1, 1))


def _fruit(level: int) -> tuple[str, str]:
    """As in the arcade, each fruit after the second lasts two levels."""
    return _FRUITS[min(level - 1 if level < 3 else (level + 1) // 2, len(_FRUITS) - 1)]


def fruit_tone(level: int) -> str:
    return _fruit(level)[0]


def fruit(level: int) -> Sprite:
    tone, picture = _fruit(level)
    return _art(picture, {"#": tone, "g": "green", "w": "bright", "r": "red"})
