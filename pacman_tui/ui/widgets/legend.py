"""What the signs on the board mean."""

from pacman_tui.modes.names import ghost_tone, zone_sign, zone_tone
from pacman_tui.modes.text import Line, Span, length
from pacman_tui.ui.draw.floor import SIGNS
from pacman_tui.ui.draw.look import TerminalProfile
from pacman_tui.ui.draw.painter import CRUMB, GAP, TARGET
from pacman_tui.ui.draw.pen import GUARD
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.lines import Lines, heading

_NAMES = {"step": "next step", "target": "heading for", "reachable": "in reach", "haven": "safe"}


class LegendView(Lines):
    """Samples drawn as the screen's board draws them, in as many columns as fit."""

    def __init__(self, title: str = "Legend") -> None:
        super().__init__()
        self._title = title
        self._keys: tuple[str, ...] = ()

    def show(self, *keys: str) -> None:
        self._keys = keys
        self.redraw_for(keys)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._keys:
            return []
        sprites = any(board.has_sprites for board in self.screen.query(BoardView))
        samples = _samples(profile_of(self), sprites)
        items = [[*samples[key], Span(f" {_NAMES.get(key, key)}", "muted")] for key in self._keys]
        rows = 1
        while rows < len(items) and sum(_widths(items, rows)) - 2 > width:
            rows += 1
        lines: list[Line] = [[] for _ in range(rows)]
        widths = _widths(items, rows)
        for index, item in enumerate(items):
            lines[index % rows] += [*item, Span(" " * (widths[index // rows] - length(item)))]
        return [heading(self._title, width), *lines] if self._title else lines


def _widths(items: list[Line], rows: int) -> list[int]:
    return [2 + max(map(length, items[i : i + rows])) for i in range(0, len(items), rows)]


def _samples(look: TerminalProfile, sprites: bool) -> dict[str, Line]:
    """Each is three cells wide."""
    red = ghost_tone(0)

    def shade(tone: str) -> Line:
        if not look.washes:
            return [Span(SIGNS[tone] * 3, tone)]
        return [Span(f" {SIGNS[tone] if tone == 'haven' else ' '} ", tone, on=f"{tone}-wash")]

    def framed(ends: str, tone: str, sign: str) -> Line:
        return [Span(ends[0], tone), Span(sign, "background", True, tone), Span(ends[1], tone)]

    def ghost(face: str) -> Line:
        if look.blocks and look.washes:
            return framed("▐▌", red, face)
        return [Span(f"{red[0]}{face} ", "background", True, red)]

    return {
        "territory": shade("territory"),
        "haven": shade("haven"),
        "reachable": shade("reachable"),
        "zone": [Span(zone_sign(zone), "background", True, zone_tone(zone)) for zone in range(3)],
        "bag": [Span("[ ]", "bag")],
        "guard": [Span("█", red), Span(GUARD, "background", True, "bag"), Span("█", red)]
        if sprites
        else ghost(GUARD),
        "step": [Span("██►", red)] if sprites else ghost("►"),
        "target": [Span(f" {TARGET} ", red)],
        "gap": framed("><", "good", GAP),
        "landing": framed("()", red, TARGET),
        "path": [Span(f"{CRUMB} {CRUMB}", "pacman")],
        "cursor": [Span("┌ ┘" if sprites else "► ◄", "accent")],
    }
