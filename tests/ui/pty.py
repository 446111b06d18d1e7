"""Runs a program on a real pseudo-terminal, and keeps all that it writes with the time."""

import fcntl
import os
import select
import shutil
import struct
import subprocess
import sys
import sysconfig
import termios
import time

import psutil
import pyte

PROGRAM = shutil.which("pacman-tui", path=sysconfig.get_path("scripts"))
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
_PATIENCE = 60


class Display(pyte.Screen):
    """pyte's screen, less its stumbles on sequences that it does not know."""

    def __init__(self, size):
        super().__init__(*size)
        self._stream = pyte.ByteStream(self)

    def feed(self, data):
        self._stream.feed(data.replace(b"\x1b[<u", b""))

    def row(self, y):
        return "".join(self.buffer[y][x].data for x in range(self.columns))

    @property
    def text(self):
        return "\n".join(map(self.row, range(self.lines)))


class Terminal:
    def __init__(self, *arguments, size=(80, 24), program=(PROGRAM,), own=True, **environment):
        """Unless the terminal is the program's ``own``, it sends no signals."""
        self.size = size
        self.chunks = []
        self.rate = None
        """The bytes a second that reach the terminal, if the link is slow."""
        self.answer = b"\x1b[1;5R"
        """What the terminal says when it is asked where its cursor is."""
        self._master, self._slave = os.openpty()
        self._set_size(size)
        self._modes = termios.tcgetattr(self._slave)
        self._display, self._shown = Display(size), 0
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        self.started = time.monotonic()
        self.child = subprocess.Popen(
            [*program, *arguments],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | usual | environment,
            start_new_session=True,
            preexec_fn=lambda: own and fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.process = psutil.Process(self.child.pid)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.wait()
        self.hang_up()
        os.close(self._slave)

    def hang_up(self):
        """Close the terminal's window."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def send(self, text):
        os.write(self._master, text if isinstance(text, bytes) else text.encode())

    def resize(self, size):
        self.display.resize(size[1], size[0])
        self._set_size(size)

    def read(self, seconds):
        """Collect the output of the next moments."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self._master] * (self._master is not None), [], [], left)[0]:
                data = os.read(self._master, self.rate // 100 if self.rate else 1 << 16)
                time.sleep(len(data) / self.rate if self.rate else 0)
                before = self.chunks[-1][1][-3:] if self.chunks else b""
                self.chunks.append((time.monotonic(), data))
                if b"\x1b[6n" in before + data:
                    self.send(self.answer)

    def until(self, condition):
        """Read on until some text is on the screen, or a function is true."""
        test = condition if callable(condition) else lambda: condition in self.display.text
        end = time.monotonic() + _PATIENCE
        while not test():
            assert time.monotonic() < end, f"gave up on {condition!r}:\n{self.display.text}"
            self.read(0.02)

    def finish(self):
        """The exit status."""
        self.until(lambda: self.child.poll() is not None)
        self.read(0.05)
        return self.child.returncode

    @property
    def output(self):
        return b"".join(data for _, data in self.chunks)

    @property
    def display(self):
        for _, data in self.chunks[self._shown :]:
            self._display.feed(data)
        self._shown = len(self.chunks)
        return self._display

    @property
    def restored(self):
        """Line editing and the cursor are back; the other screen, mouse and focus are off."""
        output = self.output
        off = all(
            output.rfind(b"\x1b[?%dl" % mode) >= output.rfind(b"\x1b[?%dh" % mode)
            for mode in (1049, 1000, 1003, 1004, 2004)
        )
        cursor = output.rfind(b"\x1b[?25h") >= output.rfind(b"\x1b[?25l")
        return off and cursor and termios.tcgetattr(self._slave) == self._modes

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def _set_size(self, size):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))


def python(code, **options):
    """A terminal that runs some Python in place of the game."""
    return Terminal("-c", code, program=(sys.executable,), **options)
