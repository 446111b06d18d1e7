"""The choices that hold for every screen. They are read before the first frame."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from pacman_tui.storage.json_file import Format, JsonFile, check


@dataclass(frozen=True)
class Preferences:
    flashing: bool = True
    sound: bool | None = None
    """None until the player has chosen."""


_FORMAT = Format("preferences", Preferences(), lambda it: check(it, Preferences), asdict, "config")


def load(notify: Callable[[str], None]) -> Preferences:
    """The stored preferences, or the defaults. Any trouble goes to ``notify``."""
    return JsonFile(_FORMAT, notify).read()


def save(preferences: Preferences, notify: Callable[[str], None]) -> None:
    JsonFile(_FORMAT, notify).update(lambda _: preferences)
