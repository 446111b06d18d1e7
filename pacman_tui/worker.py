"""Worker processes, for the screens' solver, for tournaments and for users' bots.

They are plain subprocesses. ``multiprocessing`` would import from the current directory, would run
a caller's script again, and cannot start inside a running Textual app. Both pipes carry pickled
``bytes``, and only ever between this program's own processes.
"""

import contextlib
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from copy import copy
from queue import Empty, SimpleQueue
from types import GeneratorType
from typing import IO, Any, Literal, TypeVar

from pacman_tui.errors import InputError

T = TypeVar("T")
WorkerReport = tuple[Literal["result", "done", "refused", "crashed"], Any]
Process = subprocess.Popen[bytes]

_BOOT = """
import signal, sys
signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the parent to act on
sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from pacman_tui.worker import serve
serve()
"""
_GRACE = 1.0
"""Seconds that a worker has to end in good order, once its parent has let go of it."""
POLL = 0.1
"""The longest single wait, in seconds: on Windows, Ctrl+C does not interrupt one."""


class WorkerDied(Exception):
    """The process ended before it had answered."""


class Worker:
    """A process that runs top-level functions, one at a time. It prints on this one's stderr."""

    def __init__(self) -> None:
        self._process = spawn(_stderr())
        self._reports: SimpleQueue[bytes] = SimpleQueue()
        self.busy = False
        """A call is under way, or was given up on."""
        threading.Thread(target=self._collect, daemon=True).start()

    def call(
        self, function: Callable[..., T], *arguments: object, seconds: float | None = None
    ) -> T:
        """Raises the function's `InputError`, `WorkerDied`, or `TimeoutError` after ``seconds``."""
        assert self._process.stdin is not None
        self.busy = True
        try:
            with contextlib.suppress(OSError):  # if it has died, the wait will say so
                send(self._process.stdin, (function, arguments))
            kind, value = self._next_report(math.inf if seconds is None else seconds)
            if kind == "result":
                self._next_report(math.inf)
        except BaseException:
            self.kill()
            raise
        self.busy = False
        if kind == "refused":
            raise copy(value)  # one held by this frame would keep its callers' objects alive
        if kind == "crashed":
            raise RuntimeError(f"a worker crashed:\n{value}")
        result: T = value
        return result

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Let the process flush its files and end, and wait until it has."""
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # closing flushes, and the reader may be gone
            self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if self.busy else 2 * _GRACE)
        self._process.kill()
        self._process.wait()

    def _next_report(self, seconds: float) -> WorkerReport:
        # The waits are added up in place of reading a clock, which would run on through Ctrl+Z.
        while seconds > 0:
            ended = self._process.poll() is not None
            try:
                report: WorkerReport = pickle.loads(self._reports.get(timeout=min(seconds, POLL)))
                return report
            except Empty:
                if ended:
                    raise WorkerDied from None
                seconds -= POLL
        raise TimeoutError

    def _collect(self) -> None:
        assert self._process.stdout is not None
        _read_all(self._process.stdout, self._reports.put)


def spawn(stderr: int = subprocess.DEVNULL) -> Process:
    """Start a process that runs `serve`. It imports nothing from the current directory."""
    home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    # An empty entry is the current directory, which is needed only if this package lies there.
    path = [entry or home for entry in sys.path if entry or os.path.abspath(entry) == home]
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _BOOT, *path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
    )


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(pickle.dumps(message), pipe)
    pipe.flush()


def reports(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[WorkerReport]:
    """What a function returns, or each thing that a generator yields, and then how it ended."""
    try:
        value = function(*arguments)
        for result in value if isinstance(value, GeneratorType) else [value]:
            yield "result", result
    except InputError as error:
        yield "refused", error
    else:
        yield "done", None


def serve() -> None:
    """Run tasks until the parent closes the pipe, which it also does by dying."""
    # The pipes move off the standard streams, where a stray input() or print() would reach them.
    # On Windows, importing numpy would also hang while a thread waits on standard input.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks: SimpleQueue[bytes | None] = SimpleQueue()

    def receive() -> None:
        _read_all(incoming, tasks.put)
        tasks.put(None)
        time.sleep(_GRACE)
        os._exit(0)

    threading.Thread(target=receive, daemon=True).start()
    with contextlib.suppress(OSError), outgoing:  # the parent may go at any moment
        while (task := tasks.get()) is not None:
            try:
                for report in reports(*pickle.loads(task)):
                    send(outgoing, report)
            except MemoryError:
                send(outgoing, ("refused", InputError("there is not enough memory for that")))
            except Exception:
                import traceback

                send(outgoing, ("crashed", traceback.format_exc()))


def _read_all(pipe: IO[bytes], deliver: Callable[[bytes], object]) -> None:
    with pipe, contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            deliver(pickle.load(pipe))


def _stderr() -> int:
    """While a screen is up ``sys.stderr`` has no descriptor, and a print would spoil the screen."""
    try:
        descriptor = sys.stderr.fileno()
    except (AttributeError, OSError, ValueError):
        return subprocess.DEVNULL
    return descriptor if descriptor >= 0 else subprocess.DEVNULL
