"""The net as a scoring game."""

from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.matches.match import DOTS_EATEN, Escape, Match, MissedExit
from pacman_tui.players.base import Hunter

__all__ = ["DOTS_EATEN", "Escape", "MissedExit", "ScoredMatch", "is_doomed"]


class ScoredMatch(Match):
    def __init__(self, engine: Engine, hunter: Hunter, start: State | None = None) -> None:
        super().__init__(engine, hunter, start=start)


def is_doomed(match: Match) -> bool:
    """Whether Pac-Man, who has dots to clear, is sure to be caught first.

    The hunter has proved capture, so no gap is to come. No energizer that works is in the
    territory, and some of the food lies outside it.
    """
    state, intent, settings = match.state, match.intent, match.engine.settings
    if intent is None or intent.rounds_left is None or intent.territory is None:
        return False
    if settings.goal != "clear" or state.halted or any(state.frightened):
        return False
    if scoring.fright_seconds(settings) and state.energizers & intent.territory:
        return False
    return not state.dots | state.energizers <= intent.territory
