"""`learn`: the guided tour."""

import click

from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.errors import InputError
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.options import LearnOptions


@click.command("learn", epilog="Example: pacman-tui learn --step 9")
@click.option("--step", type=int, metavar="N", default=Setup.step, help="Begin at this step.")
@ascii_option
def command(step: int, ascii_only: bool) -> None:
    """Take a playable tour of why the threshold is what it is.

    In about ten minutes it leads from one ghost in a corridor, through tree decompositions and
    havens, to the classic board.
    """
    from pacman_tui.modes.learn.script import STEPS

    if not 1 <= step <= len(STEPS):
        raise InputError(f"the tour has steps 1 to {len(STEPS)}, not {step}")
    launch(LearnOptions(step), ascii_only)
