"""A grid of cells to draw on, in characters or in half-block pixels.

A cell is one character of the terminal, and holds two pixels. A tone is a colour's name.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count, pairwise
from operator import ne

from rich.segment import Segment

from pacman_tui.ui.draw.profile import GROUNDS, TerminalProfile

Glyph = tuple[str, str, str]
"""A cell's character, tone and background tone; or `PIXELS` and the upper and lower tones."""
Row = list[Glyph]
Cell = tuple[int, int]
"""A column and a row."""
Sprite = tuple[tuple[int, int, str], ...]
"""Pixels, as offsets from the sprite's centre with their tones."""

PIXELS = "▀"
FLOOR = "background"
BLANK: Glyph = (" ", FLOOR, FLOOR)
JOINS = {(0, -1): 1, (-1, 0): 2, (0, 1): 4, (1, 0): 8}
BOX_LINES = "┼│─┘││┐┤─└─┴┌├┬┼"
"""The piece of a thin line for each sum of the `JOINS` that it makes with its neighbours."""


class Canvas:
    """A layer over rows that it never changes: a row is copied when it is first drawn on.

    Whatever is not blank in ``walls`` stays in front of all that is drawn.
    """

    def __init__(self, under: Sequence[Row], walls: Sequence[Row] = ()) -> None:
        self.rows = list(under)
        self._under = under
        self.height = len(under)
        self.width = len(under[0]) if under else 0
        self._walls = walls or [[BLANK] * self.width] * self.height

    def at(self, column: int, row: int) -> Glyph:
        inside = 0 <= column < self.width and 0 <= row < self.height
        return self.rows[row][column] if inside else BLANK

    def is_floor(self, column: int, row: int) -> bool:
        """Whether a cell is in view, with no wall in it."""
        inside = 0 <= column < self.width and 0 <= row < self.height
        return inside and self._walls[row][column] is BLANK

    def put(self, column: int, row: int, glyph: Glyph) -> None:
        """Set one cell, even if a wall is in it."""
        if 0 <= column < self.width and 0 <= row < self.height:
            self._own(row)[column] = glyph

    def write(self, column: int, row: int, text: str, tone: str, on: str = FLOOR) -> None:
        """Put text from a cell rightwards."""
        for x, character in enumerate(text, column) if 0 <= row < self.height else ():
            if 0 <= x < self.width and self._walls[row][x] is BLANK:
                self._own(row)[x] = character, tone, on

    def centre(self, column: int, row: int, text: str, tone: str, on: str = FLOOR) -> range:
        """Put text around a cell, moved sideways if it would be cut off. Returns its columns."""
        if not 0 <= column < self.width:
            return range(0)
        start = max(min(column - (len(text) - 1) // 2, self.width - len(text)), 0)
        self.write(start, row, text, tone, on)
        return range(start, start + len(text))

    def stamp(self, x: int, y: int, sprite: Iterable[tuple[int, int, str]]) -> None:
        """Draw a sprite's (dx, dy, tone) pixels, offset from pixel (x, y), but not on walls."""
        width, lines, walls = self.width, 2 * self.height, self._walls
        for dx, dy, tone in sprite:
            column, line = x + dx, y + dy
            if 0 <= column < width and 0 <= line < lines:
                wall = walls[line >> 1][column]
                if wall is not BLANK and (wall[0] != PIXELS or wall[1 + (line & 1)] != FLOOR):
                    continue
                cells = self._own(line >> 1)
                character, upper, lower = cells[column]
                if character != PIXELS:
                    upper = lower
                cells[column] = (PIXELS, upper, tone) if line & 1 else (PIXELS, tone, lower)

    def _own(self, row: int) -> Row:
        if self.rows[row] is self._under[row]:
            self.rows[row] = self.rows[row].copy()
        return self.rows[row]


def box_lines(routes: Iterable[tuple[Sequence[Cell], str]]) -> dict[Cell, tuple[str, str]]:
    """The box-drawing character and tone of each cell on some routes, given by their corners.

    Where two share a cell, it takes the later one's tone.
    """
    joins: defaultdict[Cell, int] = defaultdict(int)
    tones = {}
    for corners, tone in routes:
        for (x, y), (to_x, to_y) in pairwise(corners):
            dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
            cells = [(x + dx * on, y + dy * on) for on in range(abs(to_x - x + to_y - y) + 1)]
            for one, other in pairwise(cells):
                joins[one] |= JOINS[dx, dy]
                joins[other] |= JOINS[-dx, -dy]
                tones[one] = tones[other] = tone
    return {cell: (BOX_LINES[joins[cell]], tone) for cell, tone in tones.items()}


def differences(was: Row, now: Row) -> list[tuple[int, int]]:
    """The start and end of each stretch of a row that must be sent again."""
    stretches: list[tuple[int, int]] = []
    for x in compress(count(), map(ne, was, now)):
        # One cell more, as some fonts' blocks overhang to the right and would leave a trail.
        start, end = x, min(x + 2, len(now))
        if stretches and end <= stretches[-1][1]:
            continue
        # Writing on a colour is bold or not as a whole.
        while start and now[start - 1][2] not in GROUNDS and now[start - 1][0] != PIXELS:
            start -= 1
        while end < len(now) and now[end][2] not in GROUNDS and now[end][0] != PIXELS:
            end += 1
        if stretches and start <= stretches[-1][1]:
            start = min(start, stretches.pop()[0])
        stretches.append((start, end))
    return stretches


def segments(row: Row, profile: TerminalProfile) -> list[Segment]:
    """A row as Rich segments. A blank joins its neighbour's segment, to save colour changes."""
    result = []
    run = ""
    ink: str | None = None
    paper = ""
    block = _block_of_16 if profile.colours == "16" else _block
    for character, tone, on in row:
        if character == PIXELS:
            character, tone, on = block(tone, on)
        blank = character == " "
        if run and (on != paper or not (blank or ink is None or ink == tone)):
            result.append(_segment(run, ink, paper, profile))
            run, ink = "", None
        run += character
        paper = on
        if not blank:
            ink = tone
    result.append(_segment(run, ink, paper, profile))
    return result


def _block(upper: str, lower: str) -> Glyph:
    """Two pixels as a glyph. The upper is the background, as many fonts' blocks miss the top."""
    return " " if upper == lower else "▄", lower, upper


def _block_of_16(upper: str, lower: str) -> Glyph:
    """`_block` for 16 colours. Walls are foreground: Linux's console has no bright backgrounds."""
    if upper in ("wall", "wall-far", "territory") and lower in (upper, FLOOR):
        return "█" if upper == lower else "▀", upper, lower
    return _block(upper, lower)


def _segment(text: str, ink: str | None, paper: str, profile: TerminalProfile) -> Segment:
    """A run of text as a segment, in bold if it is writing on a coloured background."""
    bold = paper not in GROUNDS and bool(text.strip(" ▀▄█▌▐◄►"))
    return Segment(text, profile.style(ink, paper, bold))
