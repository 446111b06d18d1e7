"""The pixel art. Every sprite has an odd width and height, and so a centre."""

import math
from collections.abc import Mapping
from functools import lru_cache

from pacman_tui.maze.board import Direction
from pacman_tui.ui.draw.canvas import Sprite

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
def body(size: int, tone: str, wave: bool) -> Sprite:
    top, *skirts = _BODIES[size]
    return _art(f"{top} {skirts[wave]}", {"#": tone})


@lru_cache(maxsize=64)
def outline(size: int, tone: str) -> Sprite:
    """A ghost in the air: only the edge of its body."""
    filled = {(x, y) for x, y, _ in body(size, tone, False)}
    return tuple(
        (x, y, tone)
        for x, y in sorted(filled)
        if not filled.issuperset(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    )


@lru_cache(maxsize=64)
def eyes(size: int, way: Direction | None, white: str = "white") -> Sprite:
    """Two eyes that shift the way they look, with their pupils on that side."""
    dx, dy = way.value if way else (0, 0)
    if size == 5:
        if dx:
            signs = "wp.wp" if dx > 0 else "pw.pw"
            return _art(f"..... ww.ww {signs} ..... .....", {"w": white, "p": "pupil"})
        rows = {-1: ".p.p. .w.w. .....", 0: "..... .w.w. .w.w.", 1: "..... .w.w. .p.p."}[dy]
        return _art(f"{rows} ..... .....", {"w": white, "p": "pupil"})
    width, height = (2, 2) if size == 7 else (3, 3)
    shift = dx if size > 7 else 0
    top = (-1 if size == 7 else -2) + (dy if dy < 0 or size > 7 else 0)
    pixels = []
    for left in (shift - width, shift + 1):
        for i in range(width):
            for j in range(height):
                pupil = _is_pupil(i, width, dx, way) and _is_pupil(j, height, dy, way)
                pixels.append((left + i, top + j, "pupil" if pupil else white))
    return tuple(pixels)


def _is_pupil(index: int, extent: int, towards: int, way: Direction | None) -> bool:
    if way is None:
        return index == 1
    if towards:
        return index > 0 if towards > 0 else index < extent - 1
    return index == 1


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
    """A disc less a wedge, whose tip is just behind the centre and whose angle is ``mouth``."""
    dx, dy = heading.value
    back = 0.5 if size < 9 else 1.2

    def bitten(x: int, y: int) -> bool:
        return math.atan2(abs(x * dy - y * dx), x * dx + y * dy + back) < mouth * math.pi * 0.8

    return tuple(pixel for pixel in disc(size, "pacman") if not bitten(*pixel[:2]))


@lru_cache(maxsize=16)
def burst(reach: int) -> Sprite:
    """Eight sparks."""
    rays = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return tuple((dx * r, dy * r, "pacman") for dx, dy in rays for r in (reach - 1, reach))


@lru_cache(maxsize=128)
def frame(reach: int, tone: str, ends: str) -> Sprite:
    """Square brackets, a ring, or four corners."""
    span = range(-reach, reach + 1)
    edge = [(x, y) for y in span for x in span if reach in (abs(x), abs(y))]
    if ends == "()":
        return tuple((x, y, tone) for x, y in edge if abs(x) != abs(y))
    if ends == "[]":
        return tuple((x, y, tone) for x, y in edge if abs(x) >= reach - 1)
    return tuple((x, y, tone) for x, y in edge if min(abs(x), abs(y)) >= reach - 1)


def _fruit(level: int) -> tuple[str, str]:
    """As in the arcade, each fruit after the second lasts two levels."""
    return _FRUITS[min(level - 1 if level < 3 else (level + 1) // 2, len(_FRUITS) - 1)]


def fruit_tone(level: int) -> str:
    return _fruit(level)[0]


def fruit(level: int) -> Sprite:
    tone, picture = _fruit(level)
    return _art(picture, {"#": tone, "g": "green", "w": "bright", "r": "red"})
