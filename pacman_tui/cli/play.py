"""``pacman-tui play``."""

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.game_options import ghosts_option, goal_option, hunter_option, speed_option
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.game.settings import Goal
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.request import Request


@click.command(epilog="Example: pacman-tui play --seed 7 --ghosts 3")
@board_options
@ghosts_option(shown="one under the threshold")
@speed_option(shown="3, or the arcade's for that hunter")
@hunter_option(shown="bags")
@goal_option(shown="clear, or survive at speed inf")
@ascii_option
def command(
    spec: BoardSpec,
    ghosts: int | None,
    speed: float | None,
    hunter: str | None,
    goal: Goal | None,
    ascii_only: bool,
) -> None:
    """Play in real time, or dash at --speed inf.

    Arrows, WASD or hjkl steer, and Space stops. In dash the ghosts step only while you hold Space.
    """
    launch(Request("play", spec, ghosts, speed, hunter, goal=goal), ascii_only)
