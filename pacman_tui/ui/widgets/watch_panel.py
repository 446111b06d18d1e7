"""The side panel of a game that is watched: the caption, the tree, the plot and the promise."""

import re
from collections.abc import Mapping

from rich.text import Text
from textual.widget import Widget

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import ghost_label, ghost_name
from pacman_tui.modes.watch.captions import Caption
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.timeline import Timeline
from pacman_tui.plural import count
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.legend import LegendView
from pacman_tui.ui.widgets.plot import Plot
from pacman_tui.ui.widgets.text import Lines, Note, meter
from pacman_tui.ui.widgets.tree import TreeView

_CAPTION_ROWS = 6
_ROUNDS_PLOTTED = 400


class Countdown(Lines):
    """What is proved about the end of the game, from this round on."""

    def __init__(self) -> None:
        super().__init__()
        self._words = Text()
        self._share: float | None = None

    def clear(self) -> None:
        self._words, self._share = Text(), None
        self.redraw_for(self._words, self._share)

    def show(self, frame: Frame, settings: Settings, otherwise: str = "") -> None:
        """A bound is a promise of capture only if nothing else can end the game first."""
        state, left = frame.before, frame.intent.rounds_left
        self._share = None
        if frame.is_ending:
            self._words = Text()
        elif frame.promise and left:
            rounds = Text(count(left, "round"), "bold bad")
            in_time = settings.rounds is None or state.round + left <= settings.rounds
            if state.energizers:
                self._words = Text.assemble("At most ", rounds, " if no energizer")
            elif settings.goal == "survive" and in_time:
                self._words = Text.assemble("Caught within ", rounds)
                self._share = left / frame.promise.rounds
            else:
                self._words = Text.assemble("They need at most ", rounds)
        elif frame.escapes:
            self._words = Text.assemble("Proved: ", ("he is never caught", "bold good"))
        else:
            self._words = Text(otherwise or "No capture is promised", "muted")
        self.redraw_for(self._words, self._share)

    def draw(self, width: int, height: int) -> list[Text]:
        if self._share is None:
            return [self._words]
        start = max(self._words.cell_len + 1, len("Caught within 100 rounds "))
        gap = Text(" " * (start - self._words.cell_len))
        return [Text.assemble(self._words, gap, meter(self._share, max(width - start, 0), "bad"))]


class Panel:
    def __init__(self) -> None:
        self.gauge = Gauge()
        self.caption = Note(" ", _CAPTION_ROWS)
        self.tree = TreeView("Bags")
        self.plot = Plot()
        self.countdown = Countdown()
        self.legend = LegendView()
        self.note = Note()
        self.note.display = False
        for widget in self._commentary:
            widget.add_class("commentary")

    @property
    def widgets(self) -> tuple[Widget, ...]:
        return self.gauge, self.note, *self._commentary

    @property
    def _commentary(self) -> tuple[Widget, ...]:
        return self.caption, self.tree, self.plot, self.countdown, self.legend

    def report(self, title: str, words: Text) -> None:
        """Give the panel over to a longer text, or with no words take it back."""
        self.note.display = bool(words)
        self.note.show(words, title)
        self.note.screen.set_class(bool(words), "reporting")

    def wait(self, message: str) -> None:
        """There is no game to show yet."""
        self.caption.show(Text(message, "muted"), "One moment")
        self.tree.show(None, None, {}, "")
        self.plot.show((), 1)
        self.countdown.clear()

    def tell(self, caption: Caption, ghosts: int) -> None:
        why = Text(f"\n{caption.why}" if caption.why else "", "muted")
        self.caption.show(_coloured(caption.what, ghosts) + why, caption.title)

    def follow(self, timeline: Timeline, labels: Mapping[Tile, str], tiles: int) -> None:
        intent = timeline.frame.intent
        self.tree.show(intent.tree, intent.node, labels, "No bag is being held.")
        self.plot.show(timeline.sizes(_ROUNDS_PLOTTED), tiles)


def _coloured(text: str, ghosts: int) -> Text:
    """The text, with each ghost's name in its colour."""
    numbers = {ghost_name(ghost): ghost for ghost in range(ghosts)}
    names = "|".join(sorted(numbers, key=len, reverse=True))
    parts = re.split(rf"\b({names})\b", text)
    return Text.assemble(
        *(ghost_label(numbers[p]) if p in numbers else (p, "bright") for p in parts)
    )
