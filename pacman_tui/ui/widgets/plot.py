"""The size of the territory, round by round."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from pacman_tui.plural import count
from pacman_tui.ui.widgets.text import Lines, heading

_BARS = " ▄█"
_ROWS = 3


class Plot(Lines):
    """An area chart. A long game is squeezed to fit: each column is then its last round."""

    def __init__(self) -> None:
        super().__init__()
        self._values: Sequence[int | None] = ()
        self._top = 1
        self._at = -1

    def show(self, values: Sequence[int | None], top: int, at: int | None = None) -> None:
        self._values, self._top = values, max(top, 1)
        self._at = len(values) - 1 if at is None else min(at, len(values) - 1)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        values, at = self._values, self._at
        rows = height - 1 if height and not self.styles.is_auto_height else _ROWS
        margin = len(str(self._top))
        stride = 1
        while len(values) > stride * max(width - margin - 1, 1):
            stride *= 2
        starts = range(0, len(values), stride)
        rounds = [at if i <= at < i + stride else min(i + stride, len(values)) - 1 for i in starts]
        now = values[at] if at >= 0 else None
        aside = "no net" if now is None else count(now, "tile")
        lines = [heading("Territory", width, aside)]
        for row in reversed(range(rows)):
            tick = str(self._top) if row == rows - 1 else "0" if row == 0 else ""
            axis = Text(f"{tick:>{margin}}{'┤' if tick else '│'}", "faint")
            bars = groupby(self._bar(round_, row, rows) for round_ in rounds)
            lines.append(
                Text.assemble(axis, *((sign * len([*run]), tone) for (sign, tone), run in bars))
            )
        return lines

    def _bar(self, round_: int, row: int, rows: int) -> tuple[str, str]:
        value = self._values[round_]
        tone = "territory" if round_ < self._at else "bright" if round_ == self._at else "rule"
        if value is None:
            return ("·" if row == rows - 1 else " ", "faint")
        halves = -(-value * 2 * rows // self._top)
        return (_BARS[min(max(halves - 2 * row, 0), 2)], tone)
