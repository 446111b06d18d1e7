"""`daily`: the board of one date."""

import datetime

from rich.text import Text, TextType

from pacman_tui.modes.daily import challenge_of, highlights, result_of, shared_line, streak
from pacman_tui.modes.options import DailyOptions
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.plural import count
from pacman_tui.storage.daily import DailyResult
from pacman_tui.ui import keys
from pacman_tui.ui.bases.challenge import CHALLENGE_KEYS, ChallengeScreen
from pacman_tui.ui.keys import Key


class DailyScreen(ChallengeScreen):
    KEYS = (
        *CHALLENGE_KEYS,
        Key("c", "copy", "Copy your result", "copy result", lambda screen: screen.shareable),
        keys.TO_TITLE,
    )

    def __init__(self, options: DailyOptions) -> None:
        self.date = options.date or datetime.date.today()
        super().__init__(DailyOptions(self.date), challenge_of(self.date))
        self._result: DailyResult | None = None
        self._streak = 0

    @property
    def shareable(self) -> bool:
        return self._result is not None and (self.paused or not self.moving())

    def best(self) -> int:
        self._read_results()
        return self._result.points if self._result else 0

    def record(self, game: PlaySession) -> None:
        super().record(game)
        if game.state.score:
            self.app.storage.add_daily_try(self.date, result_of(game))
            self._read_results()

    def _read_results(self) -> None:
        days = self.app.storage.daily_results()
        self._result, self._streak = days.get(self.date), streak(days, self.date)
        if self._result is not None:
            self.app.farewell = shared_line(self._result, self.date)

    def heading(self) -> tuple[str, str]:
        return "DAILY", str(self.date)

    def opening(self, game: PlaySession) -> TextType:
        return Text.assemble(("One board, the same for everyone.", "bold"), " Late slips pay best.")

    def fill_table(self) -> bool:
        if self._result is None:
            return False
        points, *rest = highlights(self._result)
        table = Text.assemble((points, "bold pacman"), *(f"\n{fact}" for fact in rest))
        if self._streak > 1:
            table.append(f"\n{count(self._streak, 'daily board')} cleared in a row", "good")
        table.append("\n\nc copies this as one line. It is also printed when you quit.", "muted")
        self.panel.table.show(table, "Your result")
        return True

    def ending(self, game: PlaySession) -> TextType:
        score = game.state.score
        better = " Your best yet!" if 0 < game.record < score else ""
        return Text.assemble(
            (f"{score:,} points.", "bold"), (better, "bold good"), " Enter tries again."
        )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.app.farewell)
        self.notice(f"Sent to the clipboard, if your terminal allows: {self.app.farewell}")


make_screen = DailyScreen
