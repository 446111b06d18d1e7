"""Moved to `strategy.tactics.lookahead`."""

from pacman_tui.strategy.tactics.lookahead import going as going
from pacman_tui.strategy.tactics.lookahead import heading as heading
