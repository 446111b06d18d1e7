"""Finding the recording that was asked for."""

from pathlib import Path

from pacman_tui.errors import InputError
from pacman_tui.players.recording import Recording
from pacman_tui.storage.recording_file import last_game_path, read_recording


def open_recording(file: str | None) -> Recording:
    """The recording in a file, or without one the last game."""
    if file is not None:
        return read_recording(Path(file))
    if not last_game_path().exists():
        raise InputError("no game has been played yet: try `pacman-tui play`, or name a recording")
    return read_recording(last_game_path())
