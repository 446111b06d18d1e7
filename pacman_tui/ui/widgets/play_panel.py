"""The side panel of a game that a person plays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import TextType

from pacman_tui.game.settings import Settings
from pacman_tui.modes import outlook
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.plural import count
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.legend import LegendView
from pacman_tui.ui.widgets.text import Note, meter
from pacman_tui.ui.widgets.tree import TreeView

if TYPE_CHECKING:
    from pacman_tui.strategy.study import Study

_ROOM_FOR_WHOLE_LEGEND = 34


class Panel:
    """Holds the stage, and fills the widgets beside the board."""

    def __init__(self) -> None:
        self._width, self._roomy = 0, False
        self.gauge = Gauge()
        self.goal = Note("Goal", rows=1)
        self.caption = Note("Now", rows=3)
        self.table = Note()
        self.tree = TreeView("Bags")
        self.legend = LegendView("")
        self.stage = GameLayout(
            self.gauge, self.goal, self.caption, self.table, self.tree, self.legend
        )
        self.show_nothing(0)

    def measure(self) -> None:
        """Call this after a layout: asking a widget for its size is too slow for every frame."""
        self._width = self.gauge.size.width
        self._roomy = self.stage.size.height >= _ROOM_FOR_WHOLE_LEGEND

    def show_nothing(self, ghosts: int) -> None:
        self.gauge.show(ghosts, None)
        self.caption.display = self.table.display = False
        self.goal.display = self.tree.display = self.legend.display = False

    def show_odds(self, study: Study, settings: Settings, hunter: str) -> None:
        verdict = outlook.verdict(study, settings, hunter)
        self.gauge.show(settings.ghosts, study.threshold(settings.rules), *verdict)
        self.caption.display = True

    def show(self, game: PlaySession, caption: TextType, intent: Intent | None) -> None:
        """``intent`` is None while the ghosts' plan is hidden."""
        study = game.study
        self.show_odds(study, game.settings, game.hunter)
        self.goal.display = True
        self._show_goal(game)
        self.caption.show(caption)
        self.tree.display = intent is not None and game.hunter == "bags"
        if intent is not None and game.hunter == "bags":
            labels = study.analysis.junctions.labels
            tree = intent.tree or study.tree("walking", game.settings.ghosts)
            self.tree.show(tree, intent.node, labels, idle=intent.tree is None)
        self.legend.display = True
        self.legend.show(*["step"] * self._roomy, *_legend(game, intent))

    def _show_goal(self, game: PlaySession) -> None:
        state, limit = game.state, game.settings.rounds
        if limit is None:
            left, whole = len(state.dots) + len(state.energizers), game.dots
            title = f"{count(left, 'dot')} to eat"
        else:
            left, whole = max(limit - state.round, 0), limit
            title = f"{count(left, 'round')} to go"
        self.goal.show(meter(1 - left / whole, self._width, "pacman"), title)


def _legend(game: PlaySession, intent: Intent | None) -> list[str]:
    shown = []
    if intent is not None:
        shown += ["territory", "bag", "guard", "target"] if game.hunter == "bags" else ["target"]
    if game.dash is not None and game.dash.hinting:
        shown.append("haven")
    return shown
