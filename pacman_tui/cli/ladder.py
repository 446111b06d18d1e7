"""``pacman-tui ladder``."""

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.request import Request


@click.command(epilog="Example: pacman-tui ladder --maze classic-small")
@board_options
@click.option(
    "--rungs",
    type=click.Choice(["dash", "duel", "realtime"], case_sensitive=False),
    help="How each rung is played.  [default: dash]",
)
@ascii_option
def command(spec: BoardSpec, rungs: str | None, ascii_only: bool) -> None:
    """Feel the threshold: one board, one more ghost each rung.

    Last the countdown to climb. In dash and in duels, t shows the haven, where you are safe.
    """
    launch(Request("ladder", spec).with_option("rungs", rungs), ascii_only)
