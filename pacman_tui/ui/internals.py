"""Every use of a private name of Textual's. Check this file before allowing a newer Textual.

Most of it sends a widget's changed cells straight to the terminal. Textual's own refresh passes
through two queues and a timer, asks every widget nearby for its lines, and sends each line from the
widget's left edge. That costs more than all the rest of a frame.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

__all__ = ["CachedWidget", "CatchingApp", "Patch", "ThriftyScreen", "XTermParser", "send"]


class CatchingApp(App[None]):
    """An app that may deal with an exception itself, where Textual would print a traceback."""

    def get_default_screen(self) -> Screen[None]:
        return ThriftyScreen(id="_default")

    def catch(self, error: Exception) -> bool:
        """Whether the error has been dealt with."""
        return False

    def _handle_exception(self, error: Exception) -> None:
        if not self.catch(error):
            super()._handle_exception(error)


class ThriftyScreen(Screen[None], inherit_bindings=False):
    """A screen that renders no frame while the app is starting, and would throw it away."""

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:
            super()._compositor_refresh()


class Patch(NamedTuple):
    """Part of a line, from a cell of a widget's content rightwards."""

    x: int
    y: int
    segments: Sequence[Segment]


class _Update(CompositorUpdate):
    def __init__(self, strip: Strip) -> None:
        self._strip = strip

    def render_segments(self, console: Console) -> str:
        return self._strip.render(console)


def send(widget: Widget, patches: Sequence[Patch]) -> bool:
    """Show the patches now, or else return False: the widget must then refresh as usual."""
    if (corner := _corner(widget)) is None:
        return False
    segments: list[Segment] = []
    for x, y, part in patches:
        segments += Segment(f"\x1b[{corner.y + y + 1};{corner.x + x + 1}H"), *part
    strip = Strip(segments)
    for line_filter in widget.get_line_filters():
        strip = strip.apply_filter(line_filter, widget.background_colors[1])
    widget.app._display(widget.screen, _Update(strip))  # type: ignore[arg-type]
    return True


def _corner(widget: Widget) -> Offset | None:
    """The screen position of a widget's content. None if any of it is clipped or covered."""
    app = widget.app
    if app._batch_count or not (widget.is_attached and app.screen_stack):
        return None
    in_view = app.screen._compositor.visible_widgets
    if widget not in in_view:
        return None
    region, clip = in_view[widget]
    for other, (its_region, _) in in_view.items():  # from the front to the back
        if other is widget:
            break
        if its_region.overlaps(region):
            return None
    return region.offset + widget.content_offset if clip.contains_region(region) else None


class CachedWidget(Widget):
    """A widget that keeps its lines until it is refreshed.

    Textual renders every widget in the rectangle round a frame's changes, changed or not.
    """

    _kept: tuple[tuple[Region, Size], list[Strip]] | None = None

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._kept = None
        return super().refresh(*regions, **options)

    def forget(self) -> None:
        """Drop the lines without a refresh, as the terminal has the new ones already."""
        self._kept = None
        self._styles_cache.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        asked = crop, self.outer_size
        if self._kept is None or self._kept[0] != asked:
            self._kept = asked, self.render_anew(crop)
        return self._kept[1]

    def render_anew(self, crop: Region) -> list[Strip]:
        return super().render_lines(crop)
