"""What the turn-by-turn modes share: the keys that feed an activity, and the time that moves it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.text import TextType

from pacman_tui.maze.board import Tile
from pacman_tui.modes.keys import STEERING, Key
from pacman_tui.modes.mode import Mode
from pacman_tui.modes.page import Window
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns.activity import Activity


class ActivityMode(Mode):
    """Shows one `Activity` at a time, and gives it the player's input, which ends any motion."""

    linger: ClassVar[float] = 0.6
    """Seconds after the end in which Enter does nothing, so that a run of presses stops there."""
    activity: Activity | None = None
    _ended_at = 0.0

    @abstractmethod
    def onward(self) -> tuple[str, Callable[[], object]]:
        """Once the activity is over: the footer's word for Enter, and what Enter does."""

    def finished(self) -> None:
        """The activity has just been won or lost."""

    @property
    def over(self) -> bool:
        return self.activity is not None and self.activity.status != "open"

    def keys(self) -> list[Key]:
        if (activity := self.activity) is None:
            return []
        offered = activity.keys()
        labels = {name: label for name, label, _ in offered}
        if self.over:
            labels = {"Enter": self.onward()[0], "u": "undo"}

        def key(names: str, action: Callable[..., object], meaning: str) -> Key:
            label = labels.get(names.partition(",")[0], "")
            return Key(names, partial(self._feed, action), meaning, label)

        return [
            key(STEERING, activity.steer, "Steer"),
            key("Shift+arrows", partial(activity.steer, fine=True), "One tile (also Ctrl+wasd)"),
            key("Space", activity.pick, "Send or choose a ghost; as Pac-Man, stop"),
            key("Tab", partial(activity.select, relative=True), "The next ghost"),
            key("1-9", activity.select, "Choose a ghost"),
            Key("Enter", self._confirm, "Play the move, or go on", labels.get("Enter", "")),
            key("t", activity.hint, "A hint, which Enter then plays"),
            key("u, Backspace", activity.undo, "Undo"),
        ]

    def scenes(self) -> Sequence[Scene]:
        if (activity := self.activity) is None:
            return []
        return [(activity.motion or activity).scene()]

    def status_line(
        self, window: Window, status: TextType, aside: TextType
    ) -> tuple[TextType, TextType]:
        """A window too narrow for the panel has the activity's message here instead."""
        if self.activity is not None and not window.has_panel:
            return self.activity.message(), ""
        return status, aside

    @property
    def moving(self) -> bool:
        return self.activity is not None and self.activity.motion is not None

    @property
    def page_version(self) -> object:
        return self.activity and self.activity.motion and self.activity.motion.beat

    def advance(self, seconds: float) -> None:
        if self.activity is not None and (motion := self.activity.motion) is not None:
            motion.seconds += seconds
            if motion.finished:
                self.activity.motion = None

    def click(self, tile: Tile) -> None:
        if self.activity is not None:
            self._feed(self.activity.point, tile)

    def follow(self, target: Any) -> None:
        if self.activity is not None:
            self._feed(self.activity.select, target)

    def _confirm(self) -> None:
        if self.activity is not None and not self.over:
            self._feed(self.activity.confirm)
        elif self.host.now() - self._ended_at >= self.linger:
            self.onward()[1]()

    def _feed(self, action: Callable[..., object], *arguments: Any) -> None:
        assert self.activity is not None
        was_over, self.activity.motion = self.over, None
        action(*arguments)
        if self.over and not was_over:
            self._ended_at = self.host.now()
            self.finished()
