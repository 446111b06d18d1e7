"""One game between two bots. It depends on the board, the matchup and the seed, and no more."""

from dataclasses import dataclass

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import Outcome, State
from pacman_tui.players import roster
from pacman_tui.players.match import Match
from pacman_tui.strategy.study import Study


@dataclass(frozen=True)
class Matchup:
    pacman: str
    hunter: str
    settings: Settings


@dataclass(frozen=True)
class Fixture:
    matchup: Matchup
    seed: int
    keep_moves: bool = False


@dataclass(frozen=True)
class GameResult:
    outcome: Outcome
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


def play(study: Study, game: Fixture) -> GameResult:
    settings = game.matchup.settings
    hunter = roster.make_hunter(game.matchup.hunter, study, settings, game.seed)
    pacman = roster.make_pacman(game.matchup.pacman, study, settings, game.seed)
    match = Match(Engine(study.board, settings), hunter, pacman)
    match.play_round()
    # A promise is for one life without energizers, and counts only if made at the outset.
    bound = hunter.bound if settings.goal == "survive" else None
    escapes = pacman.escapes
    end = match.play_out()
    assert end.outcome
    moves = (match.start, tuple(match.rounds)) if game.keep_moves else None
    return GameResult(end.outcome, end.round, end.score, bound, escapes, pacman.caveat, moves)
