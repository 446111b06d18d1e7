"""The functions that ``import pacman_tui`` offers; docs/python.md describes them."""
