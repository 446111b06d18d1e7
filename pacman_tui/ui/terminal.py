"""Running the app on a real terminal, and leaving that terminal as it was found."""

import asyncio
import contextlib
import gc
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pacman_tui.modes.options import Options
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.keyboard import Keyboard
from pacman_tui.worker import WorkerPool

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from pacman_tui.ui.app import PacmanApp

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGBREAK")
_START_UP = 1.0
"""Seconds for which the garbage collector is off."""
_GRACE = 2.0
"""Seconds for which a request to end waits on an app that does not answer."""
_CHECKS = 5
_LONGEST_ENDING = 20.0
"""The times that the app is checked, as it may answer once and get stuck before it has ended."""


class _Forced(KeyboardInterrupt):
    """Breaks out of whatever holds up the event loop. Its argument is the exit status."""


def run(
    options: Options,
    profile: TerminalProfile,
    flags: dict[str, bool],
    workers: WorkerPool,
    known: PreparedBoard | None,
) -> int:
    """Run the app and return the exit status. An `InputError` that ended it is raised afterwards.

    ``flags`` are the command line's preferences, and ``known`` is a board already loaded, if any.
    """
    gc.disable()
    # Textual would send its own colours as RGB, which GNU screen drops.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "standard" if profile.colours == "16" else "256"
    # A change waits for the next beat of this rate before Textual sends it.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Ctrl+C must end even a user's bot that never returns, and Ctrl+Z must stop the workers too.
    os.environ.setdefault("TEXTUAL_ALLOW_SIGNALS", "1")
    # Under the kitty protocol those two keys send no signal. On Windows it cannot be declined.
    if sys.platform != "win32":
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    _leave_out_command_palette()

    from pacman_tui.ui.app import PacmanApp

    app = PacmanApp(options, profile=profile, workers=workers)
    app.flags = flags
    if known is not None:
        app.boards.remember(known)
    try:
        with _guarded():
            asyncio.run(_run(app))
    except _Forced as forced:
        return 1 if app.crashed else int(forced.args[0])
    if app.crashed:
        return 1
    if app.refusal is not None:
        raise app.refusal
    for notice in app.last_notices:
        print(notice, file=sys.stderr)
    if app.farewell:
        print(app.farewell)
    return app.return_code or 0


def _leave_out_command_palette() -> None:
    """Stub out Textual's unused command palette, whose import takes a tenth of start-up time."""
    stand_in = ModuleType("textual.command")
    names = "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider"
    vars(stand_in).update(dict.fromkeys(names.split(), object))
    sys.modules.setdefault(stand_in.__name__, stand_in)


async def _run(app: "PacmanApp") -> None:
    from pacman_tui.ui.driver import driver_for

    loop = asyncio.get_running_loop()
    endings = _Endings(app, loop)
    for name in _ENDINGS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), endings.on_signal)
    loop.set_exception_handler(_report_unless_forced)
    loop.call_later(_START_UP, _start_collecting)
    app.driver_class = driver_for(app, endings.on_key)
    await app.run_async()


class _Endings:
    """Ends the app in good order, so that modes store their games, or by force if it is stuck."""

    def __init__(self, app: "PacmanApp", loop: asyncio.AbstractEventLoop) -> None:
        self._app, self._loop, self._keyboard = app, loop, Keyboard()
        self._stuck, self._insisted = threading.Event(), threading.Lock()

    def on_signal(self, number: int, _frame: object) -> None:
        app, status = self._app, 0 if number == signal.SIGINT else 128 + number
        if self._stuck.is_set():
            self._stuck.clear()
            raise _Forced(status)
        with contextlib.suppress(RuntimeError):  # the loop has closed already
            if number == signal.SIGINT:
                self._loop.call_soon_threadsafe(lambda: app.call_next(app.ask_to_quit))
            else:
                self._loop.call_soon_threadsafe(lambda: app.exit(return_code=status))
            threading.Thread(target=self._insist, args=(number,), daemon=True).start()
        if number != signal.SIGINT:  # an ending that never finishes would run on unseen
            deadline = threading.Timer(_LONGEST_ENDING, os._exit, [status])
            deadline.daemon = True
            deadline.start()

    def on_key(self, key: str) -> None:
        """Force a stuck app to end on Ctrl+C, which on Windows is a key and sends no signal.

        A q does so only while a bot is thinking, as it may otherwise be part of some typed text.
        """
        if (name := self._keyboard.rename(key)) in ("ctrl+c", "q"):
            arguments = (signal.SIGINT, _bot_is_thinking) if name == "q" else (signal.SIGINT,)
            threading.Thread(target=self._insist, args=arguments, daemon=True).start()

    def _insist(self, number: int, applies: Callable[[], bool] = lambda: True) -> None:
        for _ in range(_CHECKS):
            heard = threading.Event()
            try:
                self._loop.call_soon_threadsafe(heard.set)
            except RuntimeError:
                return
            if not heard.wait(_GRACE) and not self._loop.is_closed() and applies():
                if self._insisted.acquire(blocking=False):
                    self._stuck.set()
                    _interrupt(number)
                return
            time.sleep(_GRACE / _CHECKS)


def _interrupt(number: int) -> None:
    """Have the main thread run a signal's handler."""
    if sys.platform == "win32":
        signal.raise_signal(number)  # there os.kill would end the process on the spot
    else:
        os.kill(os.getpid(), number)


def _bot_is_thinking() -> bool:
    from pacman_tui.players.users.hosting import is_thinking

    return is_thinking()


def _report_unless_forced(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Report an event loop's exception, unless it is `_Forced`, which waiting tasks also get."""
    if not isinstance(context.get("exception"), _Forced):
        loop.default_exception_handler(context)


def _start_collecting() -> None:
    """Turn garbage collection on, exempting the objects made at start-up, which live to the end."""
    gc.freeze()
    gc.set_threshold(20_000)  # a frame makes many small things, and hardly any cycles
    gc.enable()


@contextlib.contextmanager
def _guarded() -> Iterator[None]:
    """On POSIX, ignore failed writes to the terminal, and restore its settings afterwards."""
    if sys.platform == "win32":
        yield
    else:
        import termios

        keyboard, screen = sys.stdin.fileno(), sys.stderr
        # After a SIGCONT that it did not expect, Textual takes its own raw mode for the user's.
        modes = termios.tcgetattr(keyboard)
        output = io.BufferedWriter(_Forgiving(screen.fileno(), "w", closefd=False))
        forgiving = io.TextIOWrapper(output, screen.encoding, screen.errors)
        sys.__stderr__ = forgiving  # type: ignore[misc]
        try:
            yield
        finally:
            with contextlib.suppress(termios.error):  # the terminal has gone
                termios.tcsetattr(keyboard, termios.TCSANOW, modes)


class _Forgiving(io.FileIO):
    """A file that ignores failed writes, which would end Textual's writer and hang the app."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes
