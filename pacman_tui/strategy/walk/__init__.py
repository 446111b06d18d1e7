"""The strategy as it is taught: the ghosts walk the board's tree, bag by bag.

`tree` knows which way Pac-Man lies from any bag, `best_tree` picks the board's one tree,
`next_bag` picks the next bag and moves the ghosts, and `lookout` finds Pac-Man a way through.
"""
