"""Worker processes, for the screens' slow work, for tournaments and for users' bots.

They are plain subprocesses. ``multiprocessing`` would import from the current directory, would run
a caller's script again, and cannot start inside a running Textual app. Both pipes carry pickled
``bytes``, and only ever between this program's own processes.
"""

import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from queue import Empty, SimpleQueue
from types import GeneratorType
from typing import IO, Any, Literal

from pacman_tui.errors import InputError

WorkerReport = tuple[Literal["result", "done", "refused", "crashed"], Any]

_BOOT = """
import signal, sys
signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the parent to act on
sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from pacman_tui.worker import serve
serve()
"""
_GRACE = 1.0
"""Seconds that an idle worker has to flush its files and end."""
_POLL = 0.1
"""The longest single wait, in seconds: on Windows, Ctrl+C does not interrupt one."""
_NICER = 5
"""How far a screen's jobs lower their priority. With too few cores, frames come first."""
_LONGEST_REUSED = 3.0
"""A process whose job took more seconds than this is ended, to give its memory back."""


class WorkerDied(InputError):
    """The process ended before it had answered."""


def packed(function: Callable[..., Any], *arguments: object) -> bytes:
    """A pickled call of a top-level function, with its arguments as they are now."""
    return pickle.dumps((function, arguments))


