"""The old home of `GivenTreeHunter`."""

from pacman_tui.players.hunters.tree import GivenTreeHunter

__all__ = ["GivenTreeHunter"]
