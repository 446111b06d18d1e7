"""Running the app on a real terminal, and leaving that terminal as it was found."""

import asyncio
import contextlib
import signal

from pacman_tui.ui.app import PacmanApp

_ENDINGS = [
    getattr(signal, name)
    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")
    if hasattr(signal, name)
]


def run(app: PacmanApp) -> int:
    """Run the app to its end and return the exit status. Bad input is raised afterwards."""
    asyncio.run(_run(app))
    if app.refusal is not None:
        raise app.refusal
    return app.return_code or 0


async def _run(app: PacmanApp) -> None:
    loop = asyncio.get_running_loop()

    def end(number: int, _frame: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed already
            loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))

    for ending in _ENDINGS:
        signal.signal(ending, end)
    await app.run_async()
