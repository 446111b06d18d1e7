"""The released names of `players.playback`."""

from pacman_tui.players.playback import playback, recover_intents

__all__ = ["playback", "recover_intents"]
