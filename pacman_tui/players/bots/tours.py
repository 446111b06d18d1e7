"""Moved to `players.bots.routes`."""

from pacman_tui.players.bots.routes import closed_walk as closed_walk
