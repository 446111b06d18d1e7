"""Textual's driver for this system, made to survive whatever the terminal sends."""

import os
import select
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable
from threading import current_thread
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as _SystemDriver
else:
    from textual.drivers.linux_driver import LinuxDriver

    class _SystemDriver(LinuxDriver):
        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            super().__init__(*arguments, **keywords)
            self._writing = self._suspend_due = False
            suspend: Any = signal.getsignal(signal.SIGTSTP)

            def suspend_between_writes(*arguments: object) -> None:
                """Textual's handler writes, which deadlocks if it has interrupted a write."""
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
            """As Textual's, which ends the app at a byte that is not UTF-8."""
            parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
            # At a SIGCONT that it did not expect, Textual starts a new thread and forgets this one.
            while self._key_thread is current_thread() and not self.exit_event.is_set():
                text = ""
                if select.select([self.fileno], [], [], 0.1)[0]:
                    if not (data := self._read()):
                        return  # the window has closed, and SIGHUP is on its way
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

        def _read(self) -> bytes:
            try:
                return os.read(self.fileno, 4096)
            except OSError:
                return b""


def listening_driver(hear: Callable[[str], None]) -> type[_SystemDriver]:
    """A driver that also tells ``hear`` of each key, in a thread that runs while the app cannot."""

    class ListeningDriver(_SystemDriver):
        def process_message(self, message: Message) -> None:
            if isinstance(message, events.Key):
                hear(message.key)
            super().process_message(message)

    return ListeningDriver
