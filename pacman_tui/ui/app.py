"""The app: it opens the screen that some options ask for, and holds what screens share.

A mode is one way to play, such as `watch` or `duel`. The title screen is a mode too.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.modes.options import BoardOptions, Options, TitleOptions
from pacman_tui.modes.preparation import RecentBoards
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.keyboard import Keyboard
from pacman_tui.ui.mode_screen import ModeScreen
from pacman_tui.ui.theme import ThemedApp
from pacman_tui.worker import WorkerPool

if TYPE_CHECKING:
    from rich.console import RenderableType

    from pacman_tui.sound import Cue, Speaker
    from pacman_tui.storage.store import Storage


class Interrupted(Message, bubble=False):
    """The player cannot see the screen, or cannot reach it with keys."""


class PacmanApp(ThemedApp):
    TITLE = "pacman-tui"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        options: Options,
        *,
        profile: TerminalProfile | None = None,
        clock: Callable[[], float] = time.monotonic,
        workers: WorkerPool | None = None,
    ) -> None:
        super().__init__(profile)
        self.options = options
        self.clock = clock
        self.pool = workers or WorkerPool()
        self.refusal: InputError | None = None
        """The bad input that ended the app, if any did."""
        self.farewell = ""
        """A line to print once the terminal is given back."""
        self.last_notices: list[str] = []
        self.crashed = False
        """Whether the app crashed. Textual's return code misses some crashes, or is overwritten."""
        self.boards = RecentBoards()
        self._title_seen = False
        self._choices: BoardOptions | None = None
        """The game options that the title screen offers when the player comes back to it."""
        self._keyboard = Keyboard()
        self._has_sounded = False

    @cached_property
    def storage(self) -> Storage:
        from pacman_tui.storage.store import Storage

        return Storage(self.notice)

    @cached_property
    def _speaker(self) -> Speaker:
        from pacman_tui.sound import Speaker

        return Speaker()

    def play(self, cue: Cue | None) -> None:
        """Play a frame's sounds. The sound code is not loaded until there is something to hear."""
        self._has_sounded |= cue is not None and any(cue)
        if self._has_sounded:
            self._speaker.cue(None if self.preferences.sound is False else cue)

    def switch_sound(self) -> None:
        if self._speaker.works:
            self.prefer(sound=self.preferences.sound is False)
            self.notice("The sound is on." if self.preferences.sound else "The sound is off.")
        else:
            self.notice("Sound needs an audio device, and the game's `sound` extra.")

    def notice(self, text: str) -> None:
        """Show a line of plain text for a few seconds. If the app is ending, print it on exit."""
        if self.return_code is None:
            self.notify(printable(text), markup=False)
        else:
            self.last_notices.append(printable(text))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if (key := self._keyboard.rename(event.key)) is None:
                return
            event.key = key
        await super().on_event(event)

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.interrupt(), immediate=True)
        self.open(self.options)

    def on_unmount(self) -> None:
        self.pool.close()
        if self._has_sounded:
            self._speaker.close()

    def open(self, options: Options) -> None:
        """Show a mode in place of the present one."""
        screen = ModeScreen(options)
        for old in reversed(self._mode_screens):
            self._choices = old.mode.choices_to_offer or self._choices
            old.close_mode()
        self.options = options
        self._title_seen |= options.mode == "title"
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def visit(self, options: Options) -> None:
        """Show a mode over the present one, to which leaving it comes back."""
        self.push_screen(ModeScreen(options, visiting=True))

    @property
    def _mode_screens(self) -> list[ModeScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, ModeScreen)]

    def leave(self, screen: ModeScreen) -> None:
        """Go back from a mode: to the one that waits for it, or else to the title."""
        if screen.is_active and screen.host.visiting:
            screen.dismiss()
        elif screen.is_active:
            choices = screen.mode.choices_to_offer or self._choices
            self.open(TitleOptions(choices, self.options.mode))

    def refuse(self, error: InputError) -> None:
        """A mode cannot start: go back to where it was chosen, or else end."""
        if (screen := self._mode_screens[-1]).host.visiting:
            while screen in self.screen_stack:
                self.pop_screen()
            self.notice(str(error))
        elif self._title_seen:
            self.open(TitleOptions())
            self.notice(str(error))
        else:
            raise error

    async def action_quit(self) -> None:
        self.ask_to_quit()

    def ask_to_quit(self) -> None:
        """Ask the mode to quit, so that it can first warn of unsaved work."""
        if screens := self._mode_screens:
            screens[0].act(screens[0].mode.quit)
        else:
            self.exit()

    def interrupt(self) -> None:
        if self.screen_stack:
            self.screen.post_message(Interrupted())

    def on_app_blur(self) -> None:
        self.interrupt()

    def panic(self, *renderables: RenderableType) -> None:
        self.crashed = True
        super().panic(*renderables)

    def catch(self, error: Exception) -> bool:
        if isinstance(error, InputError):
            self.refusal = self.refusal or error
            self.exit(return_code=2)
        else:
            self.crashed = True
        return isinstance(error, InputError)
