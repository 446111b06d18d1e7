"""The theorem: the net that catches Pac-Man, the haven that saves him, and finite speeds."""
