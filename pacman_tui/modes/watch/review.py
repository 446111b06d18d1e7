"""Moved."""

from pacman_tui.modes.watch.replay import make_mode

__all__ = ["make_mode"]
