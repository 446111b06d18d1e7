"""``pacman-tui play``."""

from typing import Any

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.game_options import ghosts_option, goal_option, hunter_option, speed_option
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.game.settings import SPEED
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.options import PlayOptions


@click.command(epilog="Example: pacman-tui play --seed 7 --ghosts 3")
@board_options
@ghosts_option(shown="one under the threshold")
@speed_option(shown=f"{SPEED}, or the arcade's for that hunter")
@hunter_option(shown=HUNTER)
@goal_option(shown="clear, or survive at speed inf")
@click.option("--record", metavar="FILE", help="Save the game there, for `pacman-tui replay`.")
@ascii_option
def command(ascii_only: bool, **options: Any) -> None:
    """Play in real time, or dash at --speed inf.

    Arrows, WASD or hjkl steer, and Space stops. In dash the ghosts step only while you hold Space.
    """
    game = PlayOptions(**options)
    if game.record is not None:
        from pacman_tui.storage.recording_file import recording_output

        recording_output(game.record, [game.spec.maze])  # refuses a bad path before the game
    launch(game, ascii_only)
