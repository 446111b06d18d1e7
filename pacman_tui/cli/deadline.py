"""Stop work that never looks at a clock."""

import signal
import threading
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Like Ctrl+C, it may come at any line, and ``except Exception`` lets it pass."""


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raise OutOfTime in the main thread if the block lasts longer than ``seconds``."""

    def stop(*_: object) -> None:
        raise OutOfTime

    # Windows has no SIGALRM. No signal is sent: the timer only has Python call this handler.
    before = signal.signal(signal.SIGABRT, stop)
    timer = threading.Timer(min(seconds, 1e6), interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGABRT, before or signal.SIG_DFL)
