"""The far end of a background process: it runs the tasks that arrive on its standard input.

Both pipes carry pickled ``bytes``, and only ever between this program's own processes.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from types import GeneratorType
from typing import Any, Literal

from pacman_tui.errors import InputError

Report = tuple[Literal["result", "done", "refused", "crashed"], Any]


def reports(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[Report]:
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to act on
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the pipe
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(tasks,), daemon=True).start()

    def send(report: Report) -> None:
        pickle.dump(pickle.dumps(report), pipe)
        pipe.flush()

    while True:
        task = tasks.get()
        try:
            for report in reports(*pickle.loads(task)):
                send(report)
        except MemoryError:
            send(("refused", InputError("there is not enough memory for that")))
        except Exception:
            import traceback

            send(("crashed", traceback.format_exc()))


def _receive(tasks: SimpleQueue[bytes]) -> None:
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
