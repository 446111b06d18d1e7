"""The board that the title screen's choices give, made and studied in the background."""

from collections.abc import Callable
from functools import partial

from pacman_tui.errors import InputError
from pacman_tui.modes.choices import Choices
from pacman_tui.modes.preparation import PreparedBoard, first_study, prepare
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.background import Job
from pacman_tui.ui.bases.screen import BaseScreen

_SETTLING = 0.15
"""Seconds without a change before a board is made, so that a held key starts no process."""


class Preview:
    """Calls ``changed`` whenever more is known."""

    def __init__(self, screen: BaseScreen, choices: Choices, changed: Callable[[], None]) -> None:
        self.findings: PreparedBoard | None = None
        """Of the chosen board, once it has been made."""
        self.fault = ""
        """Why it cannot be made."""
        self._screen, self._choices, self._changed = screen, choices, changed
        self._wait: float | None = None
        self._job: Job | None = None

    @property
    def threshold(self) -> Bounds | None:
        known = self.findings
        analysis = known and (known.study.analysis if known.study else known.chosen.analysis)
        return analysis.threshold(self._choices.rules) if analysis else None

    @property
    def waiting(self) -> bool:
        return self._wait is not None

    def follow(self, choices: Choices) -> None:
        if choices.spec != self._choices.spec:
            if self._job is not None:
                self._job.cancel()
            self.findings, self.fault, self._wait = None, "", _SETTLING
            self._screen.wake()
        self._choices = choices

    def advance(self, seconds: float) -> None:
        if self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self.make()

    def make(self) -> None:
        self._wait = None
        if self._job is not None:
            self._job.cancel()
        known = self._screen.app.recall(self._choices.spec)
        if known is not None:
            self._learn(known)
        needs = self._choices.needs
        start = partial(self._screen.work, on_result=self._learn, on_error=self._refused)
        if known is None or known.study is None:
            source = known.chosen if known else self._choices.spec
            self._job = start(first_study, source, needs.rules, on_done=self.make)
        elif not known.final:
            self._job = start(prepare, known, needs)

    def _learn(self, findings: PreparedBoard) -> None:
        self._screen.app.remember(findings)
        if self.findings is None and findings.chosen.notices:
            self._screen.notice(" ".join(findings.chosen.notices))
        self.findings = findings
        self._changed()

    def _refused(self, error: InputError) -> None:
        if self.findings is None:
            self.fault = str(error)
            self._changed()
        self._screen.notice(str(error))
