"""The number of ghosts against the threshold."""

from rich.text import Text, TextType

from pacman_tui.modes.names import ghost_tone
from pacman_tui.plural import count
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.widgets.text import (
    Lines,
    heading,
    spread,
    wrap,
)

_TALL = 30
"""In a window of this many rows a long verdict is not cut."""


class Gauge(Lines):
    """A pip for each ghost, a slot for each one missing, and a bar where the threshold is."""

    def __init__(self, title: str = "Ghosts", rows: int = 2) -> None:
        super().__init__()
        self._title, self._text_rows = title, rows
        self._ghosts = 0
        self._threshold: Bounds | None = None
        self._verdict = Text()
        self._note = ""

    def show(
        self, ghosts: int, threshold: Bounds | None, verdict: TextType | None = None, note: str = ""
    ) -> None:
        """A ``note`` takes rows of its own under the verdict."""
        self._ghosts, self._threshold, self._note = ghosts, threshold, note
        self._verdict = Text.assemble(_verdict(ghosts, threshold) if verdict is None else verdict)
        self.redraw_for(ghosts, threshold, self._verdict, note)

    def draw(self, width: int, height: int) -> list[Text]:
        ghosts, threshold = self._ghosts, self._threshold
        team = Text(count(ghosts, "ghost"), "bold bright")
        pips = _pips(ghosts, threshold, width - team.cell_len - 2)
        rows = self._text_rows
        if self.styles.is_auto_height and self.app.size.height >= _TALL:
            rows = max(rows, len(wrap(self._verdict, width)))
        title, aside = self._title, f"threshold {threshold or '?'}"
        if len(title) + len(aside) + 4 > width:
            title, aside = "Threshold", str(threshold or "?")
        return [
            heading(title, width, aside),
            spread(pips, team, width) if ghosts else Text(),
            *wrap(self._verdict, width, rows),
            *(wrap(Text(self._note, "muted"), width) if self._note else ()),
        ]


def _pips(ghosts: int, threshold: Bounds | None, width: int) -> Text:
    """Slots that may or may not be needed are question marks."""
    lower, upper = (threshold.lower, threshold.upper) if threshold else (0, 0)
    slots = max(ghosts, upper)
    gap = " " * (2 * slots + 2 <= width)
    line = Text()
    for slot in range(min(slots, width)):
        if slot < ghosts:
            (line.append("●" + gap, ghost_tone(slot)))
        else:
            (line.append(("·" if slot < lower else "?") + gap, "muted"))
        if slot + 1 == upper:
            (line.append("│" + gap, "bold bright"))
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
