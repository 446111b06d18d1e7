"""The title's screen: the logo, and where its parts go in a window of any size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from pacman_tui.maze.board import Direction
from pacman_tui.modes.keys import Key
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.page import Page, centred
from pacman_tui.modes.title.menu import MENU_ROWS, TAGLINE
from pacman_tui.ui.draw import sprites
from pacman_tui.ui.draw.canvas import BLANK, PIXELS, Canvas, Glyph, Sprite
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.panel import Panel
from pacman_tui.ui.widgets.text import Bar, KeyHints, Lines

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene

_SMALL = """
####. ..#.. .###. . #...# ..#.. #...#
##.## .###. ##### . ##.## .###. ##..#
##.## ##.## ###.. # ##### ##.## ###.#
####. ##.## ###.. # ##### ##.## #####
##... ##### ##### . #.#.# ##### ##.##
##... ##.## .###. . #...# ##.## ##..#
"""

_LARGE = """
#######... .....#..... ...#####... .... #.........# .....#..... #.....####
#########. .....#..... ..#######.. .... ##.......## .....#..... ##....####
########## ....###.... .#########. .... ###.....### ....###.... ###...####
####..#### ....###.... #########.. .... ####...#### ....###.... ####..####
####..#### ...#####... #######.... #### #####.##### ...#####... #####.####
########## ...#####... #####...... #### ########### ...#####... ##########
#########. ..#######.. #######.... #### ########### ..#######.. ##########
#######... ..###.###.. #########.. .... ########### ..###.###.. ##########
####...... .#########. .#########. .... ########### .#########. ##########
####...... .#########. ..#######.. .... ########### .#########. ##########
####...... ########### ...#####... .... ########### ########### ##########
"""

_ASCII = r"""
|~~\  /\  /~~    |\/|  /\  |\ |
|--' /--\ |   -- |  | /--\ | \|
|    |  | \__    |  | |  | |  |
"""

SMALL_ROWS, LARGE_ROWS = 4, 7
_GHOST, _PITCH = 9, 11


def _pixels(picture: str) -> Sprite:
    return tuple(
        (x, y, "pacman")
        for y, row in enumerate(picture.strip().splitlines())
        for x, sign in enumerate(row)
        if sign == "#"
    )


class Logo(Lines):
    """The game's logo. With enough rows it is large, and has ghosts on either side."""

    def draw(self, width: int, height: int) -> list[Text]:
        profile, large = profile_of(self), height >= LARGE_ROWS
        tagline = centred(Text(TAGLINE, "muted"), width)
        if profile.ascii_only and not large:
            rows = _ASCII.strip().splitlines()
            return [*(centred(Text(row, "bold pacman"), width) for row in rows), tagline]
        letters = _pixels(_LARGE if large else _SMALL)
        span = max(x for x, _, _ in letters) + 1
        left = (width - span) // 2
        canvas = Canvas([[BLANK] * width] * ((LARGE_ROWS if large else SMALL_ROWS) - 1))
        canvas.stamp(left, int(large), letters)
        if large and profile.blocks:
            for rank in range(min(left // _PITCH, 2)):
                reach = _PITCH * rank + _GHOST - 2
                _ghost(canvas, left - reach, 2 * rank, Direction.RIGHT)
                _ghost(canvas, left + span - 1 + reach, 2 * rank + 1, Direction.LEFT)
        lines = [Text.assemble(*(_span(cell, profile) for cell in row)) for row in canvas.rows]
        return [*lines, tagline]


def _ghost(canvas: Canvas, x: int, number: int, way: Direction) -> None:
    canvas.stamp(x, 7, sprites.body(_GHOST, ghost_tone(number), False) + sprites.eyes(_GHOST, way))


def _span(cell: Glyph, profile: TerminalProfile) -> tuple[str, str]:
    character, upper, lower = cell
    if character != PIXELS:
        return " ", ""
    if upper == lower:
        return "█", upper
    if lower == "background" and not profile.blocks:
        return "▀", upper
    return "▄", f"{lower} on {upper}"


_BARS = 2
_NARROW, _WIDE = 37, 44
_PREVIEW = 41
_GAUGE_ROWS, _AIRY_ROWS = 4, 14


def places(width: int, height: int) -> dict[str, Region]:
    """The region of each part of the title screen (logo, menu, board...) that fits, by name."""
    if width >= 110 and height >= 35:
        return _spacious(width, height)
    room = width - _NARROW - 2
    left = 1 if room >= _PREVIEW // 2 else (width - _NARROW) // 2
    column = [("menu", MENU_ROWS), ("", 1), ("gauge", _GAUGE_ROWS)]
    if height >= MENU_ROWS + SMALL_ROWS + 2 + _GAUGE_ROWS:
        column = [("logo", SMALL_ROWS), ("", 1), *column]
    left += max(room - 64, 0) // 2
    found = _stack(column, left, max(height - 21, 0) // 2, _NARROW, height)
    if room >= _PREVIEW // 2:
        x = left + _NARROW + 1
        found["board"] = Region(x, 0, width - x - left + 1, height)
    return found


def _spacious(width: int, height: int) -> dict[str, Region]:
    rows = height - LARGE_ROWS
    preview = min(width - _WIDE - 6, 2 * rows + 8)
    left = (width - _WIDE - 4 - preview) // 2
    column = [("menu", _AIRY_ROWS), ("", 2), ("gauge", _GAUGE_ROWS), ("", 1), ("scores", 6)]
    return _stack(column, left, LARGE_ROWS + max((rows - 27) // 2, 1), _WIDE, height) | {
        "logo": Region(0, 0, width, LARGE_ROWS),
        "board": Region(left + _WIDE + 4, LARGE_ROWS, preview, rows),
    }


def _stack(
    column: list[tuple[str, int]], x: int, y: int, width: int, bottom: int
) -> dict[str, Region]:
    found = {}
    for name, rows in column:
        if name and y < bottom:
            found[name] = Region(x, y, width, min(rows, bottom - y))
        y += rows
    return found


class TitleStage(Widget):
    """Lays out the title screen: logo, board, menu, the ghosts that the board takes, and scores."""

    def __init__(self) -> None:
        super().__init__()
        self.board, self.status, self.hints = BoardView(overview=True), Bar(), KeyHints()
        self._panels = {name: Panel(airy=False) for name in ("menu", "gauge", "scores")}
        self._parts: dict[str, Widget] = {"logo": Logo(), "board": self.board, **self._panels}

    def compose(self) -> ComposeResult:
        self._place(*self.app.size)
        yield Widget(*self._parts.values(), classes="parts")
        yield self.status
        yield self.hints

    def show_scenes(self, scenes: Sequence[Scene]) -> None:
        self.board.show(scenes)

    def show_page(self, page: Page, keys: Sequence[Key]) -> None:
        for panel, section in zip(self._panels.values(), page.panel, strict=True):
            panel.show([section])
        self.status.show(page.status)
        self.hints.show(keys)

    def on_resize(self, event: events.Resize) -> None:
        self._place(*event.size)

    def _place(self, width: int, height: int) -> None:
        found = places(width, height - _BARS)
        for name, part in self._parts.items():
            part.display = name in found
            if region := found.get(name):
                part.styles.offset = region.x, region.y
                part.styles.width, part.styles.height = region.size
