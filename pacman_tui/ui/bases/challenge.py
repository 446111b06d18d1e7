"""The screen of one fixed board to clear: the common part of the campaign and the daily."""

from rich.text import Text, TextType

from pacman_tui.modes.challenge import Challenge
from pacman_tui.modes.options import Options, TitleOptions
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.ui import keys
from pacman_tui.ui.bases.steering import STEERING_KEYS, SteeringScreen, score_line

CHALLENGE_KEYS = (
    *(key for key in STEERING_KEYS if not key.action.startswith("nudge")),
    keys.RESTART.labelled("retry"),
)


class ChallengeScreen(SteeringScreen):
    REMEMBERED = False

    def __init__(self, asked: Options, challenge: Challenge) -> None:
        super().__init__(challenge.options)
        self._asked, self.challenge = asked, challenge
        self.strategy = not challenge.dark

    def best(self) -> int:
        """The score to beat."""
        raise NotImplementedError

    def way_back(self) -> Options:
        return TitleOptions()

    @property
    def command(self) -> str:
        return self._asked.command()

    def begin(self) -> None:
        assert self.facts is not None
        self.game = self.challenge.session(self.facts, self.heading()[1])
        self.game.record = self.best()
        self.draw()

    def tally(self, game: PlaySession | None) -> TextType:
        return score_line(game, self.challenge.lives) if game else Text()

    def action_hint(self) -> None:
        if self.challenge.dark:
            self.notice("There is no hint in the dark.")
        else:
            super().action_hint()

    def leave(self) -> None:
        if self.is_active:
            self.put_away()  # before the next screen reads what is kept
            self.app.open(self.way_back())
