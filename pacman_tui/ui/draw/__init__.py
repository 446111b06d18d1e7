"""Turning a game into coloured cells, with no Textual."""
