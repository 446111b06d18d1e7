"""What the turn-by-turn modes share: the duel, the tour and puzzles."""
