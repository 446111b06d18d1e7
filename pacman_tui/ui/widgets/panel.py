"""The panel beside the board, which draws the sections of a mode's page.

The tree shows the ghosts' plan, as bags (sets of junctions). A zone is a patch of the board that
Pac-Man can flee to. The threshold is the fewest ghosts that catch an infinitely fast Pac-Man.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.modes.names import ghost_tone, zone_sign, zone_tone
from pacman_tui.modes.page import (
    Bags,
    Countdown,
    Drawing,
    Odds,
    Section,
    Space,
    Window,
    Words,
    Zones,
    heading,
    meter,
    printable,
    spread,
)
from pacman_tui.plural import count
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.text import Lines, wrap

if TYPE_CHECKING:
    from pacman_tui.maze.board import Tile
    from pacman_tui.modes.scene import Overlay
    from pacman_tui.treewidth.bounds import Bounds
    from pacman_tui.ui.draw.profile import TerminalProfile

_BLANK = Text()


class Panel(Lines):
    """A page's sections, from the top down. One of them may take the rows that the others leave."""

    def __init__(self, *, airy: bool = True) -> None:
        """In a roomy window an ``airy`` panel has a blank row round each section."""
        super().__init__()
        self._airy = airy
        self._sections: Sequence[Section] = ()
        self._gap: Tile | None = None
        self._legend = Text()
        self._drawn_sections: dict[int, tuple[object, list[Text]]] = {}

    def show(self, sections: Sequence[Section], overlay: Overlay | None = None) -> None:
        """Show the sections, and in a free last row a legend of the board's ``overlay`` marks."""
        self._sections = sections
        self._gap = overlay.gap.tile if overlay and overlay.gap else None
        self._legend = legend(overlay, profile_of(self)) if overlay else _BLANK
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        roomy, sections = self._airy and Window(*self.app.size).roomy, self._sections
        blocks = [[] if _fills(it) else self._lines(i, width, 0) for i, it in enumerate(sections)]
        spare = height - sum(map(len, blocks))
        # A tree keeps its size while the legend comes and goes.
        has_legend = spare > 0 and any(isinstance(it, Bags) or self._legend for it in sections)
        spaced = _spacing(sections, roomy, spare - has_legend)
        spare -= sum(spaced) + has_legend
        lines: list[Text] = []
        for index, section in enumerate(sections):
            block = blocks[index]
            if _fills(section):
                rows = max(spare - roomy, 0)
                block = (self._lines(index, width, rows) + [_BLANK] * rows)[:rows]
            lines += [_BLANK] * spaced[index] + block
        if has_legend:
            lines += [_BLANK] * (height - 1 - len(lines)) + [self._legend]
        return lines[:height]

    def _lines(self, index: int, width: int, height: int) -> list[Text]:
        """A section's lines, which are drawn again only when it has changed."""
        section = self._sections[index]
        shown = _comparable(section), width, height, self._gap, profile_of(self)
        if isinstance(section, Drawing) or self._drawn_sections.get(index, [0])[0] != shown:
            self._drawn_sections[index] = shown, self._draw(section, width, height)
        return self._drawn_sections[index][1]

    def _draw(self, section: Section, width: int, height: int) -> list[Text]:
        """A section's lines. The tree's code is imported here, as the first frame has no tree."""
        match section:
            case Words(text, title, rows, shorter):
                if shorter and rows is not None and len(wrap(text, width)) > rows:
                    text = shorter
                return [heading(title, width)] * bool(title) + wrap(text, width, rows)
            case Drawing(draw):
                return draw(width, height)
            case Odds():
                return odds_lines(section, width)
            case Countdown(text, share):
                line = printable(text)
                room = max(width - line.cell_len, 0)
                return [line if share is None else line + meter(share, room, "bad")]
            case Bags():
                from pacman_tui.ui.widgets.tree import bags_lines

                return bags_lines(section, width, height, self._gap)
            case Zones():
                return zones_lines(section, width, height)
        return []


def _fills(section: Section) -> bool:
    return isinstance(section, Bags | Zones | Drawing)


def _spacing(sections: Sequence[Section], roomy: bool, spare: int) -> list[bool]:
    """Which sections have a blank row above them. In a small window a tree needs every row."""
    spare -= sum(len(it.haven.zones) + 1 for it in sections if isinstance(it, Zones))
    if not roomy and any(isinstance(section, Bags) for section in sections):
        spare = 0
    wanted = [isinstance(section, Space) != roomy for section in sections]
    return [it and sum(wanted[: index + 1]) <= spare for index, it in enumerate(wanted)]


