"""Solvers for any two-player game: attractors and proof-number search."""
