"""The panel beside a duel."""

from pacman_tui.ui import words
from pacman_tui.ui.draw.words import Span
from pacman_tui.ui.duel.duel import Duel
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.legend import Legend
from pacman_tui.ui.widgets.stage import Stage
from pacman_tui.ui.widgets.text import Note, meter
from pacman_tui.ui.widgets.tree import TreeView

HELP = (
    "Each round the ghosts say where they will land, Pac-Man runs as far as he likes, and they"
    " land. Only ghosts that stay put block him. Click a tile to choose it, and again to play."
)

_TREE_FROM = 32
"""The rows that a window needs before the tree is worth showing."""


class DuelPanel:
    def __init__(self) -> None:
        self._gauge, self._legend, self._tree = Gauge(), Legend(), TreeView()
        self._turn, self._team = Note("Your move", rows=4), Note("Team")
        self.stage = Stage(self._gauge, self._turn, self._team, self._legend, self._tree)

    def show(self, duel: Duel, title: str, height: int) -> None:
        state, settings = duel.turns.state, duel.engine.settings
        passed = meter(state.round / (settings.rounds or 1), 12)
        self.stage.header.show(
            [Span("DUEL  ", "pacman", bold=True), title], [duel.progress(), " ", *passed]
        )
        verdict = words.verdict(duel.study, settings)
        self._gauge.show(settings.ghosts, duel.study.threshold("flying"), verdict.detail)
        self._turn.show(duel.message(), _whose_move(duel))
        self._team.show(duel.diagram())
        self._legend.show(*duel.legend())
        intent = duel.turns.now.intent
        self._tree.display = height >= _TREE_FROM and intent is not None
        if intent is not None:
            self._tree.show(intent.tree, intent.node, duel.labels)


def _whose_move(duel: Duel) -> str:
    if duel.over:
        if duel.side == "both":
            return "Pac-Man wins" if duel.result.survived else "The ghosts win"
        return "You win" if duel.status == "won" else "You lose"
    if duel.side == "both":
        return "Pac-Man to move" if duel.turns.pacmans_turn else "Ghosts to move"
    return "You are Pac-Man: survive" if duel.side == "pacman" else "You are the ghosts: catch him"
