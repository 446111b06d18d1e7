"""The panel beside the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.widget import Widget

from pacman_tui.game.settings import Settings
from pacman_tui.modes import outlook
from pacman_tui.ui.widgets.cached import CachedWidget
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.legend import LegendView
from pacman_tui.ui.widgets.minor import MinorView
from pacman_tui.ui.widgets.text import Meter, Note
from pacman_tui.ui.widgets.tree import TreeView

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


class SidePanel(CachedWidget):
    """A stack of sections, each hidden until a screen asks for it. A screen's ``own`` go first."""

    def __init__(
        self, *own: Widget, caption_rows: int | None = None, legend: str = "Legend"
    ) -> None:
        self.gauge = Gauge()
        self.caption, self.table = Note(rows=caption_rows), Note()
        self.bags, self.minor = TreeView(), MinorView()
        self.countdown, self.legend = Meter("bad"), LegendView(legend)
        self._sections = (
            *(*own, self.gauge, self.caption, self.table),
            *(self.bags, self.minor, self.countdown, self.legend),
        )
        super().__init__(*self._sections)
        self.only()

    def only(self, *shown: Widget | None) -> None:
        """Show these sections, and hide the rest."""
        for section in self._sections:
            if section.display != (section in shown):
                section.display = section in shown

    def show_odds(
        self, facts: BoardFacts, settings: Settings, hunter: str, brief: bool = False
    ) -> None:
        verdict, note = ("", "") if brief else outlook.verdict(facts, settings, hunter)
        threshold, treewidth = facts.threshold(settings.rules), facts.analysis.treewidth
        self.gauge.show(settings.ghosts, threshold, verdict, note, treewidth)
