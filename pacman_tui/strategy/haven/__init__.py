"""The proof that too few ghosts lose: where Pac-Man is safe, whatever they do."""
