"""The line of keys at the foot of every screen."""

from collections.abc import Iterable
from typing import NamedTuple

from pacman_tui.modes.text import Line, Span, length
from pacman_tui.ui.widgets.lines import Lines

_KEPT = 2


class Hint(NamedTuple):
    key: str
    label: str
    action: str | None = None


class KeyHints(Lines):
    """Hints that do not fit are dropped from the end, but for the last two. A click runs one."""

    DEFAULT_CSS = "KeyHints { height: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._hints: list[Hint] = []

    def show(self, hints: Iterable[Hint]) -> None:
        self._hints = list(hints)
        self.redraw_for(self._hints)

    def draw(self, width: int, height: int) -> list[Line]:
        hints = self._hints.copy()
        while len(hints) > _KEPT and length(_line(hints, 2)) > width:
            del hints[-_KEPT - 1]
        line = _line(hints, 3) if length(_line(hints, 3)) < width else _line(hints, 2)
        return [[*line, Span(" " * (width - length(line)), on="surface")]]


def _line(hints: list[Hint], gap: int) -> Line:
    line: Line = []
    for key, label, action in hints:
        line += [
            Span(" " * (gap if line else 1), on="surface"),
            Span(key, "pacman", True, "surface", action),
            Span(f" {label}", "muted", False, "surface", action),
        ]
    return line
