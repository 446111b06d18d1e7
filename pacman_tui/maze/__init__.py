"""Boards: their junction graphs, thresholds, generators and file formats."""
