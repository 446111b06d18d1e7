"""The ``puzzle`` command, kept apart because its imports would slow other commands' start."""

from typing import Any

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.options import choice, option
from pacman_tui.cli.screen import launch, screen_options
from pacman_tui.modes.defaults import Setup, changed
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.strategy.tactics.puzzle import KINDS, LEVELS


@click.command(epilog="Example: pacman-tui puzzle --maze classic-small --kind escape --level 2")
@board_options
@choice("--kind", KINDS, "Catch him in N rounds, or find his only escape.", Setup.kind)
@option("--level N", "Easy, medium or hard.", click.IntRange(1, max(LEVELS)), Setup.level)
@option("--number N", "The same number gives the same puzzle.", click.IntRange(1), Setup.number)
@screen_options
def command(ascii_only: bool, **options: Any) -> None:
    """Solve proved positions: catch him in N, or find the only escape."""
    launch(changed(PuzzleOptions(), **options), ascii_only)
