"""``pacman-tui ladder``."""

from typing import Any, get_args

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.climb import RUNGS
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.options import ClimbOptions, LadderOptions, Rungs


@click.command(epilog="Example: pacman-tui ladder --maze classic-small")
@click.option(
    "--start", type=click.IntRange(1, len(RUNGS)), metavar="N", help="Begin at rung N of the six."
)
@board_options
@click.option(
    "--rungs",
    type=click.Choice(get_args(Rungs), case_sensitive=False),
    help=f"How each rung of one board's ladder is played.  [default: {Setup.rungs}]",
)
@ascii_option
def command(ascii_only: bool, start: int | None, **options: Any) -> None:
    """Feel the threshold: a ghost too few, and then just enough.

    Six rungs take about three minutes. With a board or --rungs, the ladder is instead that one
    board with one more ghost each rung, and you last a countdown to climb.
    """
    on_board = LadderOptions(**options)
    if on_board == LadderOptions():
        launch(ClimbOptions(start), ascii_only)
    elif start is None:
        launch(on_board, ascii_only)
    else:
        raise click.UsageError("--start does not go with a board or --rungs")
