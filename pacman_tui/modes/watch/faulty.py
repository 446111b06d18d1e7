"""Moved."""

from pacman_tui.modes.watch.decomposition import FaultStory

__all__ = ["FaultStory"]
