"""Where the parts of the title screen go, in a window of any size."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from pacman_tui.ui.screens.title.logo import LARGE_ROWS, SMALL_ROWS
from pacman_tui.ui.screens.title.menu import MENU_ROWS

_BARS = 2
_NARROW, _WIDE = 37, 44
_PREVIEW = 41
_GAUGE_ROWS, _AIRY_ROWS = 4, 14


def places(width: int, height: int) -> dict[str, Region]:
    """Each part that there is room for, with its place."""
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


class TitleLayout(Widget):
    def __init__(self, **parts: Widget) -> None:
        super().__init__()
        self._parts = parts

    def compose(self) -> ComposeResult:
        self._place(self.app.size.width, self.app.size.height - _BARS)
        yield from self._parts.values()

    def on_resize(self, event: events.Resize) -> None:
        self._place(*event.size)

    def _place(self, width: int, height: int) -> None:
        found = places(width, height)
        for name, part in self._parts.items():
            part.display = name in found
            if region := found.get(name):
                part.styles.offset = region.x, region.y
                part.styles.width, part.styles.height = region.size
