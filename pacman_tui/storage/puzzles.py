"""Moved to `storage.progress`."""

from pacman_tui.storage.progress import PuzzleKey as PuzzleKey
