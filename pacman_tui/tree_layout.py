"""Where the nodes of a tree go, on screens and in figures alike."""

from collections.abc import Mapping, Sequence

Extent = tuple[int, int]
"""How far a node or a subtree reaches left (negative) and right of its centre line."""


def lay_out(
    children: Mapping[int, Sequence[int]], root: int, extents: Mapping[int, Extent], spacing: int
) -> dict[int, tuple[int, int]]:
    """Each node's position as (x of its centre, depth), parents first. The left edge is at x = 0.

    A parent is centred above its children, and subtrees are pushed together until their outlines
    are ``spacing`` apart.
    """
    order = [root]
    for node in order:
        order += children[node]
    offsets: dict[int, int] = {}
    outlines: dict[int, list[Extent]] = {}
    for node in reversed(order):
        xs, below = _side_by_side([outlines.pop(child) for child in children[node]], spacing)
        middle = xs[-1] // 2 if xs else 0
        middle = next((x for x in xs if abs(x - middle) <= 1), middle)  # no kink of one unit
        offsets.update((child, x - middle) for child, x in zip(children[node], xs, strict=True))
        ends = [*extents[node], *(x - middle for x in xs)]  # the lines to the children need room
        outlines[node] = [(min(ends), max(ends)), *((a - middle, b - middle) for a, b in below)]
    places = {root: (-min(left for left, _ in outlines[root]), 0)}
    for node in order:
        x, level = places[node]
        places.update((child, (x + offsets[child], level + 1)) for child in children[node])
    return places


def _side_by_side(outlines: list[list[Extent]], spacing: int) -> tuple[list[int], list[Extent]]:
    """Pack subtrees left to right. Return each one's x, and their joint extent at each depth.

    A subtree is given as its outline: its extent at each depth. The first subtree is at x = 0.
    """
    xs: list[int] = []
    whole: list[Extent] = []
    for outline in outlines:
        overlaps = (old[1] + spacing - new[0] for old, new in zip(whole, outline, strict=False))
        xs.append(x := max(overlaps, default=0))
        for level, (left, right) in enumerate(outline):
            first = whole[level][0] if level < len(whole) else left + x
            whole[level : level + 1] = [(first, right + x)]
    return xs, whole
