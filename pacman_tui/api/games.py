"""Games with no screen: whole ones between bots, or one that the caller plays round by round.

A *bot* is a program that plays one side, and a *hunter* is a bot that moves all the ghosts. In each
*round* the ghosts announce their next tiles, Pac-Man moves, and then the ghosts arrive.
"""

from __future__ import annotations

import glob
import math
import os
import shlex
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain, product
from typing import Any, Literal, SupportsIndex

from pacman_tui.api.boards import LoadedBoard, Source, load
from pacman_tui.api.keywords import checking_keywords, rules_for
from pacman_tui.errors import IllegalMove, InputError, whole_number
from pacman_tui.files import FileName
from pacman_tui.game.settings import LIVES, Goal, Rules, Settings, format_speed, parse_speed
from pacman_tui.game.state import Outcome
from pacman_tui.game.view import View
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Recording
from pacman_tui.matches.rules import settings_against
from pacman_tui.matches.tournament import (
    HUNTER,
    PACMAN,
    ROUNDS,
    Bot,
    Fixture,
    GameResult,
    new_match,
    play_all,
)
from pacman_tui.players import roster
from pacman_tui.players.bots.examiner import hiding_places
from pacman_tui.players.users.hosting import legal_move
from pacman_tui.players.users.script import EXPECTED, BotFault, BotRole, read_move
from pacman_tui.storage.json_file import MOST_MEGABYTES
from pacman_tui.storage.recording_file import encode_recording, recording_output

_MOST_GAMES = 1_000_000


@checking_keywords
def simulate(
    board: Source,
    *,
    ghosts: SupportsIndex | Iterable[SupportsIndex] | None = None,
    hunter: Bot | Iterable[Bot] = HUNTER,
    pacman: Bot | Iterable[Bot] = PACMAN,
    rules: Rules | None = None,
    speed: float | str = math.inf,
    goal: Goal = "survive",
    rounds: int | None = None,
    games: int | None = None,
    game_seed: int = 0,
    jobs: int | None = None,
    keep_going: bool = False,
    move_limit: float | None = None,
    record: FileName | None = None,
    trace: bool = False,
    progress: Callable[[list[GameResult], int], object] = lambda *_: None,
) -> list[GameResult]:
    """Play ``games`` games for each Pac-Man bot, hunter and number of ghosts, in that order.

    A bot is a shipped player's name, a function of the view, or ``FILE.py:NAME``, where a ``*``
    stands for many files. After each game, ``progress`` gets the results so far and the total due.
    """
    board = load(board)
    pacmen = _bots(pacman, roster.check_pacman, keep_going)
    hunters = _bots(hunter, roster.check_hunter, keep_going)
    files = [str(bot).rpartition(":")[0] for bot in pacmen + hunters]
    output = None if record is None else recording_output(record, files)
    teams = _teams(board, ghosts, rules, speed, goal, rounds)
    options = game_seed, output is not None, trace, keep_going, move_limit
    matchups = [
        Fixture(bot, team, _against(team, board, settings), *options)
        for bot, team, settings in product(pacmen, hunters, teams)
    ]
    schedule = _schedule(board, matchups, games)
    results: list[GameResult] = []
    with closing(play_all(board.facts, schedule, jobs)) as played:
        for result in played:
            # A game from another process brings a copy of the board, which would fill memory.
            level = result.level and replace(result.level, board=board.board)
            results.append(replace(result, level=level))
            progress(results, len(schedule))
    if output:
        output.write(lambda: encode_recording(_recording(board, results)))
    return results


class SteppedGame:
    """A game in which the caller plays one side. It ends when `outcome` is no longer `None`."""

    def __init__(self, match: Match, role: BotRole) -> None:
        self._match, self._role = match, role
        self._await_move()

    @property
    def outcome(self) -> Outcome | None:
        return self.view.state.outcome

    @property
    def rounds(self) -> int:
        return self.view.round

    @property
    def score(self) -> int:
        return self.view.score

    def step(self, move: object) -> View:
        """Play one round with the caller's ``move``, and return the new position as a `View`.

        Pac-Man's move is a tile to run to or a list of steps; the ghosts' is a tile for each. An
        illegal move raises `InputError`, and changes nothing.
        """
        if self.outcome is not None:
            raise IllegalMove("the game is over")
        if (answer := read_move(move)) is None:
            raise IllegalMove(f"a move is {EXPECTED[self._role]}, not {move!r}")
        tiles = legal_move(self._role, self.view, answer)
        if self._role == "hunter":
            self._match.announce(tiles)
        self._match.finish_round(tiles if self._role == "pacman" else None)
        self._await_move()
        return self.view

    def _await_move(self) -> None:
        """Advance the game until it is the caller's turn, and update `view`.

        Pac-Man restarts if he has just lost a life. If a bot moves the ghosts, it picks their
        tiles.
        """
        match = self._match
        if match.state.dying:
            match.respawn()
        if match.hunter and not match.state.halted:
            match.announce()
        self.view = match.view


@checking_keywords
def start(
    board: Source,
    *,
    side: Literal["pacman", "ghosts"] = "pacman",
    ghosts: SupportsIndex | None = None,
    hunter: Bot | None = None,
    pacman: Bot | None = None,
    rules: Rules | None = None,
    speed: float | str = math.inf,
    goal: Goal = "survive",
    rounds: int | None = None,
    game_seed: int = 0,
) -> SteppedGame:
    """Begin a game in which you play one ``side``. The other keywords are those of `simulate`."""
    if side not in ("pacman", "ghosts"):
        raise InputError(f"the side is pacman or ghosts, not {side!r}")
    role: BotRole = "pacman" if side == "pacman" else "hunter"
    if (pacman if role == "pacman" else hunter) is not None:
        raise InputError(f"with side={side!r} you make those moves yourself, so drop {role}=")
    board = load(board)
    teams = _teams(board, ghosts, rules, speed, goal, rounds)
    bots = _bots(PACMAN if pacman is None else pacman, roster.check_pacman)
    bots += _bots(HUNTER if hunter is None else hunter, roster.check_hunter)
    if len(teams) > 1 or len(bots) > 2:
        raise InputError("one game has one opponent and one number of ghosts")
    settings = teams[0] if role == "hunter" else _against(bots[1], board, teams[0])
    game = Fixture(bots[0], bots[1], settings, game_seed)
    return SteppedGame(new_match(board.facts, game, without=role), role)


