"""Games played turn by turn: the duel, and what the tour and the puzzles share with it."""
