"""The campaign: its map, and its levels."""
