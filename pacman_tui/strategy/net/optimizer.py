"""Moved to `strategy.net.plan`."""

from pacman_tui.strategy.net.plan import PlanOptimizer as PlanOptimizer
from pacman_tui.strategy.net.plan import Timer as Timer
from pacman_tui.strategy.net.plan import rerooted as rerooted
