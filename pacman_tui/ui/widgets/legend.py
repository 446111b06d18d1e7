"""What the signs on the board mean."""

from rich.text import Text

from pacman_tui.modes.names import ghost_tone, zone_sign, zone_tone
from pacman_tui.ui.draw.floor import SIGNS
from pacman_tui.ui.draw.painter import CRUMB, GAP, TARGET
from pacman_tui.ui.draw.pen import GUARD
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.text import Lines, heading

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

    def draw(self, width: int, height: int) -> list[Text]:
        if not self._keys:
            return []
        sprites = any(board.has_sprites for board in self.screen.query(BoardView))
        samples = _samples(profile_of(self), sprites)
        items = [
            Text.assemble(samples[key], (f" {_NAMES.get(key, key)}", "muted")) for key in self._keys
        ]
        rows = 1
        while rows < len(items) and sum(_widths(items, rows)) - 2 > width:
            rows += 1
        lines = [Text() for _ in range(rows)]
        widths = _widths(items, rows)
        for index, item in enumerate(items):
            lines[index % rows] += Text.assemble(
                item, " " * (widths[index // rows] - item.cell_len)
            )
        return [heading(self._title, width), *lines] if self._title else lines


def _widths(items: list[Text], rows: int) -> list[int]:
    return [2 + max(map(len, items[i : i + rows])) for i in range(0, len(items), rows)]


def _samples(profile: TerminalProfile, sprites: bool) -> dict[str, Text]:
    """Each is three cells wide."""
    red = ghost_tone(0)

    def shade(tone: str) -> Text:
        if not profile.washes:
            return Text(SIGNS[tone] * 3, tone)
        return Text(f" {SIGNS[tone] if tone == 'haven' else ' '} ", f"{tone} on {tone}-wash")

    def framed(ends: str, tone: str, sign: str) -> Text:
        return Text.assemble((ends[0], tone), (sign, f"bold background on {tone}"), (ends[1], tone))

    def ghost(face: str) -> Text:
        if profile.blocks and profile.washes:
            return framed("▐▌", red, face)
        return Text(f"{red[0]}{face} ", f"bold background on {red}")

    return {
        "territory": shade("territory"),
        "haven": shade("haven"),
        "reachable": shade("reachable"),
        "zone": Text.assemble(
            *((zone_sign(z), f"bold background on {zone_tone(z)}") for z in range(3))
        ),
        "bag": Text("[ ]", "bag"),
        "guard": Text.assemble(("█", red), (GUARD, "bold background on bag"), ("█", red))
        if sprites
        else ghost(GUARD),
        "step": Text("██►", red) if sprites else ghost("►"),
        "target": Text(f" {TARGET} ", red),
        "gap": framed("><", "good", GAP),
        "landing": framed("()", red, TARGET),
        "path": Text(f"{CRUMB} {CRUMB}", "pacman"),
        "cursor": Text("┌ ┘" if sprites else "► ◄", "accent"),
    }
