"""Watching a game: its rounds on a timeline, animated and explained."""
