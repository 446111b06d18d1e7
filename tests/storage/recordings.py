"""Recordings on disk, for the tests of any mode."""

from pacman_tui.storage.recording_file import encode_recording, recent_game_paths


def last_game_path():
    return recent_game_paths()[0]


def write_recording(path, recording):
    path.write_bytes(encode_recording(recording))
