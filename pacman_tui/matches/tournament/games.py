"""One game between two bots. It depends on the board, the matchup and the seed, and no more."""

import random
from dataclasses import dataclass
from typing import Literal

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import Outcome, State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.players import roster
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.players.users.answers import BotFunction
from pacman_tui.players.users.faults import BotFault
from pacman_tui.players.users.players import UsersHunter, UsersPacman
from pacman_tui.strategy.facts import BoardFacts

HUNTER, PACMAN = "bags", "perfect"
"""Who plays a game with no screen, unless others are named."""
LIVES = {"survive": 1, "clear": 3}
ROUNDS = 1000
"""After which Pac-Man has survived, unless another number is asked for."""

Bot = str | BotFunction
"""A shipped player's name, ``FILE.py:NAME``, or a function of the view."""


@dataclass(frozen=True)
class Matchup:
    pacman: Bot
    hunter: Bot
    settings: Settings


@dataclass(frozen=True)
class Fixture:
    matchup: Matchup
    seed: int
    keep_moves: bool = False
    keep_trace: bool = False
    keep_going: bool = False
    """A user's bot that fails loses the game. Otherwise its `BotFault` is raised."""
    move_limit: float | None = None
    """The seconds that a bot from a file has for each move."""


@dataclass(frozen=True, slots=True)
class TraceEntry:
    """The end of a round."""

    pacman: Tile
    ghosts: tuple[Tile, ...]
    bag: int | None
    """The bag of the board's tree that is being taken or held."""
    gap: Tile | None


@dataclass(frozen=True)
class GameResult:
    outcome: Outcome | Literal["failed"]
    rounds: int
    score: int
    bound: int | None
    """The rounds within which the hunter promised to end the game with a capture."""
    escapes: bool
    """The bot claimed a proof that it is never caught."""
    caveat: str
    """What the bot had to say about living up to its name."""
    moves: tuple[State, tuple[Round, ...]] | None
    """The start and the rounds, if they were asked for."""
    trace: tuple[TraceEntry, ...] | None = None
    failed: str | None = None
    """The side whose bot failed: ``pacman`` or ``hunter``."""
    error: str | None = None


def is_shipped(bot: Bot) -> bool:
    return isinstance(bot, str) and not roster.is_users(bot)


def make_hunter(facts: BoardFacts, game: Fixture) -> Hunter:
    bot = game.matchup.hunter
    if is_shipped(bot):
        return roster.make_hunter(str(bot), facts, game.matchup.settings, game.seed)
    return UsersHunter(bot, game.seed, game.move_limit)


def make_pacman(facts: BoardFacts, game: Fixture) -> PacmanBot:
    bot = game.matchup.pacman
    if is_shipped(bot):
        return roster.make_pacman(str(bot), facts, game.matchup.settings, game.seed)
    return UsersPacman(bot, game.seed, game.move_limit)


def play(facts: BoardFacts, game: Fixture) -> GameResult:
    """Play one game in this process."""
    settings = game.matchup.settings
    match = Match(Engine(facts.board, settings))
    trace: list[TraceEntry] = []
    bound, escapes, failed, error = None, False, None, None
    chance = random.getstate()  # it is seeded for a bot that is a function of the caller's
    try:
        hunter, pacman = make_hunter(facts, game), make_pacman(facts, game)
        match = Match(match.engine, hunter, pacman)
        while match.state.outcome is None:
            state = match.play_round()
            # A promise is for one life without energizers, and counts only if made at the outset.
            if len(match.rounds) == 1:
                bound = hunter.bound if settings.goal == "survive" else None
                escapes = pacman.escapes
            if game.keep_trace and len(trace) < state.round:
                trace.append(_trace_entry(facts, hunter, state))
    except BotFault as fault:
        if not game.keep_going:
            raise
        failed, error = fault.role, str(fault)
    finally:
        random.setstate(chance)
    end = match.state
    return GameResult(
        outcome=end.outcome or "failed",
        rounds=end.round,
        score=end.score,
        bound=bound,
        escapes=escapes,
        caveat=match.pacman.caveat if match.pacman else "",
        moves=(match.start, tuple(match.rounds[: end.round])) if game.keep_moves else None,
        trace=tuple(trace) if game.keep_trace else None,
        failed=failed,
        error=error,
    )


def _trace_entry(facts: BoardFacts, hunter: Hunter, state: State) -> TraceEntry:
    intent = hunter.intent
    on_the_tree = intent.tree is not None and intent.tree is facts.tree
    return TraceEntry(state.pacman, state.ghosts, intent.node if on_the_tree else None, intent.gap)
