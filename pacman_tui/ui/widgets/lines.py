"""The base of the panel's widgets: a few lines of coloured text, redrawn only where they change."""

from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip

from pacman_tui.modes.text import Line, Span, clip, length, plain
from pacman_tui.ui.draw.look import TerminalProfile
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.cached import CachedWidget


def heading(title: str, width: int, aside: str = "") -> Line:
    """A title, a rule across the panel, and perhaps a few words at its end."""
    start = clip([Span(title, "accent", bold=True)], width)
    end = [Span(f" {aside}", "muted")] if aside else []
    if length(start) + length(end) + 1 > width:
        end = []
    return [*start, Span(" " + "─" * (width - length(start) - length(end) - 1), "rule"), *end]


def _segment(span: Span, look: TerminalProfile) -> Segment:
    solid = look.blocks and not span.text.strip("█")  # many fonts' blocks do not fill the cell
    return Segment(span.text, look.style(span.tone, span.tone if solid else span.on, span.bold))


class Lines(CachedWidget):
    """As tall as what it draws, unless a style gives it a height."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Lines { height: auto; }"

    def __init__(self) -> None:
        super().__init__()
        self._drawn: list[Line] = []
        self._drawn_size = Size(0, 0)
        self._shown: tuple[object, ...] | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        """The lines to show. The height is 0 when the question is how many there would be."""
        raise NotImplementedError

    @property
    def plain(self) -> str:
        """What is on show, without its colours."""
        return "\n".join(plain(line).rstrip() for line in self._drawn)

    def redraw(self) -> None:
        width, height = self._drawn_size
        if not (width and self.display):
            self._drawn_size = Size(0, 0)
            self.refresh(layout=self.display)
            return
        before, self._drawn = self._drawn, self.draw(width, height)
        if len(before) != len(self._drawn) and self.styles.is_auto_height:
            self.refresh(layout=True)
            return
        pairs = enumerate(zip_longest(before, self._drawn))
        if changes := [Region(0, y, width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changes)

    def redraw_for(self, *shown: object) -> None:
        """Redraw, unless these are the same values as last time."""
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def render_anew(self, crop: Region) -> list[Strip]:
        if self._drawn_size != self.size:
            self._drawn_size = self.size
            self._drawn = self.draw(*self.size)
        return super().render_anew(crop)

    def render_line(self, y: int) -> Strip:
        look = profile_of(self)
        line = self._drawn[y] if y < len(self._drawn) else []
        parts = [_segment(span, look) for span in line if span.text]
        strip = Strip(parts).simplify()
        return strip.adjust_cell_length(self._drawn_size.width, look.style("text"))

    async def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._drawn):
            return
        end = 0
        for span in self._drawn[offset.y]:
            end += cell_len(span.text)
            if offset.x < end:
                if span.action:
                    await self.app.run_action(span.action, self.screen)
                return
