"""Moved to `players.bots.evader`."""

from pacman_tui.players.bots.evader import RandomPacman as RandomPacman
