"""One level of the campaign."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.modes.board_mode import BoardLoader
from pacman_tui.modes.campaign.levels import LEVELS, CampaignLevel, Progress
from pacman_tui.modes.campaign.map import MapMode, goal_lines, star_line
from pacman_tui.modes.challenge import ChallengeMode
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Mode
from pacman_tui.modes.options import CampaignOptions
from pacman_tui.modes.page import Words
from pacman_tui.storage.campaign import LevelRecord

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession


def make_mode(options: CampaignOptions, host: Host) -> Mode:
    if options.level is None:
        return MapMode(options, host)
    return LevelMode(LEVELS[options.level - 1], host)


class LevelMode(ChallengeMode):
    def __init__(self, level: CampaignLevel, host: Host) -> None:
        super().__init__(CampaignOptions(level.number), level.challenge, host)
        self.level = level
        self._kept = LevelRecord()
        self._scout = BoardLoader(host)

    def keys(self) -> list[Key]:
        return [*self.challenge_keys(), self.escape_key().labelled("map")]

    @property
    def _won(self) -> bool:
        return self.game is not None and self.game.state.outcome == "cleared"

    def best(self) -> int:
        self._kept = Progress(self.host.storage.campaign()).of(self.level)
        return self._kept.points

    def leave(self) -> None:
        self.host.open(CampaignOptions(at=self.level.number))

    def phase_changed(self, game: PlaySession) -> None:
        if game.phase == "clear":
            storage, level = self.host.storage, self.level
            self._kept = storage.add_campaign_record(level.name, level.judge(game))[level.name]
            if level.number < len(LEVELS):
                following = LEVELS[level.number].challenge.options
                self._scout.load(following.spec, resolve(following).needs)

    def heading(self) -> tuple[str, str]:
        return f"LEVEL {self.level.number}", self.level.name

    def opening(self, game: PlaySession) -> TextType:
        return Text(self.level.line, "bold bad" if self.level.full_team else "bold")

    def goal(self, game: PlaySession) -> TextType:
        made, level = game.match.late_escapes, self.level
        wanted = level.escapes if made < level.escapes else level.most_escapes
        star = Text(f"\n★ late escapes {made}/{wanted}", "pacman" if made >= wanted else "muted")
        return Text.assemble(super().goal(game), star)

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if game.phase == "waiting" and self.level.full_team and not self.paused:
            return "NO GAP!", "bad"
        return super().banner(game)

    def table(self) -> Words:
        return Words(Text("\n").join(goal_lines(self.level, self._kept)), "Stars")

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

    def go_on(self) -> None:
        if not self._won:
            super().go_on()
        elif self.level is LEVELS[-1]:
            self.leave()
        else:
            self.host.open(CampaignOptions(self.level.number + 1))
