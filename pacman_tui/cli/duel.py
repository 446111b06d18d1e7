"""`duel`: the flying game, turn by turn."""

from typing import Any, get_args

import click

from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.game_options import ghosts_option
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.options import DuelOptions, Side


@click.command("duel", epilog="Example: pacman-tui duel --maze classic --side ghosts --ghosts 5")
@board_options
@graph_option
@ghosts_option(shown="the flying threshold, or one fewer when you are Pac-Man")
@click.option(
    "--side",
    type=click.Choice(get_args(Side)),
    help=f"The side you play; both is two people at one keyboard.  [default: {Setup.side}]",
)
@ascii_option
def command(ascii_only: bool, **options: Any) -> None:
    """Play the flying game turn by turn, on either side.

    Each round the ghosts announce where they will land, Pac-Man runs any distance past all but
    those that stay, and they land. There is no clock, and there are hints and undo.
    """
    launch(DuelOptions(**options), ascii_only)
