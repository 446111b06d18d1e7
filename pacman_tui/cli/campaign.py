"""``pacman-tui campaign``."""

import click

from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.campaign.levels import LEVELS
from pacman_tui.modes.options import CampaignOptions


@click.command(epilog="Example: pacman-tui campaign --level 3")
@click.option(
    "--level",
    type=click.IntRange(1, len(LEVELS)),
    metavar="N",
    help="Play this level now, reached or not.  [default: choose on the map]",
)
@ascii_option
def command(level: int | None, ascii_only: bool) -> None:
    """Play twenty levels, from threshold 3 to 6, for three stars each."""
    game = LEVELS[level - 1].challenge.options if level else None
    launch(CampaignOptions(level), ascii_only, game)
