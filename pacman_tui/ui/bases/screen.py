"""What every screen shares: its table of keys, pausing, frames and notices."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.screen import Screen
from textual.timer import Timer

from pacman_tui.ui.keys import EVERYWHERE, Key
from pacman_tui.ui.widgets.hints import KeyHint

if TYPE_CHECKING:
    from pacman_tui.ui.app import PacmanApp

_FRAME_RATE = 30
_LONGEST_FRAME = 0.1
"""After a stall the game catches up by at most this many seconds."""


class BaseScreen(Screen[Any]):
    KEYS: ClassVar[tuple[Key, ...]] = ()
    """In the order of the footer, which drops the last ones first in a narrow window."""
    HELP: ClassVar[str | None] = None
    """A few words shown under the keys."""
    PAUSABLE: ClassVar[bool] = True
    MIN_SIZE: ClassVar[tuple[int, int]] = (40, 12)

    paused = False
    _shown_before = False
    _frames: Timer | None = None
    _last_frame = 0.0

    def __init_subclass__(cls) -> None:
        if "KEYS" in vars(cls):
            cls.KEYS += EVERYWHERE
            cls.BINDINGS = [Binding(*pair) for key in cls.KEYS for pair in key.actions.items()]
        super().__init_subclass__()

    def __init__(self) -> None:
        super().__init__()
        self.cleanups: list[Callable[[], None]] = []
        """Called when the screen is left."""

    if TYPE_CHECKING:

        @property
        def app(self) -> PacmanApp: ...  # type: ignore[override]

    def moving(self) -> bool:
        """Whether anything on the screen needs frames."""
        return False

    def frame(self, seconds: float) -> None:
        """Move everything on by this much time."""

    def paused_changed(self) -> None:
        """`paused` has changed."""

    def wake(self) -> None:
        """Run the frame timer if something moves, and otherwise not."""
        wanted = not self.paused and self.is_running and self.moving()
        if wanted and self._frames is None:
            self._last_frame = self.app.clock()
            self._frames = self.set_interval(1 / _FRAME_RATE, self.tick)
        elif not wanted and self._frames is not None:
            self._frames.stop()
            self._frames = None

    def tick(self) -> None:
        """Run a frame now. Timers drop ticks, so its length is read from the clock."""
        if self._frames is not None:
            now = self.app.clock()
            seconds, self._last_frame = now - self._last_frame, now
            self.frame(min(seconds, _LONGEST_FRAME))
        self.wake()

    def set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            self.wake()
            self.paused_changed()

    def interrupt(self) -> None:
        """The player cannot see the screen, or cannot reach it with keys."""
        if self.PAUSABLE and self.moving():
            self.set_paused(True)

    def on_interrupted(self) -> None:
        self.interrupt()

    def notice(self, text: str) -> None:
        self.app.notice(text)

    def ask(self, prompt: str, callback: Callable[[str], object]) -> None:
        from pacman_tui.ui.dialogs import Question

        def answered(answer: str | None) -> None:
            if answer is not None:
                callback(answer)

        self.app.push_screen(Question(prompt), answered)

    def on_resize(self) -> None:
        size, (width, height) = self.app.size, self.MIN_SIZE
        if self.is_active and (size.width < width or size.height < height):
            from pacman_tui.ui.dialogs import TooSmall

            self.app.push_screen(TooSmall(Size(width, height)))

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self._shown_before  # a new screen has only just been styled
        self._shown_before = True
        BaseScreen.on_resize(self)

    def on_screen_suspend(self) -> None:
        if self in self.app.screen_stack:
            self.interrupt()

    def on_unmount(self) -> None:
        for cleanup in self.cleanups:
            cleanup()

    def footer(self) -> list[KeyHint]:
        return [
            KeyHint(key.names.partition(",")[0], label, key.clicked)
            for key in self.KEYS
            if key.when(self) and (label := key.label(self) if callable(key.label) else key.label)
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return all(key.when(self) for key in self.KEYS if key.action.partition("(")[0] == action)

    def action_keys(self) -> None:
        if self.is_active:
            from pacman_tui.ui.dialogs import KeysDialog

            rows = [(key.names, key.help) for key in self.KEYS if key.when(self)]
            self.app.push_screen(KeysDialog(rows, self.HELP or ""))

    def action_pause(self) -> None:
        self.set_paused(not self.paused)

    def action_back(self) -> None:
        self.app.leave(self)
