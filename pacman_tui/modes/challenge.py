"""Games with fixed settings, the same for every player: campaign levels and the daily board."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.text import TextType

from pacman_tui.game.settings import FRIGHT, LIVES, SPEED, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import Options, PlayOptions
from pacman_tui.modes.play.steered import SteeredMode, score_line
from pacman_tui.modes.preparation import PreparedBoard

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.strategy.facts import BoardFacts


@dataclass(frozen=True)
class Challenge:
    """One board to clear, with its number of ghosts, Pac-Man's speed, lives and special rules."""

    spec: BoardSpec
    ghosts: int
    speed: float = SPEED
    lives: int = LIVES
    slips: int = 1
    """How often Pac-Man must slip out of the ghosts' encirclement, besides eating every dot."""
    fright: int = FRIGHT
    """The seconds that an energizer lasts. With 0 the board's energizers are plain dots."""
    dark: bool = False
    """Whether the ghosts' plan is hidden and the hint is turned off."""

    @property
    def options(self) -> PlayOptions:
        """The options with which this board is loaded."""
        return PlayOptions(self.spec, self.ghosts, self.speed)

    def session(self, facts: BoardFacts, title: str) -> PlaySession:
        from pacman_tui.modes.play.session import PlaySession

        if not self.fright:
            facts = facts.with_only(facts.board.dots | facts.board.energizers)
        settings = Settings(
            self.ghosts,
            speed=self.speed,
            goal="clear",
            lives=self.lives,
            fright=self.fright,
            net_rules=True,
            slips=self.slips,
        )
        return PlaySession(facts, settings, HUNTER, title, endless=False)


class ChallengeMode(SteeredMode):
    """Plays a `Challenge`: a level of the campaign, or the daily board."""

    remembered = False

    def __init__(self, asked: Options, challenge: Challenge, host: Host) -> None:
        super().__init__(challenge.options, host)
        self._asked, self.challenge = asked, challenge
        self.shows_plan = not challenge.dark

    @abstractmethod
    def best(self) -> int:
        """The score to beat."""

    @property
    def command(self) -> str:
        return self._asked.command()

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        self.game = self.challenge.session(facts, self.heading()[1])
        self.game.record = self.best()

    def tally(self, game: PlaySession) -> TextType:
        return score_line(game, self.challenge.lives)

    def challenge_keys(self, onward: str = "again") -> list[Key]:
        """The keys to play and retry, with no hint key if the challenge hides the ghosts' plan.

        ``onward`` is the footer's word for Enter once the game is over.
        """
        keys = self.steering_keys(onward)
        keys = [key for key in keys if not (self.challenge.dark and key.names == "t")]
        return [*keys, self.restart_key("" if self.over else "retry")]
