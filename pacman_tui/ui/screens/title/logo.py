"""The logo, in two sizes."""

from rich.text import Text

from pacman_tui.maze.board import Direction
from pacman_tui.modes.names import ghost_tone
from pacman_tui.ui.draw import sprites
from pacman_tui.ui.draw.canvas import BLANK, PIXELS, Canvas, Glyph, Sprite
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.screens.title.captions import TAGLINE
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.text import Lines, centred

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
    """Given the rows for it, the large logo, with as many ghosts closing in as fit beside it."""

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
