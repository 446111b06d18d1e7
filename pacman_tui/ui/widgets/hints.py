"""The line of keys at the foot of every screen."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from pacman_tui.ui.widgets.text import Lines

_KEPT = 2


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str | None = None


class KeyHints(Lines):
    """Hints that do not fit are dropped from the end, but for the last two. A click runs one."""

    def __init__(self) -> None:
        super().__init__()
        self._hints: list[KeyHint] = []

    def show(self, hints: Iterable[KeyHint]) -> None:
        self._hints = list(hints)
        self.redraw_for(self._hints)

    def draw(self, width: int, height: int) -> list[Text]:
        hints = self._hints.copy()
        while len(hints) > _KEPT and _line(hints, 2).cell_len > width:
            del hints[-_KEPT - 1]
        line = _line(hints, 3 if _line(hints, 3).cell_len < width else 2)
        line.pad_right(max(width - line.cell_len, 0))
        line.stylize("on surface")
        return [line]


def _line(hints: list[KeyHint], gap: int) -> Text:
    line = Text()
    for key, label, action in hints:
        hint = Text.assemble((key, "bold pacman"), (f" {label}", "muted"))
        line.append(" " * (gap if line else 1)).append(hint.on(click=action) if action else hint)
    return line
