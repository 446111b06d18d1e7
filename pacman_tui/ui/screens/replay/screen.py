"""`replay`: a recorded game, with the controls of `watch`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from pacman_tui.matches.recording import Recording
from pacman_tui.modes.options import ReplayOptions
from pacman_tui.modes.watch.review import rewind_to_net, until_capture
from pacman_tui.storage.recording_file import open_recording
from pacman_tui.ui import keys
from pacman_tui.ui.bases.playback import EXPLORE, PACE, PLAYBACK_KEYS, REWIND
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import Key
from pacman_tui.ui.screens.replay.recording import RecordingScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


_KEY_REPEAT = 0.7
"""Presses of a held key come closer together than this many seconds."""


class ReplayScreen(RecordingScreen):
    KEYS = (
        *PLAYBACK_KEYS,
        Key(
            "< >",
            "level({})",
            "The level or game before or after",
            lambda screen: screen.part,
            when=lambda screen: len(screen.recording.levels) > 1,
        ),
        Key("v", "review", "Where did I go wrong?", "mistake"),
        *(EXPLORE, keys.BACK, PACE, REWIND, keys.OVERLAY),
    )
    MODE = "REPLAY"

    def __init__(
        self, recording: Recording, facts: BoardFacts | None = None, *, net: bool = False
    ) -> None:
        super().__init__(recording, facts, len(recording.levels) - 1 if net else 0)
        self._rewinds = self._wants_net = net
        self._held_until = self.app.clock() + _KEY_REPEAT if net else -math.inf

    def moving(self) -> bool:
        return not self._wants_net and super().moving()

    def reasons_found(self) -> None:
        if not self._wants_net:
            super().reasons_found()
            return
        playback = self.playback_of_level()
        playback.playhead.reading = True
        rewind_to_net(playback.playhead.timeline)
        self._wants_net = False
        self.load(playback)

    def status_line(self) -> tuple[str, str]:
        if self._rewinds and self.reasons is not None:
            return "Rewound, to show how you were caught. Esc goes back.", ""
        return super().status_line()

    def ended(self) -> None:
        self.action_level(1)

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
        from pacman_tui.ui.screens.replay.mistake import MistakeScreen

        assert self.playback is not None
        frame = self.playback.playhead.timeline.frame
        cut = until_capture(self.recording, self.number, frame.before.round - frame.is_ending)
        if cut is None:
            self.notice("Pac-Man is never caught in this game.")
        else:
            self.app.push_screen(MistakeScreen(cut, self._studies.get(cut.levels[-1].board)))


def make_screen(options: ReplayOptions) -> BaseScreen:
    """Replay a file, or without one the last game."""
    return ReplayScreen(open_recording(options.file))


def net_screen(recording: Recording, facts: BoardFacts | None = None) -> BaseScreen:
    """Replay the last level from where the net that caught Pac-Man began to close."""
    return ReplayScreen(recording, facts, net=True)


def review_screen(recording: Recording, facts: BoardFacts | None = None) -> BaseScreen:
    """Look into the last capture. A game without one is simply replayed."""
    from pacman_tui.ui.screens.replay.mistake import MistakeScreen

    cut = until_capture(recording, len(recording.levels), 0)
    return ReplayScreen(recording, facts) if cut is None else MistakeScreen(cut, facts)
