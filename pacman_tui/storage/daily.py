"""Moved to `storage.progress`."""

from pacman_tui.storage.progress import DailyResult as DailyResult
from pacman_tui.storage.progress import Days as Days
from pacman_tui.storage.progress import with_try as with_try
