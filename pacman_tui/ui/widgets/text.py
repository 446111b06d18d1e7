"""Widgets made of lines of Rich `Text`, styled by tones (colour names), as in "bold muted".

A string is never read as markup. `Text.on(click=...)` names an action of the screen.
"""

from collections.abc import Iterable
from functools import cache
from itertools import zip_longest

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text, TextType
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip

from pacman_tui.modes.keys import Key
from pacman_tui.modes.page import clip, printable, spread
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.internals import CachedWidget, Patch, send
from pacman_tui.ui.theme import profile_of, room_of

RETRY_SECONDS = 1 / 30
"""How long a widget waits before it tries again to send what a slow link had no room for."""
_BYTES_A_LINE = 160


class _ToneConsole(Console):
    """A console that looks up style names in a terminal's profile."""

    def __init__(self, profile: TerminalProfile) -> None:
        super().__init__()
        self._profile = profile

    def get_style(self, name: str | Style, *, default: Style | str | None = None) -> Style:
        return self._profile.parse(name) if isinstance(name, str) else name


_console = cache(_ToneConsole)


def wrap(words: TextType, width: int, rows: int | None = None) -> list[Text]:
    """Wrapped text, padded or cut to a number of rows if one is given."""
    lines = list(printable(words, "\n").wrap(_console(TerminalProfile()), max(width, 2)))
    if rows is None:
        return lines
    if len(lines) > rows > 0:
        lines[rows - 1].rstrip()
        lines[rows - 1] = clip(Text.assemble(lines[rows - 1], " ", lines[rows], "…"), width)
    return lines[:rows] + [Text() for _ in range(rows - len(lines))]


class Lines(CachedWidget):
    """A few lines of text, repainted only where they change."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Lines.auto_links, False)
        self._drawn: list[Text] = []
        self._given: list[Text] = []
        self._unsent: set[int] = set()
        self._drawn_size = Size(0, 0)
        self._profile: TerminalProfile | None = None
        self._shown: tuple[object, ...] | None = None

    def draw(self, width: int, height: int) -> list[Text]:
        """The lines to show."""
        raise NotImplementedError

    @property
    def plain(self) -> str:
        """What is on show, without its colours."""
        return "\n".join(line.plain.rstrip() for line in self._drawn)

    def redraw(self) -> None:
        width, height = self._drawn_size
        if not (width and self.display):
            self._drawn_size = Size(0, 0)
            self.refresh()
            return
        before = self._drawn
        self._draw_printable(width, height)
        pairs = enumerate(zip_longest(before, self._drawn))
        waiting = bool(self._unsent)
        self._unsent |= {y for y, (old, new) in pairs if old is not new and old != new}
        if not waiting:
            self._send(at_least=1)

    def _send(self, at_least: int = 0) -> None:
        """Send changed lines, top first: as many as the link has room for, or ``at_least``.

        The rest are sent shortly afterwards.
        """
        width, height = self._drawn_size
        rows = sorted(y for y in self._unsent if y < height)
        count = int(min(max(room_of(self) / _BYTES_A_LINE, at_least), len(rows)))
        rows, self._unsent = rows[:count], set(rows[count:])
        patches = [Patch(0, y, [*self.render_line(y)]) for y in rows]
        if patches and self._drawn_size == self.size and send(self, patches):
            self.forget()
        elif patches:
            self.refresh(*(Region(0, y, width, 1) for y in rows))
        if self._unsent:
            self.forget()
            self.set_timer(RETRY_SECONDS, self._send)

    def _draw_printable(self, width: int, height: int) -> None:
        """Call `draw`, and replace control characters in each line that is new since last time."""
        known = {id(given): line for given, line in zip(self._given, self._drawn, strict=True)}
        given = self.draw(width, height)
        self._drawn = [known[id(line)] if id(line) in known else printable(line) for line in given]
        self._given = given

    def redraw_for(self, *shown: object) -> None:
        """Redraw, unless the values ``shown`` are the same as at the last call."""
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def render_anew(self, crop: Region) -> list[Strip]:
        if (self._drawn_size, self._profile) != (self.size, profile_of(self)):
            self._drawn_size, self._profile = self.size, profile_of(self)
            self._draw_printable(*self.size)
        return super().render_anew(crop)

    def render_line(self, y: int) -> Strip:
        profile, parts = profile_of(self), []
        base = profile.style("text")
        line = self._drawn[y] if y < len(self._drawn) else Text()
        for text, own, _ in line.render(_console(profile)):
            style = base + own
            if profile.blocks and not text.strip("█"):  # many fonts' blocks do not fill the cell
                style += Style.from_color(bgcolor=style.color)
            parts.append(Segment(text, style))
        return Strip(parts).simplify().adjust_cell_length(self._drawn_size.width, base)

    async def broker_event(self, event_name: str, event: events.Event) -> bool:
        return await self.screen.broker_event(event_name, event)


class Bar(Lines):
    """One line, with words at each end."""

    def __init__(self) -> None:
        super().__init__()
        self._left = self._right = Text()

    def show(self, left: TextType, right: TextType = "") -> None:
        self._left, self._right = printable(left), printable(right)
        self.redraw_for(self._left, self._right)

    def draw(self, width: int, height: int) -> list[Text]:
        return [spread(self._left, self._right, width)]


class KeyHints(Lines):
    """The line of keys at the foot of a screen. A click on one presses it."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[tuple[str, str, str]] = []

    def show(self, keys: Iterable[Key]) -> None:
        """Only keys that have a label are shown."""
        self._keys = [
            (key.names.partition(",")[0], key.label, next(iter(key.presses)))
            for key in keys
            if key.label
        ]
        self.redraw_for(self._keys)

    def draw(self, width: int, height: int) -> list[Text]:
        """Keys that do not fit are dropped from the end, but for the last one."""
        hints = []
        for name, label, press in self._keys:
            hint = Text.assemble((name, "bold pacman"), (f" {label}", "muted"))
            # A click cannot tell one arrow from another.
            hints.append(hint if name.startswith("arrows") else hint.on(click=f"press({press!r})"))
        while len(hints) > 1 and sum(hint.cell_len + 2 for hint in hints) - 1 > width:
            del hints[-2]
        gap = 3 if sum(hint.cell_len + 3 for hint in hints) - 2 < width else 2
        line = Text.assemble(" ", Text(" " * gap).join(hints))
        line.pad_right(max(width - line.cell_len, 0))
        line.stylize("on surface")
        return [line]
