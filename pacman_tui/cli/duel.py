"""`duel`: the flying game, turn by turn."""

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.game_options import ghosts_option
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.request import Request


@click.command("duel", epilog="Example: pacman-tui duel --maze classic --side ghosts --ghosts 5")
@board_options
@ghosts_option(shown="the flying threshold, or one fewer when you are Pac-Man")
@click.option(
    "--side",
    type=click.Choice(("pacman", "ghosts", "both")),
    help="The side you play; both is two people at one keyboard.  [default: pacman]",
)
@ascii_option
def command(spec: BoardSpec, ghosts: int | None, side: str | None, ascii_only: bool) -> None:
    """Play the flying game turn by turn, on either side.

    Each round the ghosts announce where they will land, Pac-Man runs any distance past all but
    those that stay, and they land. There is no clock, and there are hints and undo.
    """
    launch(Request("duel", spec, ghosts, side=side), ascii_only)
