"""The tour: a tutorial that teaches the theory behind the game in short playable steps."""
