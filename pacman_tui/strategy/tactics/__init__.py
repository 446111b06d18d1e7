"""Forced captures from one position, by proof search: for puzzles, hints and reviews of a game."""
