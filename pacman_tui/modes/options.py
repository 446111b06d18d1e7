"""What the user asked for: one class a mode, whose fields are its command's flags.

None leaves a choice to `defaults.resolve`.
"""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pacman_tui.game.settings import Goal, Rules, format_speed
from pacman_tui.maze.source import BoardSpec

if TYPE_CHECKING:
    import datetime

    from pacman_tui.matches.recording import Recording
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.tactics.puzzle import PuzzleKind

Side = Literal["pacman", "ghosts", "both"]
Rungs = Literal["dash", "duel", "realtime"]


@dataclass(frozen=True, repr=False, eq=False)
class Options:
    mode: ClassVar[str]
    """The mode's name, which is also its command's."""

    def __repr__(self) -> str:
        """Hand-written, as are `__eq__` and `__hash__`: generating them would slow the start."""
        return f"{type(self).__name__}({self.given()})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """An instance made from those of ``values`` that are fields of this class."""
        return cls(**{f.name: values[f.name] for f in fields(cls) if f.name in values})

    def given(self) -> dict[str, Any]:
        """The options that are not left to their defaults."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def command(self) -> str:
        """The shortest command that starts this game, or nothing if none does."""
        words = ["pacman-tui", self.mode]
        for name, value in self.given().items():
            if name == "spec":
                if not value.repeatable:
                    return ""
                words += value.arguments()
            elif name == "file":
                words.append(f"./{value}" if value.startswith("-") else value)
            elif value is True:
                words.append(f"--{name}")
            else:
                words += [f"--{name}", format_speed(value) if name == "speed" else str(value)]
        if os.name == "nt":
            return " ".join(f'"{word}"' if " " in word else word for word in words)
        return shlex.join(words)


@dataclass(frozen=True, repr=False, eq=False)
class BoardOptions(Options):
    """The options of a mode that is played on a board of the user's choosing."""

    spec: BoardSpec = field(default_factory=BoardSpec)


@dataclass(frozen=True, repr=False, eq=False)
class PlayOptions(BoardOptions):
    mode = "play"
    ghosts: int | None = None
    speed: float | None = None
    hunter: str | None = None
    goal: Goal | None = None
    record: str | None = None

    def given(self) -> dict[str, Any]:
        """The options that were set, without ``record``, which does not affect the game."""
        return {name: value for name, value in super().given().items() if name != "record"}


@dataclass(frozen=True, repr=False, eq=False)
class WatchOptions(BoardOptions):
    mode = "watch"
    ghosts: int | None = None
    speed: float | None = None
    hunter: str | None = None
    pacman: str | None = None
    rules: Rules | None = None
    goal: Goal | None = None
    decomposition: str | None = None
    compare: bool | None = None


@dataclass(frozen=True, repr=False, eq=False)
class DuelOptions(BoardOptions):
    mode = "duel"
    ghosts: int | None = None
    side: Side | None = None


@dataclass(frozen=True, repr=False, eq=False)
class LadderOptions(BoardOptions):
    mode = "ladder"
    rungs: Rungs | None = None
    start: int | None = None

    @property
    def on_one_board(self) -> bool:
        """Whether all the ladder's games use one board: true if a board or --rungs is given."""
        return self.spec != BoardSpec() or self.rungs is not None


@dataclass(frozen=True, repr=False, eq=False)
class PuzzleOptions(BoardOptions):
    mode = "puzzle"
    kind: "PuzzleKind | None" = None
    level: int | None = None
    number: int | None = None


@dataclass(frozen=True, repr=False, eq=False)
class LearnOptions(Options):
    mode = "learn"
    step: int | None = None


@dataclass(frozen=True, repr=False, eq=False)
class CampaignOptions(Options):
    mode = "campaign"
    level: int | None = None
    """The level to play. With None, the map of the campaign's levels opens."""
    at: int | None = None
    """The level that the player has just left, which is selected when the map opens."""


@dataclass(frozen=True, repr=False, eq=False)
class DailyOptions(Options):
    mode = "daily"
    date: "datetime.date | None" = None


@dataclass(frozen=True, repr=False, eq=False)
class EditOptions(Options):
    mode = "edit"
    spec: BoardSpec = field(default_factory=BoardSpec)
    file: str | None = None


@dataclass(frozen=True, repr=False, eq=False)
class ReplayOptions(Options):
    mode = "replay"
    file: str | None = None


@dataclass(frozen=True, repr=False, eq=False)
class ReviewOptions(Options):
    """A look back on the last capture of a game that has just been played."""

    mode = "review"
    recording: "Recording"
    facts: "BoardFacts | None" = None
    net: bool = False
    """Replay how the ghosts closed in, instead of searching for the player's mistake."""


@dataclass(frozen=True, repr=False, eq=False)
class TitleOptions(Options):
    mode = "title"
    left: BoardOptions | None = None
    """The game that has just been left, whose choices are offered again."""
    came_from: str | None = None
    """The name of the mode that has just been left. The menu's cursor starts on its row."""
