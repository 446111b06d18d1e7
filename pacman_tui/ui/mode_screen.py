"""The screen that hosts any mode (way to play): it passes on keys and time, and draws it."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.timer import Timer

from pacman_tui.modes.mode import Mode, make_mode
from pacman_tui.modes.page import Window
from pacman_tui.ui.internals import ThriftyScreen
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.stage import Stage

if TYPE_CHECKING:
    from pacman_tui.errors import InputError
    from pacman_tui.maze.board import Board
    from pacman_tui.modes.options import Options
    from pacman_tui.modes.preparation import RecentBoards
    from pacman_tui.storage.store import Storage
    from pacman_tui.ui.app import PacmanApp
    from pacman_tui.ui.title import TitleStage
    from pacman_tui.worker import Job, WorkerReport

_FRAME_RATE = 30
_LONGEST_FRAME = 0.1
"""After a stall the game catches up by at most this many seconds."""
_HANDOVER = 0.0001
"""Seconds in which Textual's writing thread can send the board, before the page is laid out."""


def _stage_for(mode: Mode) -> Stage | TitleStage:
    if mode.layout != "title":
        return Stage(wide=mode.layout == "wide")
    from pacman_tui.ui.title import TitleStage

    return TitleStage()


class ModeScreen(ThriftyScreen, inherit_bindings=False):
    if TYPE_CHECKING:

        @property
        def app(self) -> PacmanApp: ...  # type: ignore[override]

    def __init__(self, options: Options, *, visiting: bool = False) -> None:
        super().__init__()
        self.host = ScreenHost(self, visiting)
        self.mode = make_mode(options, self.host)
        self.stage = _stage_for(self.mode)
        self._frames: Timer | None = None
        self._last_frame = 0.0
        self._page_version: object = None
        self._shown_before = self._closed_mode = False

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.act(self.mode.start)

    def on_unmount(self) -> None:
        self.close_mode()

    def close_mode(self) -> None:
        """End the mode's jobs, and let it store its game before the next mode reads the files."""
        if not self._closed_mode:
            self._closed_mode = True
            self.host.cancel_jobs()
            self.app.play(None)
            self.mode.close()

    def act(self, action: Callable[..., object], *arguments: Any) -> None:
        """Call into the mode, and show what has come of it."""
        if self._closed_mode:
            return
        action(*arguments)
        if self._shown_before and not self.is_active:
            self.mode.interrupt()
        self.draw()

    def draw(self) -> None:
        if self._closed_mode:
            return
        mode = self.mode
        self._page_version = mode.page_version
        self._show_scenes()
        time.sleep(_HANDOVER)
        self.stage.show_page(mode.page(self.host.window), mode.all_keys())
        self._pace_frames()

    def tick(self) -> None:
        """Run a frame. Most frames move only the figures, and leave the words alone."""
        if self._frames is None or self._closed_mode:
            return
        self._catch_up()
        if self.mode.page_version == self._page_version and self.mode.moving:
            self._show_scenes()
        else:
            self.draw()

    def _show_scenes(self) -> None:
        self.stage.show_scenes(self.mode.scenes())
        self.app.play(self.mode.take_cue())

    def _catch_up(self) -> None:
        """Advance the mode by the time since the last frame, read from the clock as timers skip."""
        now = self.app.clock()
        seconds, self._last_frame = now - self._last_frame, now
        self.mode.advance(min(seconds, _LONGEST_FRAME))

    def _pace_frames(self) -> None:
        """Run the frame timer if something moves, and otherwise not."""
        if self.mode.moving and self._frames is None:
            self._last_frame = self.app.clock()
            self._frames = self.set_interval(1 / _FRAME_RATE, self.tick)
        elif not self.mode.moving and self._frames is not None:
            self._frames.stop()
            self._frames = None

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.action_press(event.key)

    def action_press(self, key: str) -> None:
        if self._frames is not None and self.mode.real_time and not self._closed_mode:
            self._catch_up()
        self.act(self.mode.handle, key)

    def action_follow(self, target: int | str) -> None:
        self.act(self.mode.follow, target)

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.act(self.mode.click, event.tile)

    def on_board_view_dragged(self, event: BoardView.Dragged) -> None:
        self.act(self.mode.drag, event.place, event.pressed)

    def on_interrupted(self) -> None:
        self.act(self.mode.interrupt)

    def on_screen_suspend(self) -> None:
        self.act(self.mode.interrupt)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self._shown_before  # a new screen has only just been styled
        self._shown_before = True
        self.on_resize()

    def on_resize(self) -> None:
        window, least = self.host.window, self.mode.smallest
        if self.is_active and (window.width < least.width or window.height < least.height):
            from pacman_tui.ui.dialogs import TooSmall

            self.app.push_screen(TooSmall(Size(*least)))
        self.draw()


