"""Saving a game's replay in a file that the player names."""

from __future__ import annotations

import itertools
import os
from typing import TYPE_CHECKING

from rich.text import Text

from pacman_tui.errors import InputError
from pacman_tui.modes.options import ReplayOptions
from pacman_tui.modes.page import Words

if TYPE_CHECKING:
    from pacman_tui.matches.recording import Recording
    from pacman_tui.modes.mode import Host


class ReplaySaver:
    """Asks where to save a recording. `words` then has the commands to watch or play it."""

    def __init__(self, host: Host, recording: Recording) -> None:
        self._host, self._recording = host, recording
        self.words: Words | None = None
        """None until the recording is saved."""
        usual = unused_name("pacman-replay.json")
        question = f"Save the replay in which file? Enter alone takes {usual}."
        host.ask(question, lambda name: self._save(name.strip() or usual))

    def _save(self, name: str, replacing: bool = False) -> None:
        if os.path.lexists(os.path.expanduser(name)) and not replacing:
            self._host.confirm(f"Replace {name}?", lambda: self._save(name, replacing=True))
        elif write_replay(self._host, self._recording, name):
            watch = ReplayOptions(name).command()
            words = Text.assemble("With that file, a friend watches:\n", (watch, "accent"))
            if play := self._recording.command:
                words += Text.assemble("\nOr plays the same game:\n", (play, "accent"))
            self.words = Words(words, "The replay is saved")
            self._host.say_on_exit(words.plain)


def write_replay(host: Host, recording: Recording, name: str) -> bool:
    """Write a recording to a file of the player's, or tell the player why that failed."""
    from pacman_tui.storage.recording_file import encode_recording, recording_output

    try:
        recording_output(name).write(lambda: encode_recording(recording))
    except InputError as error:
        host.notice(str(error))
        return False
    return True


def unused_name(name: str) -> str:
    """This file's name or, if it exists, the same with the first free number: game-2.json."""
    stem, suffix = os.path.splitext(name)
    names = (f"{stem}-{number}{suffix}" if number > 1 else name for number in itertools.count(1))
    return next(it for it in names if not os.path.lexists(os.path.expanduser(it)))
