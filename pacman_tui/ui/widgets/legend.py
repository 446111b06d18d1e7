"""What the signs on the board mean."""

from rich.text import Text

from pacman_tui.modes.names import ghost_tone, zone_sign, zone_tone
from pacman_tui.modes.page import Legend, heading
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.text import Lines

_NAMES = {
    "gap": "way out",
    "step": "next step",
    "target": "heading for",
    "reachable": "in reach",
    "haven": "safe",
}


class LegendView(Lines):
    """Samples drawn as the screen's board draws them, in as many columns as fit."""

    def __init__(self, title: str = "Legend") -> None:
        super().__init__()
        self._title = title
        self._keys: tuple[str, ...] = ()
        self._net = "open"

    def on_mount(self) -> None:
        for board in self.screen.query(BoardView):
            self.watch(board, "net", self._follow)

    def _follow(self, net: str) -> None:
        self._net = net
        self.show(*self._keys)

    def show(self, *keys: str) -> None:
        self._keys = keys
        self.redraw_for((keys, self._net))

    def draw(self, width: int, height: int) -> list[Text]:
        sprites = any(board.has_sprites for board in self.screen.query(BoardView))
        legend = Legend(self._keys, self._title)
        return legend_lines(legend, width, profile_of(self), sprites, self._net)


def legend_lines(
    legend: Legend, width: int, profile: TerminalProfile, sprites: bool, net: str
) -> list[Text]:
    """Samples drawn as the board draws them, in as many columns as fit."""
    if not legend.signs:
        return []
    samples = _samples(profile, sprites, net)
    items = [
        Text.assemble(samples[key], (f" {_NAMES.get(key, key)}", "muted")) for key in legend.signs
    ]
    rows = 1
    while rows < len(items) and sum(_widths(items, rows)) - 2 > width:
        rows += 1
    lines = [Text() for _ in range(rows)]
    widths = _widths(items, rows)
    for index, item in enumerate(items):
        lines[index % rows] += Text.assemble(item, " " * (widths[index // rows] - item.cell_len))
    return [heading(legend.title, width), *lines] if legend.title else lines


def _widths(items: list[Text], rows: int) -> list[int]:
    return [2 + max(map(len, items[i : i + rows])) for i in range(0, len(items), rows)]


def _samples(profile: TerminalProfile, sprites: bool, net: str) -> dict[str, Text]:
    """Each is three cells wide."""
    from pacman_tui.ui.draw.floor import NET_WALLS, SIGNS  # the first frame has no legend
    from pacman_tui.ui.draw.pen import GAP, TARGET, Weight, corners_of, path_line

    red = ghost_tone(0)

    def shade(tone: str) -> Text:
        if not profile.washes:
            return Text(SIGNS[tone] * 3, tone)
        return Text(f" {SIGNS[tone] if tone == 'haven' else ' '} ", f"{tone} on {tone}-wash")

    def framed(weight: Weight, tone: str, inside: Text) -> Text:
        corners = corners_of(weight, profile)
        return Text.assemble((corners[0], tone), inside, (corners[-1], tone))

    walls = "═╗ " if net == "doomed" else "─┐ "
    ghost = Text('"' if profile.washes else red[0], f"bold white on {red}")
    return {
        "territory": Text(walls, f"{NET_WALLS[net]} on {net}-wash")
        if profile.washes
        else shade(net),
        "haven": shade("haven"),
        "reachable": shade("reachable"),
        "zone": Text.assemble(
            *((zone_sign(z), f"bold background on {zone_tone(z)}") for z in range(3))
        ),
        "bag": framed("thin", "bag", Text(" ")),
        "guard": framed("heavy", "bag", ghost),
        "step": Text.assemble(("●●", f"white on {red}"), ("►", red)),
        "target": Text(f"► {TARGET}", red),
        "gap": Text(GAP, "bold background on gap"),
        "landing": framed("heavy", red, Text(TARGET, f"bold background on {red}")),
        "path": Text("▄▄▄", "path") if sprites else Text(path_line("───", profile), "pacman"),
    }
