"""A rooted tree as boxes and connectors, each parent centred above its children."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.text import Text

from pacman_tui.modes.names import BOX_LINES, JOIN_DOWN, JOIN_LEFT, JOIN_RIGHT, JOIN_UP

_Outline = list[tuple[int, int]]
"""For each level of a subtree, its first and last column, counted from the middle of its top."""


class TreeNode(NamedTuple):
    face: Text
    tone: str
    """Of the connector that leads down to it."""
    frame: str = ""
    """The tone of a box round it. That makes its level three rows high."""
    title: str = ""
    """For the top of that box, if there is room."""

    @property
    def width(self) -> int:
        return self.face.cell_len + (2 if self.frame else 0)


class TreeDrawing:
    """``children`` starts with the root. ``spacing`` is the least columns from node to node."""

    def __init__(
        self, nodes: Mapping[int, TreeNode], children: Mapping[int, Sequence[int]], spacing: int
    ) -> None:
        self._nodes, self._children, self._spacing = nodes, children, spacing
        root = next(iter(children))
        self._offsets: dict[int, int] = {}
        outline = self._pack(root)
        left = min(first for first, _ in outline)
        self.width = max(last for _, last in outline) - left + 1
        self.places: dict[int, tuple[int, int]] = {}
        """The middle of each node."""
        self._forks: dict[int, int] = {}
        level, self.height = {root: -left}, 0
        while level:
            framed = any(nodes[node].frame for node in level)
            forked = any(nodes[node].frame and len(children[node]) > 1 for node in level)
            y = self.height + framed
            self.height = y + 1 + framed + (forked or not framed)
            for node, x in level.items():
                self.places[node] = x, y
                self._forks[node] = self.height - 1
            level = {c: x + self._offsets[c] for node, x in level.items() for c in children[node]}

    def rows(self, left: int, top: int, width: int, height: int) -> list[Text]:
        """The part of the drawing within a window."""
        cells = self._connectors()
        for node, (x, y) in self.places.items():
            face, _, frame, _ = self._nodes[node]
            if top - 1 <= y <= top + height:
                first = x - face.cell_len // 2
                if frame:
                    self._frame(cells, node, first - 1, first + face.cell_len)
                for sign in face.divide(range(1, len(face))):
                    cells[first, y] = sign
                    cells.update({(first + n, y): Text() for n in range(1, sign.cell_len)})
                    first += sign.cell_len
        return [
            Text.assemble(*(cells.get((x, y), " ") for x in range(left, left + width)))
            for y in range(top, top + height)
        ]

    def _pack(self, node: int) -> _Outline:
        """Put a node's subtrees side by side, as close as their outlines allow."""
        below: _Outline = []
        columns = []
        for child in self._children[node]:
            outline = self._pack(child)
            gaps = [one[1] - other[0] for one, other in zip(below, outline, strict=False)]
            at = max(gaps) + self._spacing if gaps else 0
            columns.append(at)
            moved = [(first + at, last + at) for first, last in outline]
            both = [(one[0], other[1]) for one, other in zip(below, moved, strict=False)]
            below = both + below[len(both) :] + moved[len(both) :]
        middle = (columns[0] + columns[-1]) // 2 if columns else 0
        middle = next((at for at in columns if abs(at - middle) <= 1), middle)
        offsets = [at - middle for at in columns]
        self._offsets.update(zip(self._children[node], offsets, strict=True))
        width = self._nodes[node].width
        ends = [-(width // 2), (width - 1) // 2, *offsets]
        return [(min(ends), max(ends)), *((a - middle, b - middle) for a, b in below)]

    def _connectors(self) -> dict[tuple[int, int], Text]:
        """Where lines share a cell, the child that is listed in ``nodes`` first gives the tone."""
        joins: defaultdict[tuple[int, int], int] = defaultdict(int)
        tones: dict[tuple[int, int], str] = {}
        parents = {child: node for node, below in self._children.items() for child in below}
        for child in (node for node in self._nodes if node in parents):
            (x, y), (to_x, to_y) = self.places[parents[child]], self.places[child]
            fork, step = self._forks[parents[child]], 1 if to_x > x else -1
            line = [(x, row) for row in range(y, fork)]
            line += [(column, fork) for column in range(x, to_x, step)]
            line += [(to_x, row) for row in range(fork, to_y + 1)]
            for one, other in pairwise(line):
                down = one[1] != other[1]
                joins[one] |= JOIN_DOWN if down else JOIN_RIGHT if step > 0 else JOIN_LEFT
                joins[other] |= JOIN_UP if down else JOIN_LEFT if step > 0 else JOIN_RIGHT
                tones.setdefault(one, self._nodes[child].tone)
        return {cell: Text(BOX_LINES[joins[cell]], tone) for cell, tone in tones.items()}

    def _frame(self, cells: dict[tuple[int, int], Text], node: int, first: int, last: int) -> None:
        (x, y), tone = self.places[node], self._nodes[node].frame
        above = "┴" if (x, y - 1) in cells else "─"
        below = "┬" if self._children[node] else "─"
        for row, (start, join, end) in ((y - 1, ("┌", above, "┐")), (y + 1, ("└", below, "┘"))):
            signs = start + "─" * (x - first - 1) + join + "─" * (last - x - 1) + end
            cells.update({(first + n, row): Text(sign, tone) for n, sign in enumerate(signs)})
        if len(title := self._nodes[node].title) < x - first:
            cells.update({(first + n, y - 1): Text(sign, tone) for n, sign in enumerate(title, 1)})
        cells[first, y] = cells[last, y] = Text("│", tone)
