"""The computer players: hunters, which move the ghosts, and bots, which move Pac-Man."""
