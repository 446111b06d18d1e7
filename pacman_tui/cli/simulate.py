"""``pacman-tui simulate``: games with no screen."""

import math
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain, groupby, product
from typing import Any

import click

from pacman_tui.cli import simulate_report as report
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.game_options import (
    Command,
    Parsed,
    goal_option,
    parse_ghosts,
    rules_on,
    rules_option,
    speed_option,
)
from pacman_tui.errors import InputError
from pacman_tui.game.settings import Goal, Rules, Settings, format_speed
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.matches.tournament.games import (
    HUNTER,
    LIVES,
    PACMAN,
    ROUNDS,
    Fixture,
    GameResult,
    Matchup,
)
from pacman_tui.matches.tournament.pool import play_all
from pacman_tui.matches.tournament.tally import Tally
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.players import roster
from pacman_tui.players.users.faults import BotFault
from pacman_tui.players.users.players import name_of
from pacman_tui.storage.documents import MOST_MEGABYTES
from pacman_tui.storage.recording_file import write_recording
from pacman_tui.strategy.facts import BoardFacts

_MOST_GAMES = 1_000_000

_EXAMPLES = """\b
Examples:
  pacman-tui simulate --maze classic --ghosts 4 --json
  pacman-tui simulate --maze classic --ghosts 3-6 --pacman perfect,evader --games 20
  pacman-tui simulate --maze classic --pacman mybot.py:pacman --speed 3 --record game.json
  pacman-tui simulate --maze classic --hunter ann.py:hunt,bo.py:hunt --keep-going --move-limit 1
"""


def _parse_counts(text: str) -> list[int]:
    if not (span := re.fullmatch(r"\s*(\d+)\s*(?:-|\.\.)\s*(\d+)\s*", text)):
        return [parse_ghosts(text)]
    fewest, most = sorted(map(parse_ghosts, span.groups()))
    return list(range(fewest, most + 1))


def _split(text: str) -> list[str]:
    """The items between commas. A comma may also be part of the name of a bot's file."""
    parts, items = text.split(","), []
    while parts:
        ends = range(1, len(parts) + 1)
        end = next((end for end in ends if _names_a_bot(",".join(parts[:end]))), 1)
        item = ",".join(parts[:end])
        items.append(item if _names_a_bot(item) else item.strip())
        del parts[:end]
    return items


def _names_a_bot(text: str) -> bool:
    file, _, function = text.rpartition(":")
    return function.isidentifier() and os.path.isfile(os.path.expanduser(file))


def _bot(check: Callable[[str], str]) -> Callable[[str], list[str]]:
    """With --keep-going, a file that is missing or does not compile costs only its own games."""

    def parse(name: str) -> list[str]:
        try:
            return [check(name)]
        except BotFault:
            if not click.get_current_context().params["keep_going"]:
                raise
            return [name]

    return parse


def _parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"it takes a number of seconds above 0, not {text!r}")
    return seconds


def _several(
    flag: str, metavar: str, parse: Callable[[str], list[Any]], about: str
) -> Callable[[Command], Command]:
    """An option that takes a list, by commas or by being repeated."""

    def parse_all(text: str) -> list[Any]:
        return [it for part in _split(text) for it in parse(part)]

    def merge(_context: click.Context, _option: click.Parameter, lists: Any) -> list[Any]:
        return list(dict.fromkeys(chain.from_iterable(lists)))

    kind = Parsed(metavar, parse_all)
    return click.option(flag, type=kind, multiple=True, callback=merge, help=about)


def _number(
    flag: str, default: int | None, about: str, signed: bool = False
) -> Callable[[Command], Command]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\s*[+-]?\d{1,30}\s*", text) or not (signed or int(text) > 0):
            raise InputError(f"it takes a whole number{'' if signed else ' from 1'}, not {text!r}")
        return int(text)

    about += "" if default is None else f"  [default: {default}]"
    return click.option(flag, type=Parsed("N", parse), default=default, help=about)


