"""The strategy of the `bags` hunter: a plan for a quick capture, with a proved time limit.

`plan` says which junction is taken in which territory, `orders` who goes where and for how long,
and `executor` carries a plan out. `pockets` finds plans for a team that is too small.
"""
