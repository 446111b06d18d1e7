"""`puzzle`: proved positions of the walking game."""

from typing import Any

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.defaults import Setup, changed
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.strategy.finite.puzzle import KINDS, LEVELS


@click.command(
    "puzzle",
    epilog="Example: pacman-tui puzzle --maze classic-small --kind escape --level 2 --number 7",
)
@board_options
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    default=Setup.kind,
    show_default=True,
    help="Lead the ghosts and catch him in N, or be Pac-Man and find the only escape.",
)
@click.option(
    "--level",
    type=click.IntRange(min(LEVELS), max(LEVELS)),
    metavar="N",
    default=Setup.level,
    show_default=True,
    help="Easy, medium or hard.",
)
@click.option(
    "--number",
    type=click.IntRange(min=1),
    metavar="N",
    default=Setup.number,
    show_default=True,
    help="Which of the board's puzzles. The same options always give the same one.",
)
@ascii_option
def command(ascii_only: bool, **options: Any) -> None:
    """Solve proved positions: catch him in N, or find the only escape."""
    launch(changed(PuzzleOptions(), **options), ascii_only)
