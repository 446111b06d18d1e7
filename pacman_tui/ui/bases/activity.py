"""The screen of an activity: the keys that feed it, and the frames of its motion."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from rich.text import TextType

from pacman_tui.modes.turns.activity import Activity
from pacman_tui.ui import keys
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import Key, offered
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.layout import GameLayout

ACTIVITY_KEYS = (
    keys.STEER.labelled(offered("steer")),
    Key("Shift+arrows", "steer({}, True)", "One tile (also Ctrl+wasd)"),
    Key("Space", "pick", "Send or choose a ghost; as Pac-Man, stop", offered("pick")),
    Key("Tab", "cycle({})", "The next ghost", offered("cycle")),
    Key("1-9", "select({})", "Choose a ghost"),
    Key("Enter", "confirm", "Play the move, or go on", offered("confirm")),
    Key("t", "hint", "A hint, which Enter then plays", offered("hint")),
    Key("u, Backspace", "undo", "Undo", offered("undo")),
)


class ActivityScreen(BaseScreen):
    """Shows an `Activity`, and feeds it input, which cuts any motion short."""

    PAUSABLE = False
    LINGER: ClassVar[float] = 0.6
    """Seconds after the end in which Enter does nothing, so that a run of presses stops there."""

    stage: GameLayout
    activity: Activity | None = None
    _ended = 0.0

    @property
    def over(self) -> bool:
        return self.activity is not None and self.activity.status != "open"

    def describe(self) -> None:
        """Fill the header, the panel and the status line."""
        raise NotImplementedError

    def go_on(self) -> None:
        """Enter, once the activity is over."""
        raise NotImplementedError

    def onward(self) -> str:
        """The footer's word for `go_on`."""
        raise NotImplementedError

    def offered(self) -> dict[str, str]:
        """What the footer calls the activity's actions now."""
        if self.activity is None:
            return {}
        if self.over:
            return {"confirm": self.onward(), "undo": "undo"}
        offers = self.activity.keys()
        return {(action or "steer").partition("(")[0]: label for _, label, action in offers}

    def take_up(self, activity: Activity | None) -> None:
        self.activity = activity
        self.show()

    def show(self) -> None:
        if (activity := self.activity) is not None:
            motion = activity.motion
            self.stage.board.show(motion.scene() if motion else activity.scene())
        self.stage.hints.show(self.footer())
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
        beat = motion.beat
        motion.seconds += seconds
        if motion.finished:
            self.activity.motion = None
        if motion.finished or motion.beat != beat:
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
        if not self.over:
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
