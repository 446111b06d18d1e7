"""Games between bots with no screen. A fixture gives the same game in any process.

A fixture is a game's players, settings and seed. The hunter is the bot that steers the ghosts.
"""

import os
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Any, Literal

from pacman_tui.errors import TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import Outcome, State
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level
from pacman_tui.maze.board import Tile
from pacman_tui.players import roster
from pacman_tui.players.bots.examiner import Examiner
from pacman_tui.players.users.hosting import UsersBot, name_of
from pacman_tui.players.users.script import BotFault, BotFunction, BotRole
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.worker import WorkerPool, packed

HUNTER, PACMAN = "tree", "perfect"
"""The default bots for the ghosts and for Pac-Man."""
ROUNDS = 1000
"""Pac-Man has survived after this many rounds, unless a promised capture takes longer."""

_TRIAL_SECONDS = 0.5
_WORTH_A_POOL_SECONDS = 1.5
_MOST_WORKERS = 61

Bot = str | BotFunction
"""A built-in bot's name, ``FILE.py:NAME``, or a function from a view of the game to a move."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """A game that is to be played. If its settings give no ``rounds``, `ROUNDS` applies."""

    pacman: Bot
    hunter: Bot
    settings: Settings
    seed: int = 0
    keep_moves: bool = False
    keep_trace: bool = False
    keep_going: bool = False
    """A user's bot that fails loses the game. Otherwise its `BotFault` is raised."""
    move_limit: float | None = None
    """The seconds that a user's bot has for each move."""


@dataclass(frozen=True, slots=True)
class TraceEntry:
    """Where everyone was at the end of a round."""

    pacman: Tile
    ghosts: tuple[Tile, ...]
    bag: int | None
    """The index of the bag (tree decomposition node) that the ghosts hold or are moving to."""
    gap: Tile | None


@dataclass(frozen=True, slots=True)
class GameResult:
    """How a game ended, and who played it."""

    outcome: Outcome | Literal["failed"]
    rounds: int
    score: int
    pacman: str
    hunter: str
    ghosts: int
    seed: int
    settings: Settings = field(repr=False)
    bound: int | None = None
    """The rounds within which the hunter promised to end the game with a capture."""
    uncleared: str | None = None
    """Where the `examiner` Pac-Man bot could still hide at the end, such as "corridor C-F"."""
    failed: str | None = None
    """The side whose bot failed: ``pacman`` or ``hunter``."""
    error: str | None = None
    escapes: bool = field(default=False, repr=False)
    """It is proved that this Pac-Man is never caught."""
    caveat: str = field(default="", repr=False)
    """A note for the user, if Pac-Man's bot had to play less well than its name says."""
    trace: tuple[TraceEntry, ...] | None = field(default=None, repr=False)
    level: Level | None = field(default=None, repr=False)
    """The moves, if they are to be recorded."""


def new_match(facts: BoardFacts, game: Fixture, without: BotRole | None = None) -> Match:
    """The game before its first round. ``without`` is a side that gets no bot, for the caller."""
    hunter = None if without == "hunter" else _player(facts, game, "hunter")
    pacman = None if without == "pacman" else _player(facts, game, "pacman")
    settings = game.settings
    if settings.rounds is None:
        # A user's hunter promises nothing, so in an exam it gets twice the time of `tree`.
        exam = 2 * facts.countdown(settings.rules) if game.pacman == "examiner" else 0
        promise = hunter.bound if hunter and settings.goal == "survive" else None
        settings = replace(settings, rounds=max(ROUNDS, exam, promise or 0))
    return Match(Engine(facts.board, settings), hunter, pacman, facts=facts)


def _player(facts: BoardFacts, game: Fixture, role: BotRole) -> Any:
    bot = getattr(game, role)
    if not _is_shipped(bot):
        return UsersBot(bot, role, game.seed, game.move_limit)
    make = roster.make_hunter if role == "hunter" else roster.make_pacman
    return make(bot, facts, game.settings, game.seed)


