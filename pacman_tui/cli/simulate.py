"""``simulate``: games with no screen."""

import os
import re
from collections.abc import Callable
from itertools import chain
from typing import Any

import click

from pacman_tui.api.games import simulate
from pacman_tui.cli import options, simulate_report
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.options import Decorator, option, parse_ghosts, switch
from pacman_tui.cli.output import load_with_notices, progress_bar
from pacman_tui.errors import InputError
from pacman_tui.matches.tournament import HUNTER, PACMAN, ROUNDS, GameResult
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players.roster import HUNTERS, PACMAN_BOTS

_EXAMPLES = """\b
Examples:
  pacman-tui simulate --maze classic --ghosts 3-6 --pacman perfect,evader --games 20
  pacman-tui simulate --maze classic --pacman mybot.py:pacman --speed 3 --record game.json
  pacman-tui simulate --maze slide --rules flying --pacman examiner \\
      --hunter "handed-in/*.py:hunter" --keep-going --move-limit 1 --csv
"""


def _parse_counts(text: str) -> list[int]:
    """Numbers of ghosts such as ``4``, ``3,5`` or ``3-6``."""
    counts: list[int] = []
    for item in text.split(","):
        span = re.fullmatch(r"\s*(\d+)\s*(?:-|\.\.)\s*(\d+)\s*", item)
        ends = sorted(map(parse_ghosts, span.groups() if span else [item]))
        counts += range(ends[0], ends[-1] + 1)
    return counts


def _parse_bots(text: str) -> list[str]:
    """The names between commas. A comma may also be part of the name of a bot's file."""
    parts, names = text.split(","), []
    while parts:
        joined = (",".join(parts[:end]) for end in range(1, len(parts) + 1))
        names.append(next(filter(_is_in_a_file, joined), parts[0].strip()))
        del parts[: names[-1].count(",") + 1]
    return names


def _is_in_a_file(bot: str) -> bool:
    file, _, function = bot.rpartition(":")
    return function.isidentifier() and os.path.isfile(os.path.expanduser(file))


def _several(usage: str, about: str, parse: Callable[[str], list[Any]], shown: str) -> Decorator:
    """An option that takes a list, by commas or by being repeated."""

    def merge(_context: click.Context, _option: click.Parameter, lists: Any) -> list[Any] | None:
        return list(chain.from_iterable(lists)) or None

    return option(usage, about, parse, shown=shown, multiple=True, callback=merge)


@click.command(epilog=_EXAMPLES)
@board_options
@graph_option
@_several("--ghosts K", "4, or 3,5 or 3-6.", _parse_counts, "the threshold")
@_several("--hunter H", f"Any of {', '.join(HUNTERS)}, FILE.py:NAME.", _parse_bots, HUNTER)
@_several(
    "--pacman BOT", f"Any of {', '.join(PACMAN_BOTS)}, examiner, FILE.py:NAME.", _parse_bots, PACMAN
)
@options.rules_option()
@options.speed_option("inf")
@options.goal_option("survive")
@option("--rounds N", "End a game after these.", int, shown=f"{ROUNDS}, or a promised capture's")
@option("--games N", "For each bot, hunter and team.", int, shown="1, or all the examiner's")
@option("--game-seed N", "The seed of the first game; each further game adds 1.", int, 0)
@option("--jobs N", "Processes to play on.", int, shown="every core, if it pays")
@switch("--keep-going", "A bot of yours that fails loses only that game.")
@option("--move-limit SECONDS", "A slower bot of yours fails.", float)
@option("--record FILE", "Save the games for `pacman-tui replay`.")
@options.output_options("csv", "json")
@switch("--trace", "With --json: the tiles and the bag after each round.")
def command(spec: BoardSpec, output: str, **keywords: Any) -> None:
    """Play games with no screen.

    Give several bots, hunters or ghost counts to compare them in one table.
    """
    if keywords["trace"] and output != "json":
        raise InputError("--trace needs --json")
    board, finished = load_with_notices(spec), []
    try:
        with progress_bar("Preparing") as show:

            def note(results: list[GameResult], total: int) -> None:
                show("Playing", len(results) / total)
                if len(results) == total:
                    finished.extend(results)

            simulate(board, progress=note, **keywords)
    finally:  # the results are worth having even if their recording cannot be written
        if finished:
            simulate_report.report(board, finished, output)
