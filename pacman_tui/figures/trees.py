"""A tree of bags, drawn from its root downwards."""

from collections.abc import Mapping, Sequence

from pacman_tui.errors import TooCostly
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.panel import INK, MUTED, PAPER, Panel, label_width, short, text_width

MOST_BAGS = 500
_HEIGHT, _ROW, _APART, _NUMBER = 26, 46, 12, 11


def tree_panel(tree: LabelledTree, fills: Mapping[int, str]) -> Panel:
    """Each bag has its number beside it."""
    if not 0 < len(tree.bags) <= MOST_BAGS:
        raise TooCostly(f"a picture has 1 to {MOST_BAGS} bags, not {len(tree.bags):,}")
    clipped = LabelledTree([[*map(short, bag)] for bag in tree.bags], tree.edges)
    texts = [clipped.text(bag) for bag in range(len(tree.bags))]
    widths = [label_width(text, _HEIGHT) for text in texts]
    room = text_width(str(len(texts)), _NUMBER) + 4
    xs, rows = _lay_out(tree.edges, [(-width / 2 - room, width / 2) for width in widths])
    left = min(x - width / 2 for x, width in zip(xs, widths, strict=True)) - room
    right = max(x + width / 2 for x, width in zip(xs, widths, strict=True))
    # A wide fan of edges needs more height, or they would run along the bags.
    step = _ROW + max((abs(xs[up] - xs[down]) for up, down in tree.edges), default=0) // 20
    at = [(x - left, _HEIGHT / 2 + step * row) for x, row in zip(xs, rows, strict=True)]
    panel = Panel(right - left, _HEIGHT + step * max(rows))
    ends = (
        [(at[up][0], at[up][1] + _HEIGHT / 2), (at[down][0], at[down][1] - _HEIGHT / 2)]
        for up, down in tree.edges
    )
    panel.lines(ends, INK, 1.5)
    for bag, (x, y) in enumerate(at):
        panel.label((x, y), texts[bag], _HEIGHT, fills.get(bag, PAPER), corner=0.3)
        panel.text((x - widths[bag] / 2 - 4, y), str(bag), _NUMBER, MUTED, "end")
    return panel


def _lay_out(
    edges: Sequence[tuple[int, int]], extents: Sequence[tuple[float, float]]
) -> tuple[list[float], list[int]]:
    """Each bag's middle and row. Subtrees are pushed together until their outlines meet."""
    children: list[list[int]] = [[] for _ in extents]
    for parent, child in edges:
        children[parent].append(child)
    xs, rows = [0.0] * len(extents), [0] * len(extents)
    outlines: dict[int, list[tuple[float, float]]] = {}  # a subtree's left and right, by row
    for bag in reversed(range(len(extents))):
        below: list[tuple[float, float]] = []
        for child in children[bag]:
            outline = outlines.pop(child)
            overlaps = (old[1] + _APART - new[0] for old, new in zip(below, outline, strict=False))
            xs[child] = shift = max(overlaps, default=0)
            for row, (left, right) in enumerate(outline):
                first = below[row][0] if row < len(below) else left + shift
                below[row : row + 1] = [(first, right + shift)]
        middle = xs[children[bag][-1]] / 2 if below else 0
        for child in children[bag]:
            xs[child] -= middle
        outlines[bag] = [extents[bag], *((left - middle, right - middle) for left, right in below)]
    for parent, child in sorted(edges):
        xs[child] += xs[parent]
        rows[child] = rows[parent] + 1
    return xs, rows
