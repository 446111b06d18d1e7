"""Hunters and Pac-Man bots, behind the interface that users' bots get."""
