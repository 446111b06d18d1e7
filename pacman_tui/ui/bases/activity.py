"""The screen of an activity: the keys that feed it, and the frames of its motion."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from rich.text import TextType
from textual.binding import Binding, BindingType

from pacman_tui.modes.turns.activity import UNDO, Activity, Key
from pacman_tui.ui import keys
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.hints import Hint
from pacman_tui.ui.widgets.layout import GameLayout

_CLOSING: list[Key] = [("?", "keys", "keys"), ("q", "quit", "app.quit")]
_ARROWS = ("up", "left", "down", "right")


class ActivityScreen(BaseScreen):
    """Input never waits for a motion: it cuts the motion short."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.STEERING_BINDINGS,
        *(
            Binding(f"shift+{key}", f"steer('{key}', True)", "One tile", key_display="Shift+arrows")
            for key in _ARROWS
        ),
        Binding("enter", "confirm", "Play the move, or go on"),
        Binding("space", "pick", "Send or choose a ghost; as Pac-Man, stop", key_display="Space"),
        Binding("tab", "cycle(1)", "Choose a ghost", key_display="Tab, 1-9"),
        Binding("shift+tab", "cycle(-1)"),
        *(Binding(str(ghost + 1), f"select({ghost})") for ghost in range(9)),
        Binding("t", "hint", "A hint, which Enter then plays"),
        Binding("u", "undo", "Undo"),
        Binding("backspace", "undo"),
    ]
    PAUSABLE = False
    LINGER: ClassVar[float] = 0.6
    """Seconds after the end in which Enter does nothing, so that a run of presses stops there."""

    stage: GameLayout
    activity: Activity | None = None
    _ended = 0.0

    def describe(self) -> None:
        """Fill the header, the panel and the status line."""
        raise NotImplementedError

    def go_on(self) -> None:
        """Enter, once the activity is over."""
        raise NotImplementedError

    def own_keys(self) -> list[Key]:
        """The keys to offer besides the activity's. When it is over they come first."""
        return []

    def take_up(self, activity: Activity | None) -> None:
        self.activity = activity
        self.show()

    def show(self) -> None:
        activity, offered = self.activity, self.own_keys()
        if activity is not None:
            motion = activity.motion
            self.stage.board.show(motion.scene() if motion else activity.scene())
            if activity.status == "open":
                offered = activity.keys() + offered
            else:  # a narrow window drops the last keys, and after a loss undo is the one wanted
                offered.insert(1 if activity.status == "lost" else len(offered), UNDO)
        self.stage.hints.show(Hint(*key) for key in (*offered, *_CLOSING))
        self.describe()
        self.wake()

    def show_status(self, left: TextType, right: TextType = "") -> None:
        """A window too narrow for the panel has the activity's message here instead."""
        width, height = self.app.size
        if self.activity is not None and GameLayout.board_room(width, height)[0] == width:
            left, right = self.activity.message(), ""
        self.stage.status.show(left, right)

    def on_resize(self) -> None:
        self.show()

    def moving(self) -> bool:
        return self.activity is not None and self.activity.motion is not None

    def frame(self, seconds: float) -> None:
        if self.activity is None or (motion := self.activity.motion) is None:
            return
        motion.seconds += seconds
        if motion.finished:
            self.activity.motion = None
            self.show()
        else:
            self.stage.board.show(motion.scene())

    def feed(self, give: Callable[[Activity], None]) -> None:
        if (activity := self.activity) is None:
            return
        was_open, activity.motion = activity.status == "open", None
        give(activity)
        if was_open and activity.status != "open":
            self._ended = self.app.clock()
        self.show()

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.feed(lambda activity: activity.point(event.tile))

    def action_steer(self, key: str, fine: bool = False) -> None:
        self.feed(lambda activity: activity.steer(keys.STEERING[key], fine))

    def action_confirm(self) -> None:
        if self.activity is None or self.activity.status == "open":
            self.feed(lambda activity: activity.confirm())
        elif self.app.clock() - self._ended >= self.LINGER:
            self.go_on()

    def action_pick(self) -> None:
        self.feed(lambda activity: activity.pick())

    def action_cycle(self, step: int) -> None:
        self.feed(lambda activity: activity.select(step, relative=True))

    def action_select(self, index: int) -> None:
        self.feed(lambda activity: activity.select(index))

    def action_hint(self) -> None:
        self.feed(lambda activity: activity.hint())

    def action_undo(self) -> None:
        self.feed(lambda activity: activity.undo())
