"""``campaign``, ``daily`` and ``ladder``: each opens a screen, and keeps the player's results."""

import datetime
from typing import Any, get_args

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.options import choice, option
from pacman_tui.cli.screen import launch, screen_options
from pacman_tui.modes.campaign.levels import LEVELS
from pacman_tui.modes.daily import challenge_of
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.ladder import SIX_RUNGS
from pacman_tui.modes.options import (
    CampaignOptions,
    DailyOptions,
    LadderOptions,
    PlayOptions,
    Rungs,
)


@click.command(epilog="Example: pacman-tui campaign --level 3")
@option("--level N", "Play this level now, reached or not.", click.IntRange(1, len(LEVELS)))
@screen_options
def campaign(level: int | None, ascii_only: bool) -> None:
    """Play twenty levels, from threshold 3 to 6, for three stars each."""
    game = LEVELS[level - 1].challenge.options if level else None
    launch(CampaignOptions(level), ascii_only, game)


@click.command(epilog="Example: pacman-tui daily --date 1980-05-22")
@option("--date YYYY-MM-DD", "Play another day's board.", click.DateTime(["%Y-%m-%d"]))
@screen_options
def daily(date: datetime.datetime | None, ascii_only: bool) -> None:
    """Play today's board, the same for everyone.

    Your best result is printed when you quit, as one line to paste.
    """
    day = date.date() if date else datetime.date.today()
    launch(DailyOptions(day), ascii_only, challenge_of(day).options)


@click.command(epilog="Example: pacman-tui ladder --maze classic-small")
@option("--start N", "Begin at rung N of the six.", click.IntRange(1, len(SIX_RUNGS)))
@board_options
@choice("--rungs", get_args(Rungs), "How each rung of one board's ladder is played.", Setup.rungs)
@screen_options
def ladder(ascii_only: bool, **choices: Any) -> None:
    """Feel the threshold: a ghost too few, and then just enough.

    Six rungs take about three minutes. With a board or --rungs, the ladder is instead that one
    board with one more ghost each rung, and you last a countdown to climb.
    """
    options = LadderOptions(**choices)
    if not options.on_one_board:
        rung = SIX_RUNGS[(options.start or 1) - 1]
        launch(options, ascii_only, PlayOptions(rung.spec, rung.ghosts, rung.setup.speed))
    elif options.start is None:
        launch(options, ascii_only)
    else:
        raise click.UsageError("--start does not go with a board or --rungs")
