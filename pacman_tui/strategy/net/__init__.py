"""The `bags` hunter's strategy: a plan for the ghosts to catch Pac-Man fast, in a proved time.

`plan` says which junction to occupy next wherever Pac-Man is shut in, `orders` which ghost goes
where, and `executor` carries a plan out. `pockets` finds plans for too few ghosts.
"""
