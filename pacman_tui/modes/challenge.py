"""One board to clear against `tree`, on terms that are the same for everyone."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import FRIGHT, HUNTER, LIVES, SPEED
from pacman_tui.modes.options import PlayOptions

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.strategy.facts import BoardFacts


@dataclass(frozen=True)
class Challenge:
    spec: BoardSpec
    ghosts: int
    speed: float = SPEED
    lives: int = LIVES
    fright: int = FRIGHT
    """As in `Settings`. With 0 the board's energizers are plain dots."""
    dark: bool = False
    """The ghosts' plan is not shown, and there is no hint."""

    @property
    def options(self) -> PlayOptions:
        """Those that have its board made ready."""
        return PlayOptions(self.spec, self.ghosts, self.speed)

    def session(self, facts: BoardFacts, title: str) -> PlaySession:
        from pacman_tui.modes.play.session import PlaySession

        if not self.fright:
            facts = facts.with_only(facts.board.dots | facts.board.energizers)
        settings = Settings(
            self.ghosts, speed=self.speed, goal="clear", lives=self.lives, fright=self.fright
        )
        return PlaySession(facts, settings, HUNTER, title, endless=False)
