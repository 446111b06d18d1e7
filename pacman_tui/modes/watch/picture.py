"""Moved."""

from pacman_tui.modes.watch.playhead import scene_at

__all__ = ["scene_at"]
