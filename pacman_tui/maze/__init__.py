"""Pac-Man boards: the data type, its analysis, random generators and file formats."""
