"""Work that must not cost frames, in processes of its own.

A thread would share the interpreter with the drawing and could not be cancelled.
"""

import contextlib
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from pacman_tui.errors import InputError
from pacman_tui.worker import Process, WorkerReport, spawn

_NICER = 5
"""Where there are too few cores, frames come first."""
_LONGEST_REUSED = 3.0
"""A process that worked for more seconds than this is ended, to give its memory back."""

Call = tuple[Callable[..., Any], tuple[Any, ...]]
Deliver = Callable[[WorkerReport], object]


class Job:
    """One call in progress."""

    def __init__(self, process: Process | None = None) -> None:
        self.cancelled = False
        self.process = process
        self.lock = threading.Lock()
        self.deliver: Deliver = lambda _: None
        self.wanted = threading.Event()
        """Until then no report is read: that imports modules, and would delay the first frame."""

    def cancel(self) -> None:
        """Stop the work at once. Nothing more is reported."""
        with self.lock:
            self.cancelled = True
            if self.process is not None:
                self.process.kill()
        self.wanted.set()


class WorkerPool:
    """Starts jobs, and keeps one idle process so that the next job starts without delay."""

    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._running: dict[Job, threading.Thread] = {}
        self._early: tuple[Call, Job] | None = None

    def start_early(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        """Begin the call that is expected next. If another comes instead, this one is dropped."""
        self._early = (function, arguments), self._begin((function, arguments))

    def start(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        deliver: Deliver,
    ) -> Job:
        """Run a top-level function or generator. ``deliver`` is called from another thread."""
        call, job = self._early or (None, None)
        self._early = None
        if job is None or call != (function, arguments):
            if job is not None:
                job.cancel()
            job = self._begin((function, arguments))
        job.deliver = deliver
        job.wanted.set()
        return job

    def _begin(self, call: Call) -> Job:
        task = pickle.dumps(call)
        process = self._idle.pop() if self._idle else _spawn()
        if process.poll() is not None:
            _end(process)
            process = _spawn()
        job = Job(process)
        thread = threading.Thread(target=self._attend, args=(job, process, task), daemon=True)
        self._running[job] = thread
        thread.start()
        return job

    def close(self) -> None:
        """End every process, and wait until they are gone."""
        for job, thread in list(self._running.items()):
            job.cancel()
            thread.join()
        while self._idle:
            _end(self._idle.pop())

    def _attend(self, job: Job, process: Process, task: bytes) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        started = time.monotonic()
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            job.wanted.wait()
            while (report := pickle.loads(pickle.load(process.stdout)))[0] == "result":
                if not job.cancelled:
                    job.deliver(report)
        except (OSError, EOFError, pickle.UnpicklingError):
            report = "refused", InputError("the background process was ended from outside")
        except Exception as error:
            report = "crashed", f"its result cannot be read: {error!r}"
        with job.lock:
            job.process = None
            brief = time.monotonic() - started < _LONGEST_REUSED
            if report[0] == "done" and brief and not job.cancelled and not self._idle:
                self._idle.append(process)
            else:
                _end(process)
        job.wanted.wait()
        if not job.cancelled:
            job.deliver(report)
        del self._running[job]


def _spawn() -> Process:
    process = spawn()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, process.pid, own + _NICER)
    return process


def _end(process: Process) -> None:
    process.kill()
    process.wait()
    for pipe in (process.stdin, process.stdout):
        assert pipe is not None
        with contextlib.suppress(OSError):  # closing flushes, and the reader is gone
            pipe.close()