def _is_shipped(bot: Bot) -> bool:
    return isinstance(bot, str) and not roster.is_users(bot)


def play(facts: BoardFacts, game: Fixture) -> GameResult:
    """Play one game in this process. If a bot's failure ends it, the score is 0."""
    match = Match(Engine(facts.board, game.settings))
    trace: list[TraceEntry] = []
    notes: dict[str, Any] = {}
    try:
        match = new_match(facts, game)
        assert match.hunter is not None and match.pacman is not None
        while match.state.outcome is None:
            state = match.play_round()
            # A promise is for one life without energizers, and counts only if made at the outset.
            if state.round == 1:
                bound = match.hunter.bound if game.settings.goal == "survive" else None
                notes.update(bound=bound, escapes=match.pacman.escapes)
            if game.keep_trace and len(trace) < state.round:
                trace.append(_trace_entry(facts, state, match.hunter.intent))
        notes["caveat"] = match.pacman.caveat
    except BotFault as fault:
        if not game.keep_going:
            raise
        notes.update(failed=fault.role, error=str(fault))
    end, pacman, hunter = match.state, name_of(game.pacman), name_of(game.hunter)
    if isinstance(match.pacman, Examiner) and end.outcome == "survived":
        notes["uncleared"] = match.pacman.uncleared()
    if game.keep_moves:
        notes["level"] = replace(Level.of(match, seed=game.seed), pacman=pacman, hunter=hunter)
    return GameResult(
        end.outcome or "failed",
        end.round,
        end.score if end.outcome else 0,
        pacman,
        hunter,
        game.settings.ghosts,
        game.seed,
        match.engine.settings,
        trace=tuple(trace) if game.keep_trace else None,
        **notes,
    )


def _trace_entry(facts: BoardFacts, state: State, intent: Intent) -> TraceEntry:
    on_the_tree = intent.tree is not None and intent.tree is facts.tree
    return TraceEntry(state.pacman, state.ghosts, intent.node if on_the_tree else None, intent.gap)


def play_all(
    facts: BoardFacts, games: Sequence[Fixture], jobs: int | None = None
) -> Generator[GameResult, None, None]:
    """Play ``games`` in ``jobs`` processes, and yield the results in order.

    By default every core is used, once the first games prove slow enough to be worth it. If any bot
    is a function, all the games are played in this process, where its variables are.
    """
    firsts = [game for game in games if game.seed == games[0].seed]
    for game in firsts:
        _prepare(facts, game)
    local = any(callable(game.pacman) or callable(game.hunter) for game in firsts)
    workers = 1 if local else min(jobs or _cores(), _MOST_WORKERS)
    began = time.monotonic()
    for done, game in enumerate(games):
        left, spent = len(games) - done, time.monotonic() - began
        slow = spent > _TRIAL_SECONDS and spent * left > _WORTH_A_POOL_SECONDS * done
        if min(workers, left) > 1 and (jobs or slow):
            yield from _play_in_workers(facts, games[done:], min(workers, left))
            return
        yield play(facts, game)


def _prepare(facts: BoardFacts, game: Fixture) -> None:
    """Build the built-in bots once, so that workers share the analysis and errors come early."""
    if _is_shipped(game.hunter):
        _player(facts, game, "hunter")
    try:
        if _is_shipped(game.pacman):
            _player(facts, game, "pacman")
    except TooCostly as error:
        raise TooCostly(f"{error} (evader can play in place of {game.pacman})") from None


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _play_in_workers(facts: BoardFacts, games: Sequence[Fixture], jobs: int) -> Iterator[Any]:
    """Share the games among ``jobs`` processes, and yield the results in the games' order."""
    with closing(WorkerPool(background=False)) as pool:
        workers = [pool.take() for _ in range(jobs)]
        for first, worker in enumerate(workers):
            worker.send(packed(play_all, facts, games[first::jobs], 1))
        hands = [worker.results() for worker in workers]
        yield from map(next, islice(cycle(hands), len(games)))
        for hand in hands:
            next(hand, None)  # a worker that is seen to finish is given time to flush its files
