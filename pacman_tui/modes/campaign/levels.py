"""The campaign: its levels, the three stars to win on each, and how far a player has got.

A board's threshold is the fewest ghosts that can encircle Pac-Man with no gap: a full team. Fewer
leave a gap, and his run through it is a slip, which is late if they had closed in far by then.
Against a full team, the dots in reach are those that he could get to in some life.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.challenge import Challenge
from pacman_tui.plural import count
from pacman_tui.storage.progress import STARS, LevelRecord, Records

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.storage.store import Storage

STAGE = 5
"""How many levels in a row share a threshold. The last of them has a full team of ghosts."""
FIRST_THRESHOLD = 3


@dataclass(frozen=True)
class CampaignLevel:
    """One of the twenty boards, with what its three stars ask for."""

    name: str
    """Progress is stored under the name, so it must never change."""
    line: str
    """What is new on this level, in a sentence or two."""
    challenge: Challenge
    late_slips: int = 1
    """The late slips that earn the second star."""
    shares: tuple[float, float, float] = (0.85, 0.9, 0.95)
    """Against a full team, the fraction of the dots in reach to eat for each star."""

    @property
    def number(self) -> int:
        return LEVELS.index(self) + 1

    @property
    def threshold(self) -> int:
        return FIRST_THRESHOLD + (self.number - 1) // STAGE

    @property
    def full_team(self) -> bool:
        """Whether the ghosts are enough to leave no gap, so that the board cannot be cleared."""
        return self.challenge.ghosts >= self.threshold

    @property
    def most_late_slips(self) -> int:
        """The most late slips that a star asks for: `late_slips`, doubled if there is one life.

        The third star is usually for never being caught, but with one life any clear would earn it.
        """
        return self.late_slips if self.challenge.lives > 1 else 2 * self.late_slips

    @property
    def goals(self) -> dict[str, str]:
        """The words that say how to earn each star, by the star's name."""
        if self.full_team:
            goals = [f"Eat {share:.0%}" for share in self.shares]
            goals[0] += " of the dots in reach"
        else:
            slips = self.late_slips, self.most_late_slips
            goals = ["Clear the board", *(f"Make {count(n, 'late slip')}" for n in slips)]
            if self.challenge.lives > 1:
                goals[2] = "Never be caught"
        return dict(zip(STARS, goals, strict=True))

    def judge(self, game: PlaySession) -> LevelRecord:
        """A game's stars and score. Against less than a full team, stars need a cleared board."""
        if self.full_team:
            earned = [game.standing.share >= share for share in self.shares]
        else:
            late = game.match.late_escapes
            third = late >= self.most_late_slips if self.challenge.lives == 1 else not game.deaths
            cleared = game.state.outcome == "cleared"
            earned = [cleared, cleared and late >= self.late_slips, cleared and third]
        stars = frozenset(star for star, won in zip(STARS, earned, strict=True) if won)
        return LevelRecord(stars, game.state.score)


@dataclass(frozen=True)
class Progress:
    """What a player has won on each level."""

    records: Records
    earlier: Records
    """Records made under an older release's rules. Their stars count, but their points do not."""

    @classmethod
    def read(cls, storage: Storage) -> Progress:
        return cls(storage.campaign(), storage.campaign(earlier=True))

    def of(self, level: CampaignLevel) -> LevelRecord:
        return self.records.get(level.name, LevelRecord())

    def earlier_of(self, level: CampaignLevel) -> LevelRecord:
        return self.earlier.get(level.name, LevelRecord())

    def stars_of(self, level: CampaignLevel) -> int:
        return max(len(self.of(level).stars), len(self.earlier_of(level).stars))

    @property
    def stars(self) -> int:
        return sum(map(self.stars_of, LEVELS))

    @property
    def points(self) -> int:
        return sum(self.of(level).points for level in LEVELS)

    @property
    def next_level(self) -> int:
        """The number of the level after the highest that has a star."""
        won = (level.number for level in LEVELS if self.stars_of(level))
        return min(max(won, default=0) + 1, len(LEVELS))

    def is_open(self, number: int) -> bool:
        """Whether level ``number`` is unlocked. A level with a full team may be skipped."""
        return number <= self.next_level + LEVELS[self.next_level - 1].full_team


def _arcade(threshold: int, seed: int, size: tuple[int, int] | None = None) -> BoardSpec:
    return BoardSpec(seed=seed, threshold=threshold, size=size)


