"""The net: a tree decomposition turned into marching orders, with a proved time to capture.

`plan` says which junction is taken in which territory, `orders` who goes where and for how long,
`optimizer` looks for a quick plan, and `executor` carries one out, round by round.
"""
