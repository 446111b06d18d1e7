"""Proved positions, to be solved on the board."""