class ScreenHost:
    """The `Host` of a mode on a screen. Its methods are described there."""

    def __init__(self, screen: ModeScreen, visiting: bool) -> None:
        self._screen, self._app, self.visiting = screen, screen.app, visiting
        self._jobs: set[Job] = set()

    @property
    def storage(self) -> Storage:
        return self._app.storage

    @property
    def boards(self) -> RecentBoards:
        return self._app.boards

    @property
    def window(self) -> Window:
        return Window(*self._app.size)

    def now(self) -> float:
        return self._app.clock()

    def fits(self, board: Board) -> bool:
        from pacman_tui.ui.draw.scale import fits

        return fits(board, *self.window.board_room)

    def run(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        deliver: Callable[[WorkerReport], object],
    ) -> Callable[[], None]:
        def post(report: WorkerReport) -> None:
            waiting.append(report)
            screen.call_later(lambda: screen.act(receive) if waiting else None)

        def receive() -> None:
            """Deliver every report that is waiting, so that the screen is drawn once for all."""
            while waiting and not job.cancelled:
                if waiting[0][0] != "result":
                    self._jobs.discard(job)
                deliver(waiting.pop(0))

        def cancel() -> None:
            self._jobs.discard(job)
            job.cancel()

        screen = self._screen
        waiting: list[WorkerReport] = []
        job = self._app.pool.start(function, arguments, post)
        self._jobs.add(job)
        return cancel

    def cancel_jobs(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def later(self, action: Callable[[], object]) -> None:
        """Run ``action`` after the next frame, via the app's queue so that it works at start-up."""
        self._app.call_later(self._screen.call_after_refresh, self._screen.act, action)

    def notice(self, text: str) -> None:
        self._app.notice(text)

    def ask(self, question: str, answered: Callable[[str], object]) -> None:
        from pacman_tui.ui.dialogs import Question

        def receive(answer: str | None) -> None:
            if answer is not None:
                self._screen.act(answered, answer)

        if self._screen.is_active:
            self._app.push_screen(Question(question), receive)

    def confirm(self, question: str, agreed: Callable[[], object]) -> None:
        from pacman_tui.ui.dialogs import YesOrNo

        def receive(yes: bool | None) -> None:
            if yes:
                self._screen.act(agreed)

        if self._screen.is_active:
            self._app.push_screen(YesOrNo(question), receive)

    def show_keys(self) -> None:
        from pacman_tui.ui.dialogs import KeysDialog

        mode = self._screen.mode
        if self._screen.is_active:
            rows = [(key.names, key.help) for key in mode.all_keys()]
            self._app.push_screen(KeysDialog(rows, mode.help))

    def switch_sound(self) -> None:
        self._app.switch_sound()

    def copy(self, text: str) -> None:
        self._app.copy_to_clipboard(text)

    def say_on_exit(self, text: str) -> None:
        self._app.farewell = text

    def open(self, options: Options) -> None:
        if self._screen.is_active:
            self._app.open(options)

    def visit(self, options: Options) -> None:
        if self._screen.is_active:
            self._app.visit(options)

    def leave(self) -> None:
        self._app.leave(self._screen)

    def refuse(self, error: InputError) -> None:
        self._app.refuse(error)

    def quit(self) -> None:
        self._app.exit()
