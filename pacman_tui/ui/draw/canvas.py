"""A grid of cells to draw on, in characters or in half-block pixels."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import ne

from rich.segment import Segment

from pacman_tui.ui.draw.palette import GROUNDS
from pacman_tui.ui.draw.profile import TerminalProfile

Glyph = tuple[str, str, str]
"""A character, its tone, and the tone behind it. Two pixels are `PIXELS`, upper and lower."""
Row = list[Glyph]
Sprite = tuple[tuple[int, int, str], ...]
"""Pixels, as offsets from the sprite's centre with their tones."""

PIXELS = "▀"
BLANK: Glyph = (" ", "background", "background")


class Canvas:
    """A layer over rows that it never changes: a row is copied when it is first drawn on."""

    def __init__(self, under: Sequence[Row]) -> None:
        self.rows = list(under)
        self._under = under
        self._height = len(under)
        self._width = len(under[0]) if under else 0

    def at(self, column: int, row: int) -> Glyph:
        inside = 0 <= column < self._width and 0 <= row < self._height
        return self.rows[row][column] if inside else BLANK

    def put(self, column: int, row: int, character: str, tone: str, on: str) -> None:
        """Set one cell. An empty tone is the floor's own colour."""
        if 0 <= column < self._width and 0 <= row < self._height:
            floor = "" if tone and on else _ground(self._under[row][column])
            self._own(row)[column] = character, tone or floor, on or floor

    def write(self, column: int, row: int, text: str, tone: str, on: str | None = None) -> None:
        """Put text from a cell rightwards, by default on the floor's own colour."""
        if not 0 <= row < self._height:
            return
        cells = self._own(row)
        for x, character in enumerate(text, column):
            if 0 <= x < self._width:
                cells[x] = character, tone, on or _ground(self._under[row][x])

    def centre(self, column: int, row: int, text: str, tone: str, on: str | None = None) -> range:
        """Put text around a cell, moved sideways if it would be cut off. Returns its columns."""
        if not 0 <= column < self._width:
            return range(0)
        start = max(min(column - (len(text) - 1) // 2, self._width - len(text)), 0)
        self.write(start, row, text, tone, on)
        return range(start, start + len(text))

    def stamp(self, x: int, y: int, sprite: Iterable[tuple[int, int, str]]) -> None:
        """Put pixels around a point."""
        width, lines = self._width, 2 * self._height
        for dx, dy, tone in sprite:
            column, line = x + dx, y + dy
            if 0 <= column < width and 0 <= line < lines:
                cells = self._own(line >> 1)
                character, upper, lower = cells[column]
                if character != PIXELS:
                    upper = lower
                cells[column] = (PIXELS, upper, tone) if line & 1 else (PIXELS, tone, lower)

    def _own(self, row: int) -> Row:
        if self.rows[row] is self._under[row]:
            self.rows[row] = self.rows[row].copy()
        return self.rows[row]


def _ground(cell: Glyph) -> str:
    character, upper, lower = cell
    if lower in GROUNDS:
        return lower
    return upper if character == PIXELS and upper in GROUNDS else "background"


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
    """A row in as few changes of colour as is simple: a blank takes its neighbour's tone.

    An upper pixel is always the cell's background, as many fonts' blocks stop short of its top.
    """
    result = []
    run = ""
    ink: str | None = None
    paper = row[0][2]
    for character, tone, on in row:
        if character == PIXELS:
            character, tone, on = " " if tone == on else "▄", on, tone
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


def _segment(text: str, ink: str | None, paper: str, profile: TerminalProfile) -> Segment:
    bold = paper not in GROUNDS and bool(
        text.strip(" ▂▄▅▆▌▐▙▟◄►")
    )  # writing on a colour needs weight
    return Segment(text, profile.style(ink, paper, bold))
