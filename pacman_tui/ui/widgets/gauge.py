"""The number of ghosts against the threshold."""

from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.text import Line, Span, Words, length, spans, spread, wrap
from pacman_tui.plural import count
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.widgets.lines import Lines, heading
from pacman_tui.ui.widgets.text import fitted

_TALL = 30
"""In a window of this many rows a long verdict is not cut."""


class Gauge(Lines):
    """A pip for each ghost, a slot for each one missing, and a bar where the threshold is."""

    def __init__(self, title: str = "Ghosts", rows: int = 2) -> None:
        super().__init__()
        self._title, self._text_rows = title, rows
        self._ghosts = 0
        self._threshold: Bounds | None = None
        self._verdict: Line = []
        self._note = ""

    def show(
        self, ghosts: int, threshold: Bounds | None, verdict: Words | None = None, note: str = ""
    ) -> None:
        """A ``note`` takes rows of its own under the verdict."""
        self._ghosts, self._threshold, self._note = ghosts, threshold, note
        self._verdict = spans(_verdict(ghosts, threshold) if verdict is None else verdict)
        self.redraw_for(ghosts, threshold, self._verdict, note)

    def draw(self, width: int, height: int) -> list[Line]:
        ghosts, threshold = self._ghosts, self._threshold
        team = [Span(count(ghosts, "ghost"), "bright", bold=True)]
        pips = _pips(ghosts, threshold, width - length(team) - 2)
        rows = self._text_rows
        if self.styles.is_auto_height and self.app.size.height >= _TALL:
            rows = max(rows, len(wrap(self._verdict, width)))
        title, aside = self._title, f"threshold {threshold or '?'}"
        if len(title) + len(aside) + 4 > width:
            title, aside = "Threshold", str(threshold or "?")
        return [
            heading(title, width, aside),
            spread(pips, team, width) if ghosts else [],
            *fitted(self._verdict, width, rows),
            *(wrap(Span(self._note, "muted"), width) if self._note else ()),
        ]


def _pips(ghosts: int, threshold: Bounds | None, width: int) -> Line:
    """Slots that may or may not be needed are question marks."""
    lower, upper = (threshold.lower, threshold.upper) if threshold else (0, 0)
    slots = max(ghosts, upper)
    gap = " " * (2 * slots + 2 <= width)
    line = []
    for slot in range(min(slots, width)):
        if slot < ghosts:
            line.append(Span("●" + gap, ghost_tone(slot)))
        else:
            line.append(Span(("·" if slot < lower else "?") + gap, "muted"))
        if slot + 1 == upper:
            line.append(Span("│" + gap, "bright", bold=True))
    return line


def _verdict(ghosts: int, threshold: Bounds | None) -> Words:
    """What holds at every speed."""
    if threshold is None:
        return Span("Working out the threshold...", "muted")
    if ghosts >= threshold.upper:
        return [Span("Enough", "bad", bold=True), " to catch any Pac-Man, however fast he is."]
    if ghosts >= threshold.lower:
        return [Span("Not proved", "warn", bold=True), " to be enough, nor to be too few."]
    return [
        Span("Too few", "good", bold=True),
        " to be sure of catching an infinitely fast Pac-Man.",
    ]
