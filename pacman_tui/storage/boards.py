"""Moved to `storage.progress`."""

from pacman_tui.storage.progress import fingerprint as fingerprint
