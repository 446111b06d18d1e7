"""``simulate``: games with no screen."""

import math
import os
import re
from collections.abc import Callable
from itertools import chain
from typing import Any

import click

from pacman_tui.api.games import simulate
from pacman_tui.cli import game_options, simulate_report
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.game_options import Command, Parsed, parse_ghosts
from pacman_tui.cli.loading import load_with_notices
from pacman_tui.cli.output import chosen_output, progress_bar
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


def _several(flag: str, kind: Parsed, about: str) -> Callable[[Command], Command]:
    """An option that takes a list, by commas or by being repeated."""

    def merge(_context: click.Context, _option: click.Parameter, lists: Any) -> list[Any] | None:
        return list(chain.from_iterable(lists)) or None

    return click.option(flag, type=kind, multiple=True, callback=merge, help=about)


def _number(flag: str, about: str) -> Callable[[Command], Command]:
    return click.option(flag, type=int, metavar="N", help=about)


@click.command(epilog=_EXAMPLES)
@board_options
@graph_option
@_several("--ghosts", Parsed("K", _parse_counts), "4, or 3,5 or 3-6.  [default: the threshold]")
@_several(
    "--hunter",
    Parsed("H", _parse_bots),
    f"One or more of {', '.join(HUNTERS)}, FILE.py:NAME.  [default: {HUNTER}]",
)
@_several(
    "--pacman",
    Parsed("BOT", _parse_bots),
    f"One or more of {', '.join(PACMAN_BOTS)}, examiner, FILE.py:NAME.  [default: {PACMAN}]",
)
@game_options.rules_option(shown="walking")
@game_options.speed_option(math.inf)
@game_options.goal_option("survive")
@_number("--rounds", f"End a game after these.  [default: {ROUNDS}, or a promised capture's]")
@_number("--games", "For each bot, hunter and team.  [default: 1, or all the examiner's]")
@_number("--game-seed", "The seed of the first game; each further game adds 1.  [default: 0]")
@_number("--jobs", "Processes to play on.  [default: every core, if it pays]")
@click.option("--keep-going", is_flag=True, help="A bot of yours that fails loses only that game.")
@click.option("--move-limit", type=float, metavar="SECONDS", help="A slower bot of yours fails.")
@click.option("--record", metavar="FILE", help="Save the games for `pacman-tui replay`.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")
@click.option("--trace", is_flag=True, help="With --json: the tiles and the bag after each round.")
def command(spec: BoardSpec, as_csv: bool, as_json: bool, **options: Any) -> None:
    """Play games with no screen.

    Give several bots, hunters or ghost counts to compare them in one table.
    """
    output = chosen_output(csv=as_csv, json=as_json)
    if options["trace"] and not as_json:
        raise InputError("--trace needs --json")
    given = {name: value for name, value in options.items() if value is not None}
    board, finished = load_with_notices(spec), []
    try:
        with progress_bar("Preparing") as show:

            def note(results: list[GameResult], total: int) -> None:
                show("Playing", len(results) / total)
                if len(results) == total:
                    finished.extend(results)

            simulate(board, progress=note, **given)
    finally:  # the results are worth having even if their recording cannot be written
        if finished:
            simulate_report.report(board, finished, output)
