"""The released home of `pacman_tui.players.recording`."""

from pacman_tui.players.recording import Level, Recording

__all__ = ["Level", "Recording"]
