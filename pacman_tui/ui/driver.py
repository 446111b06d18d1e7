"""Textual's driver for this system, made to survive whatever the terminal sends."""

import os
import select
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as _SystemDriver
else:
    from textual.drivers.linux_driver import LinuxDriver

    class _SystemDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            """As Textual's, which ends the app at a byte that is not UTF-8."""
            parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                text = ""
                if select.select([self.fileno], [], [], 0.1)[0]:
                    text = decoder.decode(self._read())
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
            except OSError:  # the window has closed, and SIGHUP is on its way
                self.exit_event.wait(0.1)
                return b""


def listening_driver(hear: Callable[[str], None]) -> type[_SystemDriver]:
    """A driver that also tells ``hear`` of each key, in a thread that runs while the app cannot."""

    class ListeningDriver(_SystemDriver):
        def process_message(self, message: Message) -> None:
            if isinstance(message, events.Key):
                hear(message.key)
            super().process_message(message)

    return ListeningDriver
