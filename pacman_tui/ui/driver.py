"""Textual's driver, made to survive whatever the terminal sends, and to keep pace with it."""

import math
import os
import select
import signal
import sys
import time
from codecs import getincrementaldecoder
from collections.abc import Callable
from contextlib import suppress
from threading import Event, current_thread
from typing import Any

from textual import events
from textual.message import Message

from pacman_tui.ui.internals import XTermParser
from pacman_tui.ui.theme import ThemedApp

_QUESTION = "\x1b[6n"
"""Asks for the cursor's position. A terminal answers once it has shown all that came before."""
_SAMPLE = "▄●─·"
"""Characters that some terminals, mostly in East Asia, draw two columns wide."""


class Link:
    """The way to the terminal, which may be slow: how much can be sent without it falling behind.

    Buffers on the way hide a slow link from the writer, so the terminal is asked a question now and
    then. What is sent but not answered for is kept within a window, which is sized to take
    `DELAY` longer than an empty link would. Until a first answer, `SILENT_RATE` is assumed.
    """

    DELAY, SILENT_RATE, SMALLEST_WINDOW = 0.08, 14_000, 1200
    LOST_AFTER = 5
    """The seconds after which a question is asked again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._counted_at = clock, clock()
        self._sent = self._shown = 0.0
        self._window: float = self.SMALLEST_WINDOW
        self._fastest = math.inf
        self._question = 0.0, 0.0
        """When the latest question was asked, and the bytes sent by then."""
        self.idle = Event()
        """Set while no answer is awaited."""
        self.idle.set()

    @property
    def has_answered(self) -> bool:
        return self._fastest < math.inf

    def room(self) -> float:
        now = self._clock()
        if not self.has_answered:
            shown = self._shown + (now - self._counted_at) * self.SILENT_RATE
            self._shown = min(max(shown, self._sent - 2 * self._window), self._sent)
            self._counted_at = now
        elif not self.idle.is_set() and now - self._question[0] > self.LOST_AFTER:
            self._shown = self._sent
            self.idle.set()
        return self._window - (self._sent - self._shown)

    def send(self, size: int) -> bool:
        """Count ``size`` bytes as sent, and say whether to ask the terminal if it has caught up."""
        self._sent += size
        due = not self.has_answered or self._sent - self._shown > min(self._window / 3, 4000)
        if not (due and self.idle.is_set()):
            return False
        self._question = self._clock(), self._sent
        self.idle.clear()
        return True

    def answered(self) -> None:
        asked_at, sent = self._question
        took, waiting = max(self._clock() - asked_at, 1e-4), sent - self._shown
        self._fastest = min(self._fastest, took)
        fitting = waiting * (self._fastest + self.DELAY) / took
        if fitting < waiting:
            self._window = max(fitting, self.SMALLEST_WINDOW)
        else:
            self._window = max(self._window, min(fitting, 1.5 * waiting))
        self._shown = sent
        self.idle.set()


if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as _SystemDriver
else:
    import termios

    from textual.drivers.linux_driver import LinuxDriver

    class _SystemDriver(LinuxDriver):
        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            super().__init__(*arguments, **keywords)
            self._writing = self._suspend_due = False
            suspend: Any = signal.getsignal(signal.SIGTSTP)

            def suspend_between_writes(*arguments: object) -> None:
                """Suspend, but never during a write, where Textual's handler would deadlock."""
                self._suspend_due = self._writing
                if not self._writing:
                    suspend(*arguments)

            signal.signal(signal.SIGTSTP, suspend_between_writes)

        def write(self, data: str) -> None:
            self._writing = True
            try:
                super().write(data)
            finally:
                self._writing = False
            if self._suspend_due:
                self._suspend_due = False
                os.kill(os.getpid(), signal.SIGTSTP)

        def run_input_thread(self) -> None:
            """Read input as Textual does, but survive a byte that is not UTF-8."""
            parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
            self._keep_input_at_signals()
            # At a SIGCONT that it did not expect, Textual starts a new thread and forgets this one.
            self._reader = current_thread()
            while self._reader is current_thread() and not self.exit_event.is_set():
                text = ""
                if select.select([self.fileno], [], [], 0.1)[0]:
                    if not (data := self._read()):
                        # The window has closed, and its SIGHUP does not always come this far.
                        os.kill(os.getpid(), signal.SIGHUP)
                        return
                    text = decoder.decode(data)
                for character in text:
                    try:
                        messages = list(parser.feed(character))
                    except (ValueError, ArithmeticError):  # a sequence with an absurd number
                        parser, messages = XTermParser(), []
                    for message in messages:
                        self.process_message(message)
                for message in parser.tick():
                    self.process_message(message)

        def _keep_input_at_signals(self) -> None:
            """Stop Ctrl+C from discarding a key that `select` has seen, or the read would hang."""
            with suppress(termios.error):
                modes = termios.tcgetattr(self.fileno)
                modes[3] |= termios.NOFLSH
                termios.tcsetattr(self.fileno, termios.TCSANOW, modes)

        def _read(self) -> bytes:
            try:
                return os.read(self.fileno, 4096)
            except OSError:
                return b""


def driver_for(app: ThemedApp, hear: Callable[[str], None]) -> type[_SystemDriver]:
    """A driver that tells ``hear`` of each key, in a thread that runs even when the app cannot."""
    link = Link()
    app.room = link.room

    def use_ascii() -> None:
        app.change_profile(ascii_only=True)
        app.notice("This terminal draws blocks and dots too wide, so the game uses ASCII.")

    class Driver(_SystemDriver):
        _asking = False

        def start_application_mode(self) -> None:
            """Start, and print `_SAMPLE` invisibly, to learn if it is drawn double width."""
            super().start_application_mode()  # type: ignore[no-untyped-call, unused-ignore]
            if not self._asking and link.idle.is_set():
                self._asking = True
                sample = "" if app.profile.ascii_only or link.has_answered else _SAMPLE
                self.write(f"\x1b[H\x1b[8m{sample}\x1b[0m")
                self.write("\x1b[1K")

        def write(self, data: str) -> None:
            ask = self._asking and link.send(len(data.encode(errors="replace")))
            super().write(data + _QUESTION * ask)

        def disable_input(self) -> None:
            """Stop reading, but first wait briefly for any reply, or the shell would get it."""
            asked, self._asking = self._asking, False
            if asked and not link.idle.wait(0.5 if link.has_answered else 0.05):
                link.idle.set()
            super().disable_input()

        def process_message(self, message: Message) -> None:
            if isinstance(message, events.CursorPosition) and not link.idle.is_set():
                if not link.has_answered and message.x > len(_SAMPLE):
                    app.call_later(use_ascii)
                link.answered()
                return
            if isinstance(message, events.Key):
                hear(message.key)
            super().process_message(message)

    return Driver
