"""The ways into a recorded game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pacman_tui.modes.request import Request
from pacman_tui.players.recording import Recording
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.screens.replay.files import open_recording
from pacman_tui.ui.screens.replay.recording import ReplayScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.study import Study


def make_screen(request: Request) -> BaseScreen:
    """Replay the request's file, or without one the last game."""
    return ReplayScreen(open_recording(request.file))


def net_screen(recording: Recording, study: Study | None = None) -> BaseScreen:
    """Replay the last level from where the net that caught Pac-Man began to close."""
    return ReplayScreen(recording, study, net=True)


def review_screen(recording: Recording, study: Study | None = None) -> BaseScreen:
    """Look into the last capture. A game without one is simply replayed."""
    from pacman_tui.ui.screens.replay.mistake import MistakeScreen, until_capture

    cut = until_capture(recording, len(recording.levels), 0)
    return ReplayScreen(recording, study) if cut is None else MistakeScreen(cut, study)
