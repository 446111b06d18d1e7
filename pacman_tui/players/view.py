"""The released home of `pacman_tui.game.view`."""

from pacman_tui.game.view import View

__all__ = ["View"]
