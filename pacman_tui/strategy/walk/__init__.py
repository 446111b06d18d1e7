"""The textbook strategy: the ghosts walk a tree decomposition, one bag of junctions at a time.

`tree` knows which way Pac-Man lies from any bag, and `best_tree` picks the board's tree. `next_bag`
chooses each bag, `orders` moves the ghosts to it, and `lookout` predicts their moves.
"""
