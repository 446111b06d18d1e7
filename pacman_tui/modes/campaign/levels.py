"""The campaign: its levels, their stars, and how far a player has got."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.challenge import Challenge
from pacman_tui.plural import count
from pacman_tui.storage.campaign import STARS, LevelRecord

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession

STAGE = 5
"""The levels that share a threshold. The last of them has the threshold's team."""
FIRST_THRESHOLD = 3


@dataclass(frozen=True)
class CampaignLevel:
    name: str
    """Progress is kept under it."""
    line: str
    """What is new here."""
    challenge: Challenge
    escapes: int = 1
    """The late escapes that earn a star."""

    @property
    def number(self) -> int:
        return LEVELS.index(self) + 1

    @property
    def threshold(self) -> int:
        return FIRST_THRESHOLD + (self.number - 1) // STAGE

    @property
    def full_team(self) -> bool:
        return self.challenge.ghosts >= self.threshold

    @property
    def most_escapes(self) -> int:
        """With one life a clear is never caught, so the third star asks for twice the escapes."""
        return self.escapes if self.challenge.lives > 1 else 2 * self.escapes

    @property
    def goals(self) -> dict[str, str]:
        """What each star asks for."""
        escapes = count(self.escapes, "late energizer" if self.full_team else "late escape")
        third = (
            "Never be caught" if self.challenge.lives > 1 else f"{self.most_escapes} late escapes"
        )
        return dict(zip(STARS, ("Clear the board", escapes, third), strict=True))

    def judge(self, game: PlaySession) -> LevelRecord:
        """Only a game that clears the board earns anything."""
        if game.state.outcome != "cleared":
            return LevelRecord()
        late = game.match.late_escapes
        earned = (
            True,
            late >= self.escapes,
            not game.was_caught if self.challenge.lives > 1 else late >= self.most_escapes,
        )
        stars = frozenset(star for star, won in zip(STARS, earned, strict=True) if won)
        return LevelRecord(stars, game.state.score)


@dataclass(frozen=True)
class Progress:
    records: Mapping[str, LevelRecord]
    """By the level's name."""

    def of(self, level: CampaignLevel) -> LevelRecord:
        return self.records.get(level.name, LevelRecord())

    @property
    def stars(self) -> int:
        return sum(len(self.of(level).stars) for level in LEVELS)

    @property
    def points(self) -> int:
        return sum(self.of(level).points for level in LEVELS)

    @property
    def next_level(self) -> int:
        """The one after the highest that is cleared."""
        cleared = (level.number for level in LEVELS if self.of(level).stars)
        return min(max(cleared, default=0) + 1, len(LEVELS))

    def is_open(self, number: int) -> bool:
        """A level with the threshold's team never bars the way."""
        return number <= self.next_level + LEVELS[self.next_level - 1].full_team


def _arcade(threshold: int, seed: int, size: tuple[int, int] | None = None) -> BoardSpec:
    return BoardSpec(seed=seed, threshold=threshold, size=size)


def _braid(threshold: int, seed: int, size: tuple[int, int]) -> BoardSpec:
    return BoardSpec(seed=seed, style="braid", threshold=threshold, size=size)


LEVELS = (
    CampaignLevel(
        "First bite", "Arrows steer. Eat every dot.", Challenge(_arcade(3, 1, (6, 6)), 2, 4)
    ),
    CampaignLevel(
        "The gap",
        "They shut you in, but must leave a gap. Slip out.",
        Challenge(BoardSpec("gate-shut"), 2, 3),
    ),
    CampaignLevel(
        "Nerve", "The later you slip out, the more it pays.", Challenge(_arcade(3, 1), 2, 3), 2
    ),
    CampaignLevel(
        "Bare hands",
        "No energizers: the gap is the only way out.",
        Challenge(_arcade(3, 2), 2, 3, fright=0),
    ),
    CampaignLevel(
        "No gap",
        "Three are enough here. Only energizers save you.",
        Challenge(BoardSpec("gate-shut"), 3, 3),
    ),
    CampaignLevel(
        "The open gate",
        "One wall tile less, and the same three leave a gap.",
        Challenge(BoardSpec("gate-open"), 3, 3),
    ),
    CampaignLevel(
        "On a roll", "Each late escape multiplies the next.", Challenge(_arcade(4, 5), 3, 1.75), 3
    ),
    CampaignLevel(
        "Tangle",
        "Winding corridors: look where the gap leads.",
        Challenge(_braid(4, 6, (8, 7)), 3, 2.5),
    ),
    CampaignLevel(
        "Thin ice",
        "From here on you may have fewer lives.",
        Challenge(_arcade(4, 7), 3, 1.75, 2),
        2,
    ),
    CampaignLevel(
        "Four walls",
        "Four are enough here. Only energizers save you.",
        Challenge(_arcade(4, 4), 4, 3),
        2,
    ),
    CampaignLevel(
        "Lights out",
        "Their plan is hidden. Guards stand still: find the gap.",
        Challenge(_arcade(5, 2), 4, 3, dark=True),
        2,
    ),
    CampaignLevel("Sudden death", "You have one life.", Challenge(_arcade(5, 7), 4, 2, 1), 2),
    CampaignLevel(
        "1980",
        "The arcade's own board, and its ghosts are one short.",
        Challenge(BoardSpec("classic"), 4, 1.75, 1),
        2,
    ),
    CampaignLevel(
        "Quick feet",
        "These ghosts are two thirds as fast as you.",
        Challenge(BoardSpec("classic-small"), 4, 1.5, 1),
        2,
    ),
    CampaignLevel(
        "The fifth ghost",
        "Five are enough here. Only energizers save you.",
        Challenge(BoardSpec("classic-small"), 5, 1.5, 2),
        2,
    ),
    CampaignLevel(
        "Crowd", "This maze takes six, so five come.", Challenge(_arcade(6, 1), 5, 1.75), 3
    ),
    CampaignLevel(
        "At your heels", "They are almost as fast as you.", Challenge(_arcade(6, 2), 5, 1.25, 1), 2
    ),
    CampaignLevel(
        "Doughnut",
        "Every edge wraps round to the other side.",
        Challenge(BoardSpec("torus"), 5, 1.25, 1),
    ),
    CampaignLevel(
        "Short fuse",
        "An energizer lasts only a moment.",
        Challenge(_arcade(6, 8), 5, 1.75, 1, fright=2),
        2,
    ),
    CampaignLevel(
        "The theorem",
        "Six are enough here. Only energizers save you.",
        Challenge(_arcade(6, 4), 6, 3),
        2,
    ),
)
