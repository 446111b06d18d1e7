"""The former home of `play_all`."""

from pacman_tui.matches.tournament import play_all

__all__ = ["play_all"]
