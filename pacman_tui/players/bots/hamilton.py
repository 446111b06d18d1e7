"""Moved to `players.bots.routes`."""

from pacman_tui.players.bots.routes import hamiltonian_cycle as hamiltonian_cycle
