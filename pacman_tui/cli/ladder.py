"""``pacman-tui ladder``."""

from typing import Any, get_args

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.options import LadderOptions, Rungs


@click.command(epilog="Example: pacman-tui ladder --maze classic-small")
@board_options
@click.option(
    "--rungs",
    type=click.Choice(get_args(Rungs), case_sensitive=False),
    help=f"How each rung is played.  [default: {Setup.rungs}]",
)
@ascii_option
def command(ascii_only: bool, **options: Any) -> None:
    """Feel the threshold: one board, one more ghost each rung.

    Last the countdown to climb. In dash and in duels, t shows the haven, where you are safe.
    """
    launch(LadderOptions(**options), ascii_only)
