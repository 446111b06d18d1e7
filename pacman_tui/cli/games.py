"""``play``, ``watch``, ``replay``, ``duel`` and ``learn``: each opens a screen.

What only one of them needs is imported inside it, so that ``play`` starts at once.
"""

from dataclasses import replace
from typing import Any, get_args

import click

from pacman_tui.api.keywords import rules_for
from pacman_tui.cli import options
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.options import choice, option, switch
from pacman_tui.cli.screen import launch, screen_options
from pacman_tui.errors import InputError
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import HUNTER, SOLVED_TEAM, Setup
from pacman_tui.modes.options import (
    DuelOptions,
    LearnOptions,
    PlayOptions,
    ReplayOptions,
    Side,
    WatchOptions,
)


@click.command(epilog="Example: pacman-tui play --seed 7 --ghosts 3")
@board_options
@options.ghosts_option("one under the threshold")
@options.speed_option(f"{SPEED}, or the arcade's for that hunter")
@options.hunter_option(HUNTER)
@options.goal_option("clear, or survive at speed inf")
@option("--record FILE", "Save the game there, for `pacman-tui replay`.")
@screen_options
def play(ascii_only: bool, **choices: Any) -> None:
    """Play in real time, or dash at --speed inf.

    Arrows, WASD or hjkl steer, and Space stops. In dash the ghosts step only while you hold Space.
    """
    game = PlayOptions(**choices)
    if game.record is not None:
        from pacman_tui.storage.recording_file import recording_output

        recording_output(game.record, [game.spec.maze])  # refuses a bad path before the game
    launch(game, ascii_only)


@click.command(epilog="Example: pacman-tui watch --compare")
@board_options
@graph_option
@options.ghosts_option(f"the threshold, or {SOLVED_TEAM} for optimal")
@options.speed_option(f"{SPEED}, or inf below the threshold")
@options.hunter_option(HUNTER)
@options.pacman_option(f"perfect at speed inf, else {Setup.pacman}")
@options.rules_option()
@options.goal_option("survive, with no countdown")
@switch("--compare", "Show the threshold's team beside one ghost fewer.")
@option("--decomposition FILE", "The ghosts walk this tree, in a format that `check` reads.")
@screen_options
def watch(ascii_only: bool, **choices: Any) -> None:
    """Watch the ghosts close their net, or Pac-Man slip through it.

    Space pauses. Left and Right step by a round, Up and Down by a bag; - takes a ghost away.
    """
    game = WatchOptions(**choices)
    rules = rules_for(game.spec.graph is not None, game.rules)
    if game.speed:
        Settings(1, rules, game.speed)  # refuses a finite speed against flying ghosts
    if game.compare:
        for name in ("ghosts", "hunter", "goal", "decomposition"):
            if choices[name] is not None:
                raise InputError(f"--compare sets up its own two games, so drop --{name}")
        if game.spec == BoardSpec():
            from pacman_tui.modes.watch.mode import SMALL_BOARD

            game = replace(game, spec=SMALL_BOARD)
    if game.decomposition is not None:
        _check_decomposition(game)
    launch(game, ascii_only)


def _check_decomposition(game: WatchOptions) -> None:
    """Raise `InputError` for an unusable --decomposition, before any screen is opened."""
    from pacman_tui.modes.watch.decomposition import GivenTree

    spec = game.spec
    if spec.maze is None and spec.graph is None and spec.seed is None:
        raise InputError("--decomposition needs its board: give --maze, --seed or --graph")
    if game.hunter not in (None, HUNTER):
        raise InputError(f"only the {HUNTER} hunter walks a decomposition")
    GivenTree.read(game, spec.load().board)


@click.command(epilog="Example: pacman-tui replay game.json")
@click.argument("file", required=False)
@screen_options
def replay(file: str | None, ascii_only: bool) -> None:
    """Watch a recorded game: FILE, or the last game that you played.

    The keys are those of watch, and v shows what went wrong.
    """
    from pacman_tui.storage.recording_file import open_recording

    open_recording(file)  # a bad file is refused first, with or without a terminal
    launch(ReplayOptions(file), ascii_only)


@click.command(epilog="Example: pacman-tui duel --maze classic --side ghosts --ghosts 5")
@board_options
@graph_option
@options.ghosts_option("the flying threshold, or one fewer when you are Pac-Man")
@choice("--side", get_args(Side), "Your side; both is two people at one keyboard.", Setup.side)
@screen_options
def duel(ascii_only: bool, **choices: Any) -> None:
    """Play the flying game turn by turn, on either side.

    Each round the ghosts announce where they will land, Pac-Man runs any distance past all but
    those that stay, and they land. There is no clock, and there are hints and undo.
    """
    launch(DuelOptions(**choices), ascii_only)


@click.command(epilog="Example: pacman-tui learn --step 9")
@option("--step N", "Begin at this step.", int, Setup.step)
@screen_options
def learn(step: int, ascii_only: bool) -> None:
    """Take a playable tour of why the threshold is what it is.

    In about ten minutes it leads from one ghost in a corridor, through tree decompositions and
    havens, to the classic board.
    """
    from pacman_tui.modes.learn.script import STEPS

    if not 1 <= step <= len(STEPS):
        raise InputError(f"the tour has steps 1 to {len(STEPS)}, not {step}")
    launch(LearnOptions(step), ascii_only)
