"""Exact solvers for who wins when the ghosts move a tile a round and Pac-Man's speed is finite."""
