"""The proof that one ghost fewer is not enough: where Pac-Man is safe, whatever the ghosts do.

`search` solves the game on a few zones, `haven` lifts the answer to the board, and `checker` tests
it against every move of one ghost on the zones.
"""
