"""Sending a widget's changed cells straight to the terminal.

Textual's own refresh passes through two queues and a timer, asks every widget nearby for its lines,
and sends each line from the widget's left edge. That costs more than all the rest of a frame.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget


class Patch(NamedTuple):
    """Part of a line, from a cell of a widget's content rightwards."""

    x: int
    y: int
    segments: Iterable[Segment]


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
    """Where its content begins, if all of it is in view with nothing in front."""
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
