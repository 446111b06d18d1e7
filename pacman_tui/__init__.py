"""A terminal Pac-Man whose ghosts walk a tree decomposition of the maze."""
