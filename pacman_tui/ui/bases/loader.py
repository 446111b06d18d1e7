"""How a screen has slow work done: in another process, with the results handed back to it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pacman_tui.errors import InputError
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.preparation import Requirements, prepare
from pacman_tui.ui.background import Job
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.worker import WorkerReport


class Loader:
    """Runs one job at a time: a new one cancels the last, and so does leaving the screen."""

    def __init__(
        self,
        screen: BaseScreen,
        on_result: Callable[[Any], object],
        on_error: Callable[[InputError], object],
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        """``on_end`` follows a job that was not cancelled, once its process can take another."""
        self._screen, self._on_result, self._on_error = screen, on_result, on_error
        self._on_end = on_end
        self._job: Job | None = None
        screen.cleanups.append(self.cancel)

    def run(self, function: Callable[..., Any], *arguments: Any) -> None:
        """The results are what a top-level function returns, or each thing that it yields."""

        def receive(report: WorkerReport) -> None:
            kind, value = report
            if job.cancelled:
                return
            if kind == "result":
                if function is prepare:
                    screen.app.remember(value)
                self._on_result(value)
            elif kind == "refused":
                self._on_error(value)
            elif kind == "crashed":
                raise RuntimeError(f"background work failed: {value}")
            if kind != "result":
                self._on_end()

        self.cancel()
        screen = self._screen
        job = screen.app.pool.start(function, arguments, lambda r: screen.call_later(receive, r))
        self._job = job

    def load(self, spec: BoardSpec, needs: Requirements) -> None:
        """The results are ever better `PreparedBoard`s, from what the app knows already."""
        self.cancel()
        known = self._screen.app.recall(spec)
        if known is None or not (known.final and known.meets(needs)):
            self.run(prepare, known or spec, needs)
        if known is not None:
            self._on_result(known)

    def cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