class Worker:
    """A process that runs top-level functions, one at a time, and never outlives this one.

    With ``own_group``, the processes that it starts end with it. A ``background`` worker serves a
    screen: it has a lower priority, and prints nowhere. Any other prints on this one's stderr.
    """

    def __init__(self, *, own_group: bool = False, background: bool = False) -> None:
        home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        # An empty entry is the current directory, which is needed only if this package lies there.
        path = [entry or home for entry in sys.path if entry or os.path.abspath(entry) == home]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if background else _stderr(),
            process_group=0 if own_group and sys.platform != "win32" else None,
        )
        self._cut_lifeline: Callable[[], object] | None = _lifeline(self._process.pid)
        if background and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + _NICER)
        self._background = background
        self._inbox: SimpleQueue[bytes | None] = SimpleQueue()
        self.busy = False
        """A call is under way, or was given up on."""
        threading.Thread(target=self._collect, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, call: bytes) -> None:
        """Begin a call that `packed` has made. Its `results` are then to be read."""
        assert self._process.stdin is not None
        self.busy = True
        with suppress(OSError, ValueError):  # if it has died, the wait for its results will say so
            _send(self._process.stdin, call)

    def results(
        self, seconds: float | None = None, answer: Callable[[], object] = lambda: None
    ) -> Iterator[Any]:
        """What the call returns, or each thing that it yields. ``answer`` serves `ask_parent`.

        Raises its `InputError`, `WorkerDied`, or `TimeoutError` after a wait of ``seconds``.
        """
        try:
            while (report := self._receive(seconds or math.inf))[0] in ("result", "question"):
                if report[0] == "result":
                    yield report[1]
                else:
                    self.send(pickle.dumps(answer()))
        except BaseException:
            self.close()
            raise
        self.busy = False
        if report[0] == "refused":
            raise copy(report[1])  # one held by this frame would keep its callers' objects alive
        if report[0] == "crashed":
            raise RuntimeError(f"a worker crashed:\n{report[1]}")

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """End the process, and wait until it is gone. An idle one first flushes its files."""
        assert self._process.stdin is not None
        with suppress(OSError):  # closing flushes, and the reader may be gone
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if self.busy or self._background else _GRACE)
        cut, self._cut_lifeline = self._cut_lifeline, None
        if cut is not None:
            cut()
        self._process.kill()
        self._process.wait()

    def _receive(self, seconds: float) -> Any:
        # The waits are added up in place of reading a clock, which would run on through Ctrl+Z.
        while seconds > 0:
            was_alive = self.is_alive  # a child of a dead process may keep the pipe open
            try:
                data = self._inbox.get(timeout=min(seconds, _POLL))
            except Empty:
                data, seconds = b"" if was_alive else None, seconds - _POLL
            if data is None:
                raise WorkerDied("a worker process was ended from outside, or ran out of memory")
            if data:
                return pickle.loads(data)
        raise TimeoutError

    def _collect(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe, suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(None)


class Job:
    """One call in the background."""

    def __init__(self, worker: Worker | None = None) -> None:
        self.cancelled = False
        self.worker = worker
        self.lock = threading.Lock()
        self.deliver: Callable[[WorkerReport], object] = lambda _: None
        self.wanted = threading.Event()
        """Set once the results are asked for. Reading them sooner would delay the first frame."""

    def cancel(self) -> None:
        """Stop the work at once. Nothing more is reported."""
        with self.lock:
            self.cancelled = True
            if self.worker is not None:
                self.worker.kill()
        self.wanted.set()


class WorkerPool:
    """Lends out workers, and keeps a few idle, because starting one costs more than most calls."""

    def __init__(self, most_idle: int = 1, *, own_group: bool = False, background: bool = True):
        self._most_idle = most_idle
        self._new_worker = partial(Worker, own_group=own_group, background=background)
        self._idle: dict[object, Worker] = {}
        self._lock = threading.RLock()
        self.lent: set[Worker] = set()
        self._jobs: dict[Job, threading.Thread] = {}
        self._early: tuple[object, Job | None] = None, None

    def take(self, purpose: object = None) -> Worker:
        """A new worker, or one that was given back with the same purpose."""
        with self._lock:
            worker = self._idle.pop(purpose, None) or self._new_worker()
        if not worker.is_alive:
            worker.close()
            worker = self._new_worker()
        self.lent.add(worker)
        return worker

    def give_back(self, worker: Worker, purpose: object = None, reuse: bool = True) -> None:
        """Keep a worker for a `take` with the same ``purpose``, or end it if it cannot be reused.

        If too many are then idle, the oldest is ended.
        """
        with self._lock:
            reuse = reuse and worker in self.lent and not (worker.busy or purpose in self._idle)
            self.lent.discard(worker)
            if not reuse:
                return worker.close()
            self._idle[purpose] = worker
            if len(self._idle) > self._most_idle:
                self._idle.pop(next(iter(self._idle))).close()

    def start_early(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        """Begin a job before `start` asks for it. It is cancelled if `start` asks for another."""
        self._early = (function, arguments), self._begin(function, arguments)

    def start(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        deliver: Callable[[WorkerReport], object],
    ) -> Job:
        """Run a top-level function or generator. ``deliver`` is called from another thread."""
        (call, job), self._early = self._early, (None, None)
        if job is None or call != (function, arguments):
            if job is not None:
                job.cancel()
            job = self._begin(function, arguments)
        job.deliver = deliver
        job.wanted.set()
        return job

    def close(self) -> None:
        """End every process, and wait until they are gone."""
        for job, thread in list(self._jobs.items()):
            job.cancel()
            thread.join()
        for worker in [*self.lent, *self._idle.values()]:
            self.give_back(worker, reuse=False)
        self._idle.clear()

    def _begin(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Job:
        task, job = packed(function, *arguments), Job(self.take())
        self._jobs[job] = threading.Thread(target=self._attend, args=(job, task), daemon=True)
        self._jobs[job].start()
        return job

    def _attend(self, job: Job, task: bytes) -> None:
        worker, started = job.worker, time.monotonic()
        assert worker is not None
        worker.send(task)
        job.wanted.wait()
        ending: WorkerReport = "done", None
        try:
            for result in worker.results():
                if not job.cancelled:
                    job.deliver(("result", result))
        except Exception as error:
            ending = (
                ("refused", error) if isinstance(error, InputError) else ("crashed", str(error))
            )
        with job.lock:
            job.worker = None
        brief = time.monotonic() - started < _LONGEST_REUSED
        self.give_back(worker, reuse=brief and not job.cancelled)
        if not job.cancelled:
            job.deliver(ending)
        del self._jobs[job]


def _lifeline(pid: int) -> Callable[[], object]:
    """Arrange to kill process ``pid`` and its group when ours ends. Return a function to kill now.

    A shell (on Windows, a job object) does it, as our process may itself be killed, and no thread
    runs in a worker that is stuck in C code.
    """
    if sys.platform == "win32":
        import ctypes

        kernel, limits = ctypes.windll.kernel32, (ctypes.c_uint32 * 36)()
        limits[4] = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, in the extended limits (class 9)
        job, process = kernel.CreateJobObjectW(None, None), kernel.OpenProcess(0x101, False, pid)
        kernel.SetInformationJobObject(job, 9, limits, 144 if sys.maxsize > 2**32 else 112)
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
        return lambda: kernel.CloseHandle(job)
    else:
        guard = f"exec >/dev/null 2>&1; read line; kill -s KILL -- -{pid} {pid}"
        return subprocess.Popen(
            guard, shell=True, stdin=subprocess.PIPE, process_group=0
        ).communicate


def _stderr() -> int:
    """Where a worker prints: on our stderr, or nowhere while a screen has taken that over."""
    with suppress(AttributeError, OSError, ValueError):
        if sys.stderr.fileno() >= 0:
            return sys.stderr.fileno()
    return subprocess.DEVNULL


def _send(pipe: IO[bytes], data: bytes) -> None:
    pickle.dump(data, pipe)
    pipe.flush()


# The rest runs in a worker.

_incoming: IO[bytes]
_outgoing: IO[bytes]


def serve() -> None:
    """Run calls until the parent closes the pipe."""
    global _incoming, _outgoing
    # The pipes move off the standard streams, where a stray input() or print() would reach them.
    _incoming, _outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(OSError, EOFError, pickle.UnpicklingError), _incoming, _outgoing:
        while task := pickle.load(_incoming):
            try:
                for report in reports(*pickle.loads(task)):
                    _report(report)
            except MemoryError:
                _report(("refused", InputError("there is not enough memory for that")))
            except Exception:
                import traceback

                _report(("crashed", traceback.format_exc()))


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


def ask_parent() -> Any:
    """Have the parent call the ``answer`` that it gave `Worker.results`, and return its value."""
    _report(("question", None))
    return pickle.loads(pickle.load(_incoming))


def _report(report: tuple[str, object]) -> None:
    _send(_outgoing, pickle.dumps(report))
