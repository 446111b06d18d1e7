"""One level of the campaign."""

from rich.text import Text, TextType

from pacman_tui.modes.campaign import LEVELS, CampaignLevel, Progress
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.options import CampaignOptions, Options
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.storage.campaign import LevelRecord
from pacman_tui.ui import keys
from pacman_tui.ui.bases.challenge import CHALLENGE_KEYS, ChallengeScreen
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.screens.campaign.map import goal_lines, star_line


class LevelScreen(ChallengeScreen):
    KEYS = (*CHALLENGE_KEYS, keys.BACK.labelled("map"))

    def __init__(self, level: CampaignLevel) -> None:
        super().__init__(CampaignOptions(level.number), level.challenge)
        self.level = level
        self._kept = LevelRecord()
        self._scout = Loader(self, lambda _: None, lambda _: None)

    @property
    def _won(self) -> bool:
        return self.game is not None and self.game.state.outcome == "cleared"

    def best(self) -> int:
        self._kept = Progress(self.app.storage.campaign()).of(self.level)
        return self._kept.points

    def way_back(self) -> Options:
        return CampaignOptions(at=self.level.number)

    def phase_changed(self, game: PlaySession) -> None:
        if game.phase == "clear":
            storage, level = self.app.storage, self.level
            self._kept = storage.add_campaign_record(level.name, level.judge(game))[level.name]
            if level.number < len(LEVELS):
                following = LEVELS[level.number].challenge.options
                self._scout.load(following.spec, resolve(following).needs)

    def heading(self) -> tuple[str, str]:
        return f"LEVEL {self.level.number}", self.level.name

    def opening(self, game: PlaySession) -> TextType:
        return Text(self.level.line, "bold bad" if self.level.full_team else "bold")

    def progress(self, game: PlaySession) -> TextType:
        made, level = game.match.late_escapes, self.level
        wanted = level.escapes if made < level.escapes else level.most_escapes
        star = Text(f"   ★ late escapes {made}/{wanted}", "pacman" if made >= wanted else "muted")
        return Text.assemble(super().progress(game), star)

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if game.phase == "waiting" and self.level.full_team and not self.paused:
            return "NO GAP!", "bad"
        return super().banner(game)

    def fill_table(self) -> bool:
        self.panel.table.show(Text("\n").join(goal_lines(self.level, self._kept)), "Stars")
        return True

    def ending(self, game: PlaySession) -> TextType:
        if not self._won:
            return "Enter tries again; v shows where it went wrong."
        onward = "That was the last level!" if self.level is LEVELS[-1] else "Enter goes on."
        return Text.assemble(
            star_line(self.level.judge(game)),
            (f" {game.state.score:,} points.", "bold"),
            (" Your best!" if 0 < game.record < game.state.score else "", "bold good"),
            f" {onward}",
        )

    def action_go_on(self) -> None:
        if not self._won:
            super().action_go_on()
        elif self.level is LEVELS[-1]:
            self.leave()
        elif self.is_active:
            self.app.open(CampaignOptions(self.level.number + 1))
