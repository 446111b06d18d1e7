"""``pacman-tui watch``."""

from dataclasses import replace
from typing import Any

import click

from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.game_options import (
    ghosts_option,
    goal_option,
    hunter_option,
    pacman_option,
    rules_on,
    rules_option,
    speed_option,
)
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.errors import InputError
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import HUNTER, SOLVED_TEAM, Setup
from pacman_tui.modes.options import WatchOptions


@click.command(epilog="Example: pacman-tui watch --compare")
@board_options
@graph_option
@ghosts_option(shown=f"the threshold, or {SOLVED_TEAM} for optimal")
@speed_option(shown=f"{SPEED}, or inf below the threshold")
@hunter_option(shown=HUNTER)
@pacman_option(shown=f"perfect at speed inf, else {Setup.pacman}")
@rules_option(shown=Setup.rules)
@goal_option(shown="survive, with no countdown")
@click.option(
    "--compare",
    is_flag=True,
    default=None,
    help="Show the threshold's team beside one ghost fewer.",
)
@click.option(
    "--decomposition",
    metavar="FILE",
    help="The ghosts walk this tree decomposition, in a format that check reads.",
)
@ascii_option
def command(ascii_only: bool, **options: Any) -> None:
    """Watch the ghosts close their net, or Pac-Man slip through it.

    Space pauses. Left and Right step by a round, Up and Down by a bag; - takes a ghost away.
    """
    watch = WatchOptions(**options)
    rules = rules_on(watch.spec, watch.rules)
    if watch.speed:
        Settings(1, rules, watch.speed)  # refuses a finite speed against flying ghosts
    if watch.compare:
        for name in ("ghosts", "hunter", "goal", "decomposition"):
            if options[name] is not None:
                raise InputError(f"--compare sets up its own two games, so drop --{name}")
        watch = _on_small_board(watch)
    if watch.decomposition is not None:
        _check_decomposition(watch)
    launch(watch, ascii_only)


def _on_small_board(watch: WatchOptions) -> WatchOptions:
    from pacman_tui.modes.watch.mode import SMALL_BOARD

    return replace(watch, spec=SMALL_BOARD) if watch.spec == BoardSpec() else watch


def _check_decomposition(watch: WatchOptions) -> None:
    """A bad file is refused first, with or without a terminal."""
    from pacman_tui.modes.watch.decomposition import GivenTree

    spec = watch.spec
    if spec.maze is None and spec.graph is None and spec.seed is None:
        raise InputError("--decomposition needs its board: give --maze, --seed or --graph")
    if watch.hunter not in (None, HUNTER):
        raise InputError(f"only the {HUNTER} hunter walks a decomposition")
    GivenTree.read(watch, spec.load().board)
