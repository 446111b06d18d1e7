"""The editor's state: a drawing, its history, the cursor and the brush."""

from itertools import takewhile

from pacman_tui.maze.board import Tile
from pacman_tui.maze.formats.sketch import DOOR, DOT, ENERGIZER, FLOOR, GHOST, PACMAN, WALL
from pacman_tui.modes.edit.drawing import MOST_TILES, OPEN, SOLID, Drawing

_FOOD = FLOOR + DOT + ENERGIZER
_ANY = SOLID + _FOOD + GHOST
"""Pac-Man is only ever moved, so that a drawing always has him."""

_PAINTS = {
    "wall": ((WALL, _ANY), (DOT, SOLID)),
    "dot": ((DOT, _FOOD), (FLOOR, DOT)),
    "energizer": ((ENERGIZER, _FOOD), (DOT, ENERGIZER)),
    "Pac-Man": ((PACMAN, _ANY), (PACMAN, _ANY)),
    "ghost": ((GHOST, _ANY), (FLOOR, GHOST)),
    "tunnel": ((FLOOR, SOLID), (WALL, _ANY)),
    "door": ((DOOR, _ANY), (WALL, DOOR)),
}
"""For each brush, to draw and then to erase: the symbol that it leaves, and those it covers."""
BRUSHES = tuple(_PAINTS)

_Rows = tuple[str, ...]
"""A drawing without all that it has cached."""


class Editor:
    """A drawing being changed by strokes.

    A stroke lasts from `press` to `lift`. It draws or erases throughout, and is undone whole.
    """

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.cursor = drawing.width // 2, drawing.height // 2
        self.brush = BRUSHES[0]
        self.mirror = False
        self._past: list[_Rows] = []
        self._undone: list[_Rows] = []
        self._before_stroke: Drawing | None = None
        self._erasing = False

    @property
    def pen_down(self) -> bool:
        return self._before_stroke is not None

    def choose(self, brush: str) -> None:
        self.lift()
        self.brush = brush

    def press(self) -> None:
        """Begin a stroke at the cursor. It erases if what the brush draws is there already."""
        self.lift()
        drawing = self._before_stroke = self.drawing
        if self.brush == "tunnel":
            line = drawing.line_across(self.cursor)
            self._erasing = drawing[line[0]] in OPEN and drawing[line[-1]] in OPEN
        else:
            self._erasing = drawing[self.cursor] in _PAINTS[self.brush][True][1]
        self._paint()

    def move_to(self, place: Tile) -> None:
        """Move the cursor as near as the drawing allows. A stroke leaves no gap on the way."""
        right, bottom = self.drawing.width - 1, self.drawing.height - 1
        goal = min(max(place[0], 0), right), min(max(place[1], 0), bottom)
        while self.pen_down and self.cursor != goal:
            x, y = self.cursor
            dx, dy = goal[0] - x, goal[1] - y
            self.cursor = (x + dx // abs(dx), y) if abs(dx) >= abs(dy) else (x, y + dy // abs(dy))
            self._paint()
        self.cursor = goal

    def lift(self) -> None:
        before, self._before_stroke = self._before_stroke, None
        if before is not None and before != self.drawing:
            self._past.append(before.rows)
            self._undone.clear()

    def stretch(self, grow: bool, upright: bool) -> None:
        """Double or delete the cursor's column, or its row, as one stroke."""
        self.lift()
        before = self.drawing
        lines = {tile[not upright] for tile in before.mirrored([self.cursor], self.mirror)}
        after = before.stretched(lines, 2 if grow else 0, upright)
        if max(after.width, after.height) <= MOST_TILES:
            self._before_stroke, self.drawing = before, after
            self.lift()
            self.move_to(self.cursor)

    def undo(self) -> None:
        self._travel(self._past, self._undone)

    def redo(self) -> None:
        self._travel(self._undone, self._past)

    def _travel(self, source: list[_Rows], left: list[_Rows]) -> None:
        self.lift()
        if source:
            left.append(self.drawing.rows)
            self.drawing = Drawing(source.pop())
            self.move_to(self.cursor)

    def _paint(self) -> None:
        drawing, tiles = self.drawing, [self.cursor]
        symbol, over = _PAINTS[self.brush][self._erasing]
        if self.brush == "tunnel":
            tiles = self._tunnel()
        elif self.brush == "Pac-Man":
            drawing = drawing.put(FLOOR, [drawing.pacman], PACMAN)
        mirror = self.mirror and self.brush != "Pac-Man"
        drawing = drawing.put(symbol, drawing.mirrored(tiles, mirror), over)
        if drawing != self.drawing:
            self.drawing = drawing

    def _tunnel(self) -> list[Tile]:
        """Its two mouths, and when it is dug, all the wall from each to the first open tile."""
        line = self.drawing.line_across(self.cursor)
        if self._erasing:
            return [line[0], line[-1]]
        ends = (takewhile(lambda t: self.drawing[t] in SOLID, end) for end in (line, line[::-1]))
        return [tile for end in ends for tile in end]
