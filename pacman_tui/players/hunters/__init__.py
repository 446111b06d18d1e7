"""The built-in hunters: the players that move the ghosts."""
