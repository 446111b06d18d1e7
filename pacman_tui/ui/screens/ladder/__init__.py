"""The ladder: one board, and one more ghost on each rung."""
