"""Moved to `strategy.team`."""

from pacman_tui.strategy.team import DistanceCache as DistanceCache
