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
from pacman_tui.plural import count
from pacman_tui.storage.progress import LevelRecord

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession


def make_mode(options: CampaignOptions, host: Host) -> Mode:
    if options.level is None:
        return MapMode(options, host)
    return LevelMode(LEVELS[options.level - 1], host)


class LevelMode(ChallengeMode):
    """Plays one level, keeps its stars and score, and leads on to the next."""

    help = MapMode.help

    def __init__(self, level: CampaignLevel, host: Host) -> None:
        super().__init__(CampaignOptions(level.number), level.challenge, host)
        self.level = level
        self._kept = self._latest = LevelRecord()
        """The stored best of all games on this level, and the latest game's stars and score."""
        self._scout = BoardLoader(host)

    def keys(self) -> list[Key]:
        onward = "map" if self.level is LEVELS[-1] else "next level"
        keys = self.challenge_keys(onward if self._latest.stars else "again")
        return [*keys, self.escape_key().labelled("map")]

    def best(self) -> int:
        self._kept = Progress.read(self.host.storage).of(self.level)
        return self._kept.points

    def leave(self) -> None:
        self.host.open(CampaignOptions(at=self.level.number))

    def store(self, game: PlaySession) -> None:
        super().store(game)
        name, self._latest = self.level.name, self.level.judge(game)
        if self._latest.points:
            self._kept = self.host.storage.add_campaign_record(name, self._latest)[name]

    def phase_changed(self, game: PlaySession) -> None:
        """When a game ends, start making the next level's board, so that it opens at once."""
        if game.phase in ("clear", "over") and self.level is not LEVELS[-1]:
            following = LEVELS[self.level.number].challenge.options
            self._scout.load(following.spec, resolve(following).needs)

    def heading(self) -> tuple[str, str]:
        return f"LEVEL {self.level.number}", self.level.name

    def opening(self, game: PlaySession) -> TextType:
        return Text(self.level.line, "bold")

    def goal(self, game: PlaySession) -> TextType:
        level, made = self.level, game.match.late_escapes
        if level.full_team:
            return _share_goal(game, level.shares)
        if self.over:
            return super().goal(game)
        wanted = level.late_slips if made < level.late_slips else level.most_late_slips
        star = f"\n* For a star: {min(made, wanted)} of {count(wanted, 'late slip')}."
        return Text.assemble(super().goal(game), (star, "pacman" if made >= wanted else "muted"))

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if self.level.full_team and game.phase == "waiting" and not self.paused:
            return "NO GAP!", "bad"
        if self.level.full_team and self.over and self._latest.stars:
            return "PASSED!", "good"
        return super().banner(game)

    def table(self) -> Words:
        return Words(Text("\n").join(goal_lines(self.level, self._kept)), "Stars")

    def ending(self, game: PlaySession) -> TextType:
        score, won = game.state.score, self._latest.stars
        return Text.assemble(
            star_line(self._latest),
            (f" You scored {count(score, 'point')}.", "bold"),
            (" That is your best!" if 0 < game.record < score else "", "bold good"),
            " That was the last level!" if won and self.level is LEVELS[-1] else "",
        )

    def go_on(self) -> None:
        if not (self.over and self._latest.stars):
            super().go_on()
        elif self.level is LEVELS[-1]:
            self.leave()
        else:
            self.host.open(CampaignOptions(self.level.number + 1))


def _share_goal(game: PlaySession, shares: tuple[float, ...]) -> Text:
    """The goal's text where the ghosts cannot be escaped, and stars are won by eating dots.

    It gives the fraction eaten of the dots that Pac-Man could reach, and the next star's fraction.
    """
    from pacman_tui.modes.play.captions import percent

    standing = game.standing
    share = 0 if standing.in_reach is None else standing.share
    eaten = f"You ate {percent(share)} of the dots in reach." if share else "Eat the dots in reach."
    ahead = [wanted for wanted in shares if share < wanted]
    return Text.assemble(
        (f"{eaten}\n", "bright"),
        ("*" * (len(shares) - len(ahead)), "bold pacman"),
        (f"○ The next star takes {ahead[0]:.0%}." if ahead else "", "muted"),
    )
