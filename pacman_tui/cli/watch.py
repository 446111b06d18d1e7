"""``pacman-tui watch``."""

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.game_options import (
    ghosts_option,
    goal_option,
    hunter_option,
    pacman_option,
    rules_option,
    speed_option,
)
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.game.settings import Goal, Rules, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.request import Request


@click.command(epilog="Example: pacman-tui watch --maze classic --ghosts 4")
@board_options
@ghosts_option(shown="the threshold, or 2 for optimal")
@speed_option(shown="3, or inf below the threshold")
@hunter_option(shown="bags")
@pacman_option(shown="perfect at speed inf, else evader")
@rules_option(shown="walking")
@goal_option(shown="survive, with no countdown")
@ascii_option
def command(
    spec: BoardSpec,
    ghosts: int | None,
    speed: float | None,
    hunter: str | None,
    pacman: str | None,
    rules: Rules | None,
    goal: Goal | None,
    ascii_only: bool,
) -> None:
    """Watch the ghosts close their net, or Pac-Man slip through it.

    Space pauses. Left and Right step by a round, Up and Down by a bag; - takes a ghost away.
    """
    if rules and speed:
        Settings(ghosts or 1, rules, speed)  # refuses a finite speed against flying ghosts
    launch(Request("watch", spec, ghosts, speed, hunter, pacman, rules, goal), ascii_only)
