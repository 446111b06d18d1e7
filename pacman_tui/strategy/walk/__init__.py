"""The strategy as it is taught: the ghosts walk the board's tree, bag by bag.

`tree` knows which way Pac-Man lies from any bag, and `best_tree` picks the board's one tree.
`next_bag` chooses each bag, `orders` moves the ghosts to it, and `lookout` plays them ahead.
"""
