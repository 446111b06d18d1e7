"""``pacman-tui daily``."""

import datetime

import click

from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.daily import challenge_of
from pacman_tui.modes.options import DailyOptions


@click.command(epilog="Example: pacman-tui daily --date 1980-05-22")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Play another day's board.  [default: today]",
)
@ascii_option
def command(date: datetime.datetime | None, ascii_only: bool) -> None:
    """Play today's board, the same for everyone.

    Your best result is printed when you quit, as one line to paste.
    """
    day = date.date() if date else datetime.date.today()
    launch(DailyOptions(day), ascii_only, challenge_of(day).options)
