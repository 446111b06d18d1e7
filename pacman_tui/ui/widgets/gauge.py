"""The number of ghosts against the threshold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.page import Odds, heading, spread
from pacman_tui.plural import count
from pacman_tui.ui.widgets.text import Lines, wrap

if TYPE_CHECKING:
    from pacman_tui.treewidth.bounds import Bounds

_VERDICT_ROWS = 2
_TALL = 30
"""In a window of this many rows a long verdict is not cut."""


class Gauge(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._odds = Odds(0, None)

    def show(
        self,
        ghosts: int,
        threshold: Bounds | None,
        verdict: TextType | None = None,
        note: str = "",
        treewidth: Bounds | None = None,
    ) -> None:
        self._odds = Odds(ghosts, threshold, verdict, note, treewidth)
        self.redraw_for(self._odds)

    def draw(self, width: int, height: int) -> list[Text]:
        return odds_lines(self._odds, width, self.app.size.height * self.styles.is_auto_height)


def odds_lines(odds: Odds, width: int, window_height: int) -> list[Text]:
    """Why the board takes so many ghosts, a pip for each ghost, and a slot for each one missing."""
    ghosts, threshold = odds.ghosts, odds.threshold
    verdict = _verdict(ghosts, threshold) if odds.verdict is None else odds.verdict
    team = _team(ghosts, threshold)
    pips = _pips(ghosts, threshold, width - team.cell_len - 2)
    rows = _VERDICT_ROWS
    if window_height >= _TALL:
        rows = max(rows, len(wrap(verdict, width)))
    return [
        heading(_title(threshold, odds.treewidth), width),
        spread(pips, team, width) if ghosts else Text(),
        *(wrap(verdict, width, rows) if verdict else ()),
        *(wrap(Text(odds.note, "muted"), width) if odds.note else ()),
    ]


def _title(threshold: Bounds | None, treewidth: Bounds | None) -> str:
    if not (threshold and treewidth and threshold.exact and treewidth.exact):
        return f"Threshold {threshold or '?'}"
    if threshold.upper > treewidth.upper:
        return f"Treewidth {treewidth}, so {count(threshold.upper, 'ghost')} win"
    return f"Treewidth {treewidth}: {threshold} will do on foot"


def _team(ghosts: int, threshold: Bounds | None) -> Text:
    team = count(ghosts, "ghost"), "bold bright"
    if threshold and ghosts >= threshold.upper:
        return Text.assemble(team, (": enough", "bad"))
    if threshold and ghosts < threshold.lower:
        return Text.assemble(("only ", "good"), team, (" here", "good"))
    return Text(*team)


def _pips(ghosts: int, threshold: Bounds | None, width: int) -> Text:
    """Slots that may or may not be needed are question marks."""
    lower, upper = (threshold.lower, threshold.upper) if threshold else (0, 0)
    slots = max(ghosts, upper)
    gap = " " if 2 * slots <= width else ""
    line = Text()
    for slot in range(min(slots, width)):
        if slot < ghosts:
            line.append("●" + gap, ghost_tone(slot))
        else:
            line.append(("○" if slot < lower else "?") + gap, "muted")
    return line


def _verdict(ghosts: int, threshold: Bounds | None) -> TextType:
    """What holds at every speed."""
    if threshold is None:
        return Text("Working out the threshold...", "muted")
    if ghosts >= threshold.upper:
        return Text.assemble(("Enough", "bold bad"), " to catch any Pac-Man, however fast he is.")
    if ghosts >= threshold.lower:
        return Text.assemble(("Not proved", "bold warn"), " to be enough, nor to be too few.")
    return Text.assemble(
        ("Too few", "bold good"), " to be sure of catching an infinitely fast Pac-Man."
    )
