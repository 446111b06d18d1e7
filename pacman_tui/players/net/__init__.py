"""The net: a tree decomposition turned into marching orders, with a proved time to capture.

`plan` says which junction is taken in which territory, `orders` who goes where and for how long,
`tuning` looks for a quick plan, and `closing` carries one out, round by round.
"""
