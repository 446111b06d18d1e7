"""Something that a person does on a board, at their own pace: what a screen feeds and shows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from rich.text import TextType

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.scene import Scene

Status = Literal["open", "won", "lost"]

OfferedKey = tuple[str, str, str | None]
"""A key as it is shown, what it does, and the screen's action for it."""

UNDO: OfferedKey = ("u", "undo", "undo")
HINT: OfferedKey = ("t", "hint", "hint")

_STRIDE = 0.03
_LONGEST_RUN = 0.5
_FLIGHT = 0.35
_LOOK, _BEAT = 1.0, 2.4
"""In a demonstration, the seconds before each round moves, and that it lasts in all."""


@dataclass
class Transition:
    """A round being acted out after it has been decided: Pac-Man's run, then the flight."""

    opening: Scene
    steps: Sequence[Tile]
    seconds: float = 0.0
    beat: ClassVar[int] = 0

    @property
    def finished(self) -> bool:
        return self.seconds >= self._run_time + _FLIGHT * self.opening.flying

    @property
    def _run_time(self) -> float:
        return min(len(self.steps) * _STRIDE, _LONGEST_RUN)

    def scene(self) -> Scene:
        scene, state = self.opening, self.opening.state
        assert state is not None
        if self.steps:
            taken = min(int(self.seconds / self._run_time * len(self.steps)) + 1, len(self.steps))
            last, here = (state.pacman, *self.steps[:taken])[-2:]
            heading = scene.board.direction(last, here) or state.heading
            scene = replace(
                scene,
                state=replace(state, pacman=here, heading=heading),
                overlay=replace(scene.overlay, path=self.steps[:taken]),
            )
        flown = (self.seconds - self._run_time) / _FLIGHT
        return replace(scene, ghost_progress=min(flown, 1)) if flown > 0 else scene


@dataclass
class Demonstration:
    """Rounds acted out one after another, with time to read about each."""

    rounds: Sequence[Transition]
    seconds: float = 0.0

    @property
    def beat(self) -> int:
        """The round on show."""
        return min(int(self.seconds / _BEAT), len(self.rounds) - 1)

    @property
    def finished(self) -> bool:
        return self.seconds >= len(self.rounds) * _BEAT + _LOOK

    def scene(self) -> Scene:
        round_, moved = self.rounds[self.beat], self.seconds - self.beat * _BEAT - _LOOK
        return replace(round_, seconds=moved).scene() if moved > 0 else round_.opening


class Activity(ABC):
    """A task on a board that takes keys and clicks, and ignores those that mean nothing to it."""

    motion: Transition | Demonstration | None = None

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def message(self) -> TextType:
        """What has just happened, or what would."""

    @abstractmethod
    def keys(self) -> list[OfferedKey]:
        """The keys to offer while it is open."""

    @abstractmethod
    def steer(self, direction: Direction, fine: bool = False) -> None: ...

    @abstractmethod
    def point(self, tile: Tile) -> None:
        """A click on the board."""

    @abstractmethod
    def confirm(self) -> None:
        """Enter."""

    @abstractmethod
    def hint(self) -> None:
        """Set up a good move, so that `confirm` plays it."""

    @abstractmethod
    def undo(self) -> None: ...

    def pick(self) -> None:
        """The space bar."""
        self.confirm()

    def select(self, index: int, relative: bool = False) -> None:
        """Choose a ghost, or whatever else there are several of."""

    def diagram(self) -> TextType:
        """A few lines for the panel."""
        return ""

    def legend(self) -> tuple[str, ...]:
        return ()

    def progress(self) -> str:
        """A few words for the header."""
        return ""
