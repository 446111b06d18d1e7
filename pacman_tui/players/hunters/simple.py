"""Moved to `players.hunters.pursuit`."""

from pacman_tui.players.hunters.pursuit import ChaseHunter as ChaseHunter
from pacman_tui.players.hunters.pursuit import RandomHunter as RandomHunter
from pacman_tui.players.hunters.pursuit import SimpleHunter as SimpleHunter