def _braid(threshold: int, seed: int, size: tuple[int, int]) -> BoardSpec:
    return BoardSpec(seed=seed, style="braid", threshold=threshold, size=size)


LEVELS = (
    CampaignLevel(
        "First bite",
        "Arrows steer. Eat every dot, and run once through the green gap.",
        Challenge(_arcade(3, 3, (6, 6)), 2, speed=4, lives=5),
    ),
    CampaignLevel(
        "The gap",
        "They fence you in, but these two leave a gap. Slip out twice.",
        Challenge(BoardSpec("gate-shut"), 2, speed=4, slips=2),
    ),
    CampaignLevel(
        "Nerve",
        "Slip out late, when the net is tight, and an energizer lights up.",
        Challenge(_arcade(3, 2), 2, speed=3),
        late_slips=2,
    ),
    CampaignLevel(
        "Bare hands",
        "There are no energizers, so the gap is your only way out.",
        Challenge(_arcade(3, 6), 2, speed=2.5, slips=2, fright=0),
    ),
    CampaignLevel(
        "No gap",
        "Three leave no gap here. Spend each life on another part of the maze.",
        Challenge(BoardSpec("gate-shut"), 3, speed=3.5),
    ),
    CampaignLevel(
        "The open gate",
        "One piece of wall is gone, and now the same three leave a gap.",
        Challenge(BoardSpec("gate-open"), 3, speed=2.5, lives=5),
    ),
    CampaignLevel(
        "On a roll",
        "Keep moving: this board takes three slips.",
        Challenge(_arcade(4, 9), 3, speed=2, slips=3),
        late_slips=3,
    ),
    CampaignLevel(
        "Tangle",
        "The corridors wind, so look where the gap leads.",
        Challenge(_braid(4, 8, (8, 7)), 3, speed=3),
    ),
    CampaignLevel(
        "Thin ice",
        "You have only two lives.",
        Challenge(_arcade(4, 3), 3, lives=2, slips=2),
        late_slips=2,
    ),
    CampaignLevel(
        "Four walls",
        "Four leave no gap here. Eat the far dots before they are cut off.",
        Challenge(_arcade(4, 3), 4, speed=3),
        shares=(0.75, 0.85, 0.95),
    ),
    CampaignLevel(
        "Lights out",
        "Their plan is hidden. Guards stand still, so find the exit with none.",
        Challenge(_arcade(5, 2), 4, dark=True),
        late_slips=2,
    ),
    CampaignLevel(
        "Sudden death",
        "You have one life.",
        Challenge(_arcade(5, 7), 4, speed=2, lives=1),
        late_slips=2,
    ),
    CampaignLevel(
        "1980",
        "On the arcade's own board, four ghosts are one too few.",
        Challenge(BoardSpec("classic"), 4, speed=1.75, lives=1),
        late_slips=2,
    ),
    CampaignLevel(
        "Quick feet",
        "These ghosts are two thirds as fast as you.",
        Challenge(BoardSpec("classic-small"), 4, speed=1.5, lives=1),
        late_slips=2,
    ),
    CampaignLevel(
        "The fifth ghost",
        "Five leave no gap here, and you have two lives to eat what you can.",
        Challenge(BoardSpec("classic-small"), 5, lives=2),
        shares=(0.88, 0.92, 0.95),
    ),
    CampaignLevel(
        "Crowd",
        "A net with no gap takes six here, and five are after you.",
        Challenge(_arcade(6, 4), 5, speed=1.5, lives=2, slips=2),
        late_slips=3,
    ),
    CampaignLevel(
        "At your heels",
        "They are almost as fast as you.",
        Challenge(_arcade(6, 2), 5, speed=1.25, lives=1),
        late_slips=2,
    ),
    CampaignLevel(
        "Doughnut",
        "Every edge wraps round to the other side.",
        Challenge(BoardSpec("torus"), 5, speed=1.25, lives=1),
    ),
    CampaignLevel(
        "Short fuse",
        "An energizer lasts only two seconds.",
        Challenge(_arcade(6, 8), 5, speed=1.75, lives=1, slips=2, fright=2),
        late_slips=2,
    ),
    CampaignLevel(
        "The theorem",
        "Six leave no gap here. Choose where each net will close.",
        Challenge(_arcade(6, 4), 6, speed=3),
    ),
)