def _comparable(section: Section) -> list[object]:
    """A section's values, to detect a change. Text is copied so that `==` sees its style too."""
    values = vars(section).values()
    return [type(section), *(Text.assemble(v) if isinstance(v, Text) else v for v in values)]


def legend(overlay: Overlay, profile: TerminalProfile) -> Text:
    """The meaning of at most three signs that are on the board, or in the tree's bag."""
    intent = overlay.intent if overlay.intent and overlay.intent.territory is not None else None
    wall = "▄▄" if profile.blocks else "##" if profile.ascii_only else "══"
    signs = (
        (overlay.haven, ("+", "haven"), "safe"),
        (overlay.reachable, ("~", "reachable"), "in reach"),
        (intent and not overlay.parts, (wall, "territory"), "territory"),
        (intent and intent.tree, ("●", "text"), "guard"),
        (intent and intent.targets, ("x", "background on text"), "moves in"),
    )
    return _legend_line(tuple((sign, name) for shown, sign, name in signs if shown)[:3])


@cache
def _legend_line(signs: tuple[tuple[tuple[str, str], str], ...]) -> Text:
    return Text("  ").join(Text.assemble(sign, (f" {name}", "muted")) for sign, name in signs)


def zones_lines(shown: Zones, width: int, height: int) -> list[Text]:
    """A row for each zone: its neighbours, and who is in it. Pac-Man's is never left out."""
    haven, state = shown.haven, shown.state

    def sign(zone: int) -> Text:
        return Text(f" {zone_sign(zone)} ", f"background on {zone_tone(zone)}")

    def row(zone: int) -> Text:
        near = sorted({other for pair in haven.joined if zone in pair for other in pair} - {zone})
        tiles = haven.zones[zone]
        here = [Text("●", ghost_tone(i)) for i, tile in enumerate(state.ghosts) if tile in tiles]
        here += [Text("Pac-Man", "bold pacman")] * (state.pacman in tiles)
        names = Text(" ").join(Text(zone_sign(it), f"bold {zone_tone(it)}") for it in near)
        line = Text.assemble(sign(zone), (" touches ", "muted"), names)
        return spread(line, Text(" ").join(here), width)

    zones = sorted(range(len(haven.zones)), key=lambda zone: state.pacman not in haven.zones[zone])
    title = heading("Zones", width, f"{len(zones)} in all" if len(zones) >= height else "")
    return [title, *map(row, sorted(zones[: max(height - 1, 0)]))] if haven.joined else []


def odds_lines(odds: Odds, width: int) -> list[Text]:
    """A dot for each ghost, a ring for each one short of the threshold, and who then wins."""
    ghosts, threshold = odds.ghosts, odds.threshold
    verdict = _verdict(ghosts, threshold) if odds.verdict is None else odds.verdict
    title = Text(f"{count(ghosts, 'ghost') if ghosts else 'The ghosts'} ", "bold accent")
    top = Text.assemble(title, _pips(ghosts, threshold, width - title.cell_len))
    aside = f"threshold {threshold}" if threshold and not verdict else ""
    if threshold and not threshold.exact:
        aside = f"threshold {threshold.lower} to {threshold.upper}"
    return [
        top + heading("", width - top.cell_len + 1, aside)[1:],
        *(wrap(verdict, width) if verdict else ()),
        *(wrap(Text(odds.note, "muted"), width) if odds.note else ()),
    ]


def _pips(ghosts: int, threshold: Bounds | None, width: int) -> Text:
    """A dot per ghost, a ring per further ghost proved needed, and "?" per one that may be."""
    lower, upper = (threshold.lower, threshold.upper) if threshold else (0, 0)
    slots = max(ghosts, upper)
    gap = " " if 2 * slots <= width else ""
    line = Text()
    for slot in range(min(slots, width)):
        if slot < ghosts:
            line.append("●" + gap, ghost_tone(slot))
        else:
            line.append(("○" if slot < lower else "?") + gap, "gap" if slot < lower else "muted")
    return line


def _verdict(ghosts: int, threshold: Bounds | None) -> TextType:
    """A sentence on whether the ghosts are enough, which is true whatever the game's speed."""
    if threshold is None:
        return Text("Working out the threshold...", "muted")
    if ghosts >= threshold.upper:
        return Text.assemble(("Enough", "bold bad"), " to catch any Pac-Man, however fast he is.")
    if ghosts >= threshold.lower:
        return Text.assemble(("Not proved", "bold warn"), " to be enough, nor to be too few.")
    return Text.assemble(("Too few", "bold good"), " to catch an infinitely fast Pac-Man.")
