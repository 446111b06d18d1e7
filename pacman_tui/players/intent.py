"""The released home of `pacman_tui.strategy.intent`."""

from pacman_tui.strategy.intent import BagTree, Intent, Phase, Role

__all__ = ["BagTree", "Intent", "Phase", "Role"]
