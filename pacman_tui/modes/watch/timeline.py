"""Moved."""

from pacman_tui.modes.watch.frames import Timeline

__all__ = ["Timeline"]
