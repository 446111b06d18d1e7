"""Moved to `storage.json_file`."""

from pacman_tui.storage.json_file import MOST_MEGABYTES as MOST_MEGABYTES
