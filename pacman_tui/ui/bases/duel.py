"""The base of the screens on which a duel is played."""

from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.duel import Duel
from pacman_tui.modes.page import meter
from pacman_tui.ui.bases.activity import ActivityScreen
from pacman_tui.ui.widgets.layout import ROOMY, GameLayout
from pacman_tui.ui.widgets.panel import SidePanel

_TALL = 44
"""From this many rows there is room for the list of ghosts too."""


class DuellingScreen(ActivityScreen):
    """Shows a `Duel`, with its odds, whose move it is and what each ghost does."""

    HELP = (
        "Each round the ghosts say where they will land, Pac-Man runs as far as he likes,"
        " and they land. Only ghosts that stay put block him."
        " Click a tile to choose it, and again to play."
    )

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.panel = SidePanel(caption_rows=3)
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
        settings, height = duel.engine.settings, self.app.size.height
        passed = meter(duel.state.round / (settings.rounds or 1), 12)
        self.stage.header.show(heading, Text.assemble(duel.progress(), " ", passed))
        team = (
            panel.table if height >= _TALL or (duel.side != "pacman" and height >= ROOMY) else None
        )
        panel.only(
            panel.gauge, panel.caption, team, panel.bags, panel.legend if height >= ROOMY else None
        )
        panel.show_odds(duel.facts, settings, HUNTER, brief=height < ROOMY)
        panel.caption.show(duel.message(), _whose_move(duel))
        panel.table.show(duel.diagram(), "Team")
        panel.legend.show(*duel.legend())
        show_walk(panel, duel)


def show_walk(panel: SidePanel, duel: Duel) -> None:
    """Draw the board's tree, with the ghosts' bag and the colours of its branches."""
    walk, ghosts, tones = duel.walk, duel.state.ghosts, duel.branches.tones
    panel.bags.show(walk.tree, walk.node, duel.labels, intent=walk, ghosts=ghosts, branches=tones)


def _whose_move(duel: Duel) -> str:
    if duel.over:
        if duel.side == "both":
            return "Pac-Man wins" if duel.result.survived else "The ghosts win"
        return "You win" if duel.status == "won" else "You lose"
    if duel.side == "both":
        return "Pac-Man to move" if duel.match.pacmans_turn else "Ghosts to move"
    return "You are Pac-Man: survive" if duel.side == "pacman" else "You are the ghosts: catch him"
