"""The released home of `pacman_tui.strategy.study`."""

from pacman_tui.strategy.study import Study

__all__ = ["Study"]
