"""`replay`: a recorded game, with the controls of `watch`."""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import frames_of
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline, frames_to_keep
from pacman_tui.players.recording import Level, Recording
from pacman_tui.storage.playback import playback
from pacman_tui.ui.background import Job
from pacman_tui.ui.bases.playback import Playback, PlaybackScreen
from pacman_tui.ui.screens.replay.reasons import Reasons, reasons_for
from pacman_tui.ui.widgets.hints import Hint

if TYPE_CHECKING:
    from pacman_tui.strategy.study import Study

_RUN_UP = 20
"""The rounds shown before a capture that no net led to."""
_KEY_REPEAT = 0.7
"""Presses of a held key come closer together than this many seconds."""
_OTHER_PART = "The level or game before or after"


class RecordingScreen(PlaybackScreen):
    """Shows one level of a recording at once, and the hunter's reasons when they are recovered."""

    LONGEST_SKIP = sys.maxsize

    def __init__(self, recording: Recording, study: Study | None, number: int) -> None:
        super().__init__()
        self.recording = recording
        self.number = number
        self.reasons: Reasons | None = None
        self._studies = {study.board: study} if study else {}
        self._job: Job | None = None

    @property
    def level(self) -> Level:
        return self.recording.levels[self.number]

    @property
    def part(self) -> str:
        """What the recording is made of: the levels of one game, or games that each start anew."""
        return "level" if self.recording.levels[-1].settings.level > 1 else "game"

    @property
    def study(self) -> Study | None:
        return self._studies.get(self.level.board)

    def on_mount(self) -> None:
        self.show_level(self.number)

    def show_level(self, number: int) -> None:
        if self._job is not None:
            self._job.cancel()
        self.number, self.reasons = number, None
        self.panel.gauge.show(self.level.settings.ghosts, None)
        self.load(self.film_of_level())
        self._job = self.work(
            reasons_for,
            self.level,
            self.study,
            on_result=self._recovered,
            on_error=lambda error: self._recovered(Reasons(None, None, str(error))),
        )

    def film_of_level(self) -> Playback:
        level, intents = self.level, self.reasons and self.reasons.intents
        timeline = Timeline(
            lambda: frames_of(playback(level, intents), len(level.rounds)),
            frames_to_keep(level.board),
        )
        labels = JunctionGraph.of(level.board).labels if intents and level.hunter == "bags" else {}
        levels = len(self.recording.levels)
        return Playback(
            Playhead(timeline, level.engine, reading=bool(level.pacman)),
            f"{self.part} {self.number + 1} of {levels}" if levels > 1 else level.title,
            level.hunter or "player",
            level.pacman or "player",
            labels,
            Narrator(level.engine, labels, level.hunter if intents else ""),
        )

    def _recovered(self, reasons: Reasons) -> None:
        self.reasons = reasons
        self.panel.gauge.show(self.level.settings.ghosts, reasons.threshold, reasons.outlook)
        self.reasons_found()

    def reasons_found(self) -> None:
        """Carry on from the same moment, now with the overlay."""
        assert self.film is not None
        film = self.film_of_level()
        film.playhead.take_over(self.film.playhead)
        self.load(film)

    def status_line(self) -> tuple[str, str]:
        if self.reasons is None:
            return "Working out the ghosts' plans...", ""
        return "", self.recording.command


class ReplayScreen(RecordingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("less_than_sign,comma", "level(-1)", _OTHER_PART, key_display="<"),
        Binding("greater_than_sign,full_stop", "level(1)", _OTHER_PART, key_display=">"),
        Binding("v", "review", "Where did I go wrong?"),
    ]
    MODE = "REPLAY"

    def __init__(
        self, recording: Recording, study: Study | None = None, *, net: bool = False
    ) -> None:
        super().__init__(recording, study, len(recording.levels) - 1 if net else 0)
        self._rewinds = self._wants_net = net
        self._held_until = self.app.clock() + _KEY_REPEAT if net else -math.inf

    def moving(self) -> bool:
        return not self._wants_net and super().moving()

    def reasons_found(self) -> None:
        if not self._wants_net:
            super().reasons_found()
            return
        film = self.film_of_level()
        timeline, film.playhead.reading = film.playhead.timeline, True
        timeline.seek(sys.maxsize)
        end = timeline.frame
        timeline.seek_round(end.promise.made if end.promise else max(end.before.round - _RUN_UP, 0))
        self._wants_net = False
        self.load(film)

    def status_line(self) -> tuple[str, str]:
        if self._rewinds and self.reasons is not None:
            return "Rewound, to show how you were caught. Esc goes back.", ""
        return super().status_line()

    def ended(self) -> None:
        self.action_level(1)

    def own_hints(self) -> list[Hint]:
        return [
            *[Hint("< >", self.part, "level(1)")] * (len(self.recording.levels) > 1),
            Hint("v", "mistake", "review"),
            Hint("Esc", "back", "back"),
            Hint("[ ]", "pace", "pace(1)"),
            Hint("Home", "rewind", "rewind"),
            Hint("o", "overlay", "overlay"),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "level":
            return len(self.recording.levels) > 1
        return super().check_action(action, parameters)

    def action_pause(self) -> None:
        """A dash ends with Space held down, and its repeats are not meant for this screen."""
        if self.app.clock() < self._held_until:
            self._held_until = self.app.clock() + _KEY_REPEAT
        else:
            super().action_pause()

    def action_level(self, step: int) -> None:
        if 0 <= self.number + step < len(self.recording.levels):
            self.show_level(self.number + step)

    def action_review(self) -> None:
        """Look into the next capture, or else into the latest."""
        from pacman_tui.ui.screens.replay.mistake import MistakeScreen, until_capture

        assert self.film is not None
        frame = self.film.playhead.timeline.frame
        cut = until_capture(self.recording, self.number, frame.before.round - frame.is_ending)
        if cut is None:
            self.notice("Pac-Man is never caught in this game.")
        else:
            self.app.push_screen(MistakeScreen(cut, self._studies.get(cut.levels[-1].board)))
