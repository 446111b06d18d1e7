"""Moved to `strategy.tactics.lookahead`."""

from pacman_tui.strategy.tactics.lookahead import Lookahead as Lookahead
from pacman_tui.strategy.tactics.lookahead import OutOfNodes as OutOfNodes
from pacman_tui.strategy.tactics.lookahead import Steps as Steps
from pacman_tui.strategy.tactics.lookahead import announcements as announcements
from pacman_tui.strategy.tactics.lookahead import runs as runs
