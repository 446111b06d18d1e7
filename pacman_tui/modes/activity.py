"""An activity, which is a task on a board with no clock, and the mode that gives it its input."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, ClassVar, Literal

from rich.text import TextType

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.keys import STEERING, Key
from pacman_tui.modes.mode import Mode
from pacman_tui.modes.page import Section
from pacman_tui.modes.scene import Scene

Status = Literal["open", "won", "lost"]

_STEP_SECONDS, _LONGEST_RUN_SECONDS, _FLIGHT_SECONDS = 0.03, 0.5, 0.35
_LINGER_SECONDS = 0.6
"""Enter is ignored for this long after an activity ends, so no quick press skips the result."""
_FOOTER_KEYS = 5


@dataclass
class Motion:
    """The animation of a round already played: Pac-Man's run, then any flight of the ghosts."""

    opening: Scene
    steps: Sequence[Tile]
    caption: TextType = ""
    """Text shown in place of the activity's message. The animation pauses for it to be read."""
    seconds: float = 0.0

    @property
    def finished(self) -> bool:
        flight = _FLIGHT_SECONDS * self.opening.flying
        return self.seconds >= self._run_seconds + flight + 2 * self._reading_seconds

    @property
    def _run_seconds(self) -> float:
        return min(len(self.steps) * _STEP_SECONDS, _LONGEST_RUN_SECONDS)

    @property
    def _reading_seconds(self) -> float:
        return 0.9 if self.caption else 0

    def scene(self) -> Scene:
        scene, state, moved = self.opening, self.opening.state, self.seconds - self._reading_seconds
        assert state is not None
        if self.steps and moved >= 0:
            taken = self.steps[: int(moved / self._run_seconds * len(self.steps)) + 1]
            last, here = (state.pacman, *taken)[-2:]
            heading = scene.board.direction(last, here) or state.heading
            state = replace(state, pacman=here, heading=heading)
            scene = replace(scene, state=state, overlay=replace(scene.overlay, path=taken))
        flown = (moved - self._run_seconds) / _FLIGHT_SECONDS
        return replace(scene, ghost_progress=min(flown, 1)) if flown > 0 else scene


class Activity(ABC):
    """A task on a board that takes keys and clicks, and ignores those that mean nothing to it."""

    motions: Sequence[Motion] = ()
    """The animations still to be shown. Any input skips them."""
    started = False
    """Whether the player has made moves that leaving would throw away."""

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def message(self) -> TextType:
        """Feedback for the player: what has just happened, or what the planned move would do."""

    @abstractmethod
    def footer(self) -> dict[str, str]:
        """The label to show in the footer for each key that makes a move, by the key's name."""

    @abstractmethod
    def steer(self, direction: Direction, fine: bool = False) -> None:
        """Handle an arrow key. ``fine`` asks to move one tile, where the key would move further."""

    @abstractmethod
    def point(self, tile: Tile) -> None:
        """Handle a click on a tile of the board."""

    @abstractmethod
    def confirm(self) -> None:
        """Handle the Enter key, which plays the move that has been set up."""

    @abstractmethod
    def hint(self) -> None:
        """Set up a good move, so that `confirm` plays it."""

    @abstractmethod
    def undo(self) -> None: ...

    def pick(self) -> None:
        """Handle the space bar, which by default does what Enter does."""
        self.confirm()

    def select(self, index: int, relative: bool = False) -> None:
        """Choose a ghost or other item by ``index``, from the present one if ``relative``."""

    def figure(self) -> Section | None:
        """A diagram to show in the side panel, if the activity has one."""
        return None

    def progress(self) -> str:
        """A few words for the top line on how far the activity has got, such as "Round 2"."""
        return ""


class ActivityMode(Mode):
    """A mode that shows one `Activity` at a time."""

    spare_keys: ClassVar[dict[str, str]] = {"t": "hint", "u": "undo", "Esc": "leave"}
    """Labels by key, shown in the footer after the activity's own keys while there is room."""
    closing_keys: ClassVar[dict[str, str]] = {"u": "undo", "Esc": "leave"}
    """Labels by key, shown in the footer after Enter's once the activity is over."""
    activity: Activity | None = None
    _ended_at = 0.0

    @abstractmethod
    def onward(self) -> tuple[str, Callable[[], object]]:
        """Once the activity is over: the footer's word for Enter, and what Enter does."""

    def finished(self) -> None:
        """Called when the activity has just been won or lost. Subclasses may record the result."""

    def own_keys(self) -> list[Key]:
        """The mode's keys, besides those of its activity."""
        return []

    @property
    def status(self) -> Status:
        return self.activity.status if self.activity else "open"

    @property
    def over(self) -> bool:
        return self.status != "open"

    @property
    def at_stake(self) -> bool:
        return self.activity is not None and self.activity.started and not self.over

    def keys(self) -> list[Key]:
        if (activity := self.activity) is None:
            return self.own_keys()

        def feeding(names: str, action: Callable[..., object], meaning: str) -> Key:
            return Key(names, partial(self._feed, action), meaning)

        keys = [
            feeding(STEERING, activity.steer, "Steer"),
            feeding("Shift+arrows", partial(activity.steer, fine=True), "One tile (or Ctrl+wasd)"),
            feeding("Space", activity.pick, "Send or choose a ghost; as Pac-Man, stop"),
            feeding("Tab", partial(activity.select, relative=True), "The next ghost"),
            Key("Enter", self._confirm, "Play the move, or go on"),
            feeding("t", activity.hint, "A hint, which Enter then plays"),
            feeding("u, Backspace", activity.undo, "Undo"),
            *self.own_keys(),
        ]
        offered = activity.footer() | self.spare_keys
        if self.over:
            offered = {"Enter": self.onward()[0]} | self.closing_keys
        labels = dict(islice(offered.items(), _FOOTER_KEYS))
        return [key.labelled(labels.get(key.names.partition(",")[0], "")) for key in keys]

    def scenes(self) -> Sequence[Scene]:
        if (activity := self.activity) is None:
            return []
        return [activity.motions[0].scene() if activity.motions else activity.scene()]

    @property
    def moving(self) -> bool:
        return self.activity is not None and bool(self.activity.motions)

    @property
    def page_version(self) -> object:
        return self.activity and len(self.activity.motions)

    def advance(self, seconds: float) -> None:
        if self.activity is not None and (motions := self.activity.motions):
            motions[0].seconds += seconds
            self.activity.motions = motions[1:] if motions[0].finished else motions

    def click(self, tile: Tile) -> None:
        if self.activity is not None:
            self._feed(self.activity.point, tile)

    def follow(self, target: Any) -> None:
        if self.activity is not None:
            self._feed(self.activity.select, target)

    def _confirm(self) -> None:
        if self.activity is not None and not self.over:
            self._feed(self.activity.confirm)
        elif self.host.now() - self._ended_at >= _LINGER_SECONDS:
            self.onward()[1]()

    def _feed(self, action: Callable[..., object], *arguments: Any) -> None:
        assert self.activity is not None
        was_over, self.activity.motions = self.over, ()
        action(*arguments)
        if self.over and not was_over:
            self._ended_at = self.host.now()
            self.finished()
