"""Strategies with proofs: how enough ghosts catch Pac-Man, and how he escapes too few."""