@click.command(epilog=_EXAMPLES)
@board_options
@graph_option
@_several("--ghosts", "K", _parse_counts, "How many: 4, or 3,5 or 3-6.  [default: the threshold]")
@_several(
    "--hunter",
    "H",
    _bot(roster.check_hunter),
    f"One or more of {', '.join(roster.HUNTERS)}, FILE.py:NAME.  [default: {HUNTER}]",
)
@_several(
    "--pacman",
    "BOT",
    _bot(roster.check_pacman),
    f"One or more of {', '.join(roster.PACMAN_BOTS)}, FILE.py:NAME.  [default: {PACMAN}]",
)
@rules_option(shown="walking")
@speed_option(float("inf"))
@goal_option("survive")
@_number("--rounds", ROUNDS, "Pac-Man has survived after this many rounds.")
@_number("--games", 1, "Games for each bot, hunter and ghost count.")
@_number("--game-seed", 0, "The seed of the first game; each further game adds 1.", signed=True)
@_number("--jobs", None, "Processes to play on.  [default: every core, if it pays]")
@click.option(
    "--keep-going",
    is_flag=True,
    is_eager=True,
    help="A bot of yours that fails loses that game, and the rest are played.",
)
@click.option(
    "--move-limit",
    type=Parsed("SECONDS", _parse_seconds),
    help="A bot of yours fails if a move takes longer.",
)
@click.option("--record", metavar="FILE", help="Save the games for `pacman-tui replay`.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")
@click.option("--trace", is_flag=True, help="With --json: the tiles and the bag after each round.")
def command(
    spec: BoardSpec,
    ghosts: list[int],
    hunter: list[str],
    pacman: list[str],
    rules: Rules | None,
    speed: float,
    goal: Goal,
    rounds: int,
    games: int,
    game_seed: int,
    jobs: int | None,
    keep_going: bool,
    move_limit: float | None,
    record: str | None,
    as_json: bool,
    trace: bool,
) -> None:
    """Play games with no screen.

    Give several bots, hunters or ghost counts to compare them in one table.
    """
    rules = rules_on(spec, rules)

    def settings(count: int) -> Settings:
        return Settings(count, rules, speed, goal, rounds, LIVES[goal])

    settings(1)  # refuses flying ghosts at a finite speed before any solving is done
    if trace and not as_json:
        raise InputError("--trace needs --json")
    if record is not None:
        bots = [name.rpartition(":")[0] for name in hunter + pacman]
        _check_target(record, [spec.maze or spec.graph or "", *bots])
    chosen = spec.load()
    for notice in chosen.notices:
        click.echo(notice, err=True)
    facts = BoardFacts(chosen.board, chosen.analysis)
    with _status("Finding the threshold"):
        counts = sorted(ghosts) or [facts.threshold(rules).upper]
    matchups = [
        Matchup(bot, team, settings(count))
        for bot, team, count in product(pacman or [PACMAN], hunter or [HUNTER], counts)
    ]
    if games * len(matchups) > _MOST_GAMES:
        raise InputError(f"one run plays at most {_MOST_GAMES:,} games")
    boards = games * len(matchups) * chosen.board.width * chosen.board.height
    if record is not None and boards > MOST_MEGABYTES << 20:
        raise InputError(f"a recording of so many games would be over {MOST_MEGABYTES} MB")
    seeds = range(game_seed, game_seed + games)
    schedule = [
        Fixture(matchup, seed, record is not None, trace, keep_going, move_limit)
        for matchup, seed in product(matchups, seeds)
    ]
    with closing(play_all(facts, schedule, jobs)) as results:
        played = list(zip(schedule, _with_progress(results, len(schedule)), strict=True))
    tallies = [
        Tally(matchup, [result for _, result in group])
        for matchup, group in groupby(played, key=lambda pair: pair[0].matchup)
    ]
    try:
        if record is not None:
            write_recording(record, _recording(chosen, played))
    finally:  # the results are worth having even if the recording is refused
        (report.print_json if as_json else report.print_text)(chosen, facts, tallies)


def _check_target(record: str, inputs: Sequence[str]) -> None:
    """Refuse now what would otherwise fail, or do harm, after the last game."""
    if not record or os.path.isdir(record):
        raise InputError(f"--record needs the name of a file, not {record!r}")
    if not os.path.isdir(os.path.dirname(record) or "."):
        raise InputError(f"cannot write {record}: no such directory")
    files = filter(os.path.isfile, map(os.path.expanduser, inputs))
    if os.path.isfile(record) and any(os.path.samefile(record, file) for file in files):
        raise InputError(f"--record would overwrite {record}, which these games read")


def _status(text: str) -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(text, spinner="line")


def _with_progress(results: Iterable[GameResult], total: int) -> Iterable[GameResult]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, "Playing", total, console=Console(stderr=True), transient=True)


def _recording(chosen: ChosenBoard, played: Sequence[tuple[Fixture, GameResult]]) -> Recording:
    levels = []
    for number, (game, result) in enumerate(played, 1):
        assert result.moves
        title = chosen.title + (f", game {number}" if len(played) > 1 else "")
        players = name_of(game.matchup.hunter), name_of(game.matchup.pacman)
        levels.append(
            Level(chosen.board, game.matchup.settings, *result.moves, title, *players, game.seed)
        )
    words = ["pacman-tui", "simulate", *chosen.spec.arguments(), *_arguments(played[0][0])]
    return Recording(tuple(levels), shlex.join(words) if len(played) == 1 else "")


def _arguments(game: Fixture) -> list[str]:
    settings = game.matchup.settings
    options = {
        "ghosts": (settings.ghosts, None),
        "rules": (settings.rules, "walking"),
        "speed": (format_speed(settings.speed), "inf"),
        "hunter": (game.matchup.hunter, HUNTER),
        "pacman": (game.matchup.pacman, PACMAN),
        "goal": (settings.goal, "survive"),
        "rounds": (settings.rounds, ROUNDS),
        "game-seed": (game.seed, 0),
    }
    return [
        word
        for name, (value, default) in options.items()
        if value != default
        for word in (f"--{name}", str(value))
    ]
