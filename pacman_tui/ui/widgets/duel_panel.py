"""The panel beside a duel."""

from rich.text import Text

from pacman_tui.modes import outlook
from pacman_tui.modes.duel import Duel
from pacman_tui.strategy.intent import BagTree
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.legend import LegendView
from pacman_tui.ui.widgets.plot import Plot
from pacman_tui.ui.widgets.text import Note, meter
from pacman_tui.ui.widgets.tree import TreeView

HELP = (
    "Each round the ghosts say where they will land, Pac-Man runs as far as he likes, and they"
    " land. Only ghosts that stay put block him. Click a tile to choose it, and again to play."
)

_NAME = Text("DUEL  ", "bold pacman")
_TALL = 32
"""The rows that a window needs before the plot and the tree are worth showing."""


class DuelPanel:
    def __init__(self) -> None:
        self._gauge, self._legend, self._tree = Gauge(), LegendView(), TreeView("Bags")
        self._turn, self._team = Note("Your move", rows=4), Note("Team")
        self._plot = Plot()
        self._notes = self._gauge, self._turn, self._team, self._legend
        self.stage = GameLayout(*self._notes, self._plot, self._tree)
        self.wait("")

    def wait(self, title: str) -> None:
        """There is no duel yet."""
        self.stage.header.show(Text.assemble(_NAME, title))
        for part in (*self._notes, self._plot, self._tree):
            part.display = False

    def show(self, duel: Duel, title: str, height: int) -> None:
        state, settings = duel.state, duel.engine.settings
        passed = meter(state.round / (settings.rounds or 1), 12)
        self.stage.header.show(
            Text.assemble(_NAME, title), Text.assemble(duel.progress(), " ", passed)
        )
        for note in self._notes:
            note.display = True
        verdict = outlook.verdict(duel.study, settings)
        self._gauge.show(settings.ghosts, duel.study.threshold("flying"), verdict.outlook)
        self._turn.show(duel.message(), _whose_move(duel))
        self._team.show(duel.diagram())
        self._legend.show(*duel.legend())
        self._plot.display = height >= _TALL
        self._plot.show(duel.sizes, len(duel.board.tiles))
        tree, node = _net(duel)
        self._tree.display = height >= _TALL and tree is not None
        self._tree.show(tree, node, duel.labels)


def _net(duel: Duel) -> tuple[BagTree | None, int | None]:
    """The hunter's own tree. A person who leads enough ghosts is shown one to follow."""
    if intent := duel.match.intent:
        return intent.tree, intent.node
    if duel.side == "pacman" or not duel.enough:
        return None, None
    tree, held = duel.study.tree("flying", duel.engine.settings.ghosts), {*duel.state.ghosts}
    manned = [node for node, bag in enumerate(tree.bags) if held.issuperset(bag)]
    return tree, max(manned, key=lambda node: len(tree.bags[node]), default=None)


def _whose_move(duel: Duel) -> str:
    if duel.over:
        if duel.side == "both":
            return "Pac-Man wins" if duel.result.survived else "The ghosts win"
        return "You win" if duel.status == "won" else "You lose"
    if duel.side == "both":
        return "Pac-Man to move" if duel.match.pacmans_turn else "Ghosts to move"
    return "You are Pac-Man: survive" if duel.side == "pacman" else "You are the ghosts: catch him"
