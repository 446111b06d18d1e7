"""Steering Pac-Man: in real time, or in dash."""
