"""Games with no screen."""

from __future__ import annotations

import math
from operator import index
from typing import SupportsIndex

from pacman_tui.api.boards import Source, load
from pacman_tui.errors import InputError
from pacman_tui.game.settings import Goal, Rules, Settings, parse_speed
from pacman_tui.matches.tournament.games import (
    HUNTER,
    LIVES,
    PACMAN,
    ROUNDS,
    Bot,
    Fixture,
    GameResult,
    Matchup,
)
from pacman_tui.matches.tournament.pool import play_all
from pacman_tui.players import roster


def simulate(
    board: Source,
    *,
    ghosts: SupportsIndex | None = None,
    hunter: Bot = HUNTER,
    pacman: Bot = PACMAN,
    rules: Rules | None = None,
    speed: float | str = math.inf,
    goal: Goal = "survive",
    rounds: int = ROUNDS,
    games: int = 1,
    game_seed: int = 0,
    trace: bool = False,
    keep_going: bool = False,
    jobs: int | None = None,
) -> list[GameResult]:
    """The games that the command ``simulate`` plays with these options.

    A bot is a shipped player's name, ``FILE.py:NAME``, or a function of the view.
    """
    board = load(board)
    if board.is_graph and rules == "walking":
        raise InputError("on a graph the ghosts fly")
    if games < 1 or (jobs is not None and jobs < 1):
        raise InputError("games and jobs count from 1")
    rules = rules or ("flying" if board.is_graph else "walking")
    team = board.facts.threshold(rules).upper if ghosts is None else index(ghosts)
    matchup = Matchup(
        pacman if callable(pacman) else roster.check_pacman(pacman),
        hunter if callable(hunter) else roster.check_hunter(hunter),
        Settings(team, rules, parse_speed(str(speed)), goal, rounds, LIVES.get(goal, 1)),
    )
    seeds = range(game_seed, game_seed + games)
    schedule = [Fixture(matchup, seed, keep_trace=trace, keep_going=keep_going) for seed in seeds]
    return list(play_all(board.facts, schedule, jobs))
