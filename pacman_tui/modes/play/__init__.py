"""Steering Pac-Man: in real time, or in dash, where he is infinitely fast."""
