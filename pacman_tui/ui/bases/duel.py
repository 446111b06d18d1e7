"""The base of the screens on which a duel is played."""

from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.modes import outlook
from pacman_tui.modes.duel import Duel
from pacman_tui.strategy.intent import BagTree
from pacman_tui.ui.bases.activity import ActivityScreen
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.panel import SidePanel
from pacman_tui.ui.widgets.text import meter

_TALL = 32
"""The rows that a window needs before the plot and the tree are worth showing."""


class DuellingScreen(ActivityScreen):
    """Shows a `Duel`, with its odds, whose move it is and what each ghost does."""

    HELP = (
        "Each round the ghosts say where they will land, Pac-Man runs as far as he likes,"
        " and they land. Only ghosts that stay put block him."
        " Click a tile to choose it, and again to play."
    )

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.panel = SidePanel(caption_rows=4)
        self.stage = GameLayout(self.panel)

    def compose(self) -> ComposeResult:
        yield self.stage

    def describe_duel(self, title: str) -> None:
        """Fill the header and the panel."""
        duel, panel = self.activity, self.panel
        heading = Text.assemble(("DUEL  ", "bold pacman"), title)
        if not isinstance(duel, Duel):
            self.stage.header.show(heading)
            panel.only()
            return
        settings, (tree, node) = duel.engine.settings, _net(duel)
        passed = meter(duel.state.round / (settings.rounds or 1), 12)
        self.stage.header.show(heading, Text.assemble(duel.progress(), " ", passed))
        extras = (panel.plot, panel.bags if tree else None) if self.app.size.height >= _TALL else ()
        panel.only(panel.gauge, panel.caption, panel.table, panel.legend, *extras)
        verdict = outlook.verdict(duel.study, settings)
        panel.gauge.show(settings.ghosts, duel.study.threshold("flying"), verdict.outlook)
        panel.caption.show(duel.message(), _whose_move(duel))
        panel.table.show(duel.diagram(), "Team")
        panel.bags.show(tree, node, duel.labels)
        panel.plot.show(duel.sizes, len(duel.board.tiles))
        panel.legend.show(*duel.legend())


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