def _several(given: Any) -> list[Any]:
    """An argument that may be one thing or many, as a list."""
    is_one = isinstance(given, str) or callable(given) or not isinstance(given, Iterable)
    if not (items := [given] if is_one else list(given)):
        raise InputError("a list of bots or of numbers of ghosts cannot be empty")
    return items


def _bots(given: object, check: Callable[[str], str], keep_going: bool = False) -> list[Bot]:
    """The bots that an argument names, each once.

    With ``keep_going``, a file that is missing or does not compile is kept, to lose its games.
    """
    bots: list[Bot] = []
    for bot in (found for item in _several(given) for found in _matching(item)):
        if not (callable(bot) or isinstance(bot, str)):
            raise InputError(f"a bot is a name or a function, not {bot!r}")
        try:
            bot = check(bot) if isinstance(bot, str) else bot
        except BotFault:
            if not keep_going:
                raise
        if bot not in bots:
            bots.append(bot)
    return bots


def _matching(bot: Any) -> list[Any]:
    """The bots that a name such as ``handed-in/*.py:hunter`` stands for."""
    file, _, function = bot.rpartition(":") if isinstance(bot, str) else ("", "", "")
    if "*" not in file or os.path.exists(file):
        return [bot]
    pattern = "*".join(map(glob.escape, os.path.expanduser(file).split("*")))
    if not (files := sorted(filter(os.path.isfile, glob.glob(pattern)))):
        raise InputError(f"no file matches {file}")
    return [f"{found}:{function}" for found in files]


def _teams(
    board: LoadedBoard,
    ghosts: object,
    rules: Rules | None,
    speed: object,
    goal: Goal,
    rounds: int | None,
) -> list[Settings]:
    """The settings for each number of ``ghosts``, ascending. None means enough ghosts to win."""
    rules, lives = rules_for(board.is_graph, rules), LIVES if goal == "clear" else 1
    settings = Settings(1, rules, parse_speed(str(speed)), goal, rounds, lives=lives)
    ghosts = board.facts.threshold(settings.rules).upper if ghosts is None else ghosts
    counts = {whole_number("ghosts", count) for count in _several(ghosts)}
    return [replace(settings, ghosts=count) for count in sorted(counts)]


def _against(hunter: Bot, board: LoadedBoard, settings: Settings) -> Settings:
    """``settings`` plus any extra rules that the interactive game has against this hunter."""
    return settings if callable(hunter) else settings_against(hunter, board.facts, settings)


def _schedule(board: LoadedBoard, matchups: list[Fixture], games: int | None) -> list[Fixture]:
    """The games to play: each of ``matchups`` repeated ``games`` times, on successive seeds.

    The default is once, but the Pac-Man bot "examiner" plays once for each place it can hide in.
    """
    counts = []
    for game in matchups:
        is_exam = game.pacman == "examiner"
        if is_exam and (game.settings.speed, game.settings.goal) != (math.inf, "survive"):
            raise InputError("the examiner plays at speed inf, with the goal survive")
        counts.append(games or (len(hiding_places(board.facts)) if is_exam else 1))
    if sum(counts) > _MOST_GAMES:
        raise InputError(f"one run plays at most {_MOST_GAMES:,} games")
    tiles = sum(counts) * board.board.width * board.board.height
    if matchups[0].keep_moves and tiles > MOST_MEGABYTES << 20:
        raise InputError(f"a recording of so many games would be over {MOST_MEGABYTES} MB")
    pairs = zip(matchups, counts, strict=True)
    return [replace(game, seed=game.seed + more) for game, count in pairs for more in range(count)]


def _recording(board: LoadedBoard, results: list[GameResult]) -> Recording:
    """The games as one recording. A single game also gets the command that plays it again."""
    levels = tuple(
        replace(result.level, title=board.title + f", game {number}" * (len(results) > 1))
        for number, result in enumerate(results, 1)
        if result.level
    )
    return Recording(levels, command_for(board, results[0]) if len(results) == 1 else "")


def command_for(board: LoadedBoard, game: GameResult) -> str:
    """The command that plays this game alone, or "" if its board or a bot exists only in Python."""
    settings = game.settings
    shipped = {*roster.HUNTERS, *roster.PACMAN_BOTS, "examiner"}
    bots = game.hunter, game.pacman
    if board.spec is None or not all(":" in bot or bot in shipped for bot in bots):
        return ""
    options = {
        "ghosts": (settings.ghosts, None),
        "rules": (settings.rules, "walking"),
        "speed": (format_speed(settings.speed), "inf"),
        "hunter": (game.hunter, HUNTER),
        "pacman": (game.pacman, PACMAN),
        "goal": (settings.goal, "survive"),
        "rounds": (settings.rounds or ROUNDS, ROUNDS),
        "game-seed": (game.seed, 0),
        "games": (1, None if game.pacman == "examiner" else 1),
    }
    flags = [
        (f"--{name}", str(value)) for name, (value, usual) in options.items() if value != usual
    ]
    return shlex.join(chain(["pacman-tui", "simulate"], board.spec.arguments(), *flags))
