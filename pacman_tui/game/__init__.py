"""The rules of the game: deterministic, with no clock and no I/O."""
