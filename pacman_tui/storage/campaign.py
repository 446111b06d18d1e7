"""Moved to `storage.progress`."""

from pacman_tui.storage.progress import STARS as STARS
from pacman_tui.storage.progress import LevelRecord as LevelRecord
from pacman_tui.storage.progress import Records as Records
from pacman_tui.storage.progress import with_record as with_record
