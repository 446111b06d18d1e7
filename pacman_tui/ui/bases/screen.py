"""What every screen shares: the common keys, pausing, frames, notices and background work."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.timer import Timer

from pacman_tui.errors import InputError
from pacman_tui.ui.background import Job
from pacman_tui.ui.worker import Report

if TYPE_CHECKING:
    from pacman_tui.ui.app import PacmanApp

_FRAME_RATE = 30
_LONGEST_FRAME = 0.1
"""After a stall the game catches up by at most this many seconds."""

_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "space": "Space", "tab": "Tab"}


class BaseScreen(Screen[Any]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "pause", "Pause, or go on"),
        Binding("question_mark", "keys", "These keys", key_display="?"),
        Binding("escape", "back", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]
    HELP: ClassVar[str | None] = None
    """A few words shown under the keys."""
    PAUSABLE: ClassVar[bool] = True
    MIN_SIZE: ClassVar[tuple[int, int]] = (40, 12)

    paused = False
    _shown_before = False
    _frames: Timer | None = None
    _last_frame = 0.0
    _jobs: tuple[Job, ...] = ()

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

    def notice(self, text: str) -> None:
        self.app.notice(text)

    def ask(self, prompt: str, callback: Callable[[str], object]) -> None:
        from pacman_tui.ui.bases.dialogs import Question

        def answered(answer: str | None) -> None:
            if answer is not None:
                callback(answer)

        self.app.push_screen(Question(prompt), answered)

    def work(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        on_result: Callable[[Any], object],
        on_done: Callable[[], object] | None = None,
        on_error: Callable[[InputError], object] | None = None,
    ) -> Job:
        """Run a top-level function or generator in another process, and be called back here."""

        def receive(report: Report) -> None:
            kind, value = report
            if job.cancelled:
                return
            if kind == "result":
                on_result(value)
                return
            self._jobs = tuple(other for other in self._jobs if other is not job)
            if kind == "crashed":
                raise RuntimeError(f"background work failed: {value}")
            if kind == "refused":
                (on_error or self._show_error)(value)
            elif on_done is not None:
                on_done()

        job = self.app.pool.start(function, arguments, lambda r: self.call_later(receive, r))
        self._jobs = (*(other for other in self._jobs if not other.cancelled), job)
        return job

    def _show_error(self, error: InputError) -> None:
        self.notice(str(error))

    def on_resize(self) -> None:
        size, (width, height) = self.app.size, self.MIN_SIZE
        if self.is_active and (size.width < width or size.height < height):
            from pacman_tui.ui.bases.dialogs import TooSmall

            self.app.push_screen(TooSmall(Size(width, height)))

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self._shown_before  # a new screen has only just been styled
        self._shown_before = True
        BaseScreen.on_resize(self)

    def on_screen_suspend(self) -> None:
        if self in self.app.screen_stack:
            self.interrupt()

    def on_unmount(self) -> None:
        for job in self._jobs:
            job.cancel()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.PAUSABLE or action != "pause"

    def action_pause(self) -> None:
        self.set_paused(not self.paused)

    def action_back(self) -> None:
        self.app.leave(self)

    def action_keys(self) -> None:
        from pacman_tui.ui.bases.dialogs import KeysDialog

        if self.is_active:
            dialog = KeysDialog(self._key_list(), self.HELP or "")
            self.app.push_screen(dialog)

    def _key_list(self) -> list[tuple[str, str]]:
        """The keys that work now, by meaning: the screen's own first, the common ones last."""
        working = {active.binding.action for active in self.active_bindings.values()}
        meanings: dict[str, dict[str, None]] = {}
        taken: set[str] = set()
        classes = [kind for kind in type(self).__mro__ if issubclass(kind, BaseScreen)]
        for kind in classes:
            declared = cast("list[BindingType]", vars(kind).get("BINDINGS", []))
            for binding in Binding.make_bindings(declared):
                if binding.description and binding.action in working and binding.key not in taken:
                    plain = _KEY_NAMES.get(binding.key, binding.key)
                    if "_" in plain:
                        plain = self.app.get_key_display(binding)
                    meanings.setdefault(binding.description, {})[binding.key_display or plain] = (
                        None
                    )
                taken.add(binding.key)
        return [(" ".join(keys), meaning) for meaning, keys in meanings.items()]
