"""The tree decomposition, with the way that the ghosts have taken down it."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.text import Text
from textual import events

from pacman_tui.maze.board import Tile, reading_order
from pacman_tui.plural import count
from pacman_tui.strategy.intent import BagTree
from pacman_tui.ui.widgets.text import Lines, clip, heading, spread, wrap

_DEEPEST = 12
"""Levels of indentation that are kept. Only a tree of thousands of bags has more."""


class _Row(NamedTuple):
    bag: int
    rails: str
    """The lines that pass to the left of the bag."""


class _Outline:
    """One row a bag, parents first, laid out like a railway.

    A bag's largest subtree carries straight on below it, and the others branch off to the right
    first. So a long chain needs no indentation, and n bags never need more than log2(n) levels.
    """

    def __init__(self, tree: BagTree) -> None:
        self.tree = tree
        self.sizes = [1] * len(tree.bags)
        for bag in reversed(range(len(tree.bags))):
            if (parent := tree.parents[bag]) is not None:
                self.sizes[parent] += self.sizes[bag]
        self.rows: list[_Row] = []
        self.row_of: dict[int, int] = {}
        stack = [(0, 0, False)] if tree.bags else []
        while stack:
            bag, depth, branches = stack.pop()
            rails = "│ " * min(depth, _DEEPEST)
            self.row_of[bag] = len(self.rows)
            self.rows.append(_Row(bag, rails[:-2] + "├─" if branches else rails))
            children = sorted(tree.children[bag], key=lambda child: -self.sizes[child])
            stack += [(child, depth + (i > 0), i > 0) for i, child in enumerate(children)]

    def is_below(self, bag: int, ancestor: int) -> bool:
        return 0 <= self.row_of[bag] - self.row_of[ancestor] < self.sizes[ancestor]


class TreeView(Lines):
    """Follows the current bag, and the mouse wheel until that bag changes."""

    def __init__(self, title: str = "Decomposition") -> None:
        super().__init__()
        self._title = title
        self._outline: _Outline | None = None
        self._node: int | None = None
        self._labels: Mapping[Tile, str] = {}
        self._empty, self._idle = "", False
        self._wheel = 0

    def show(
        self,
        tree: BagTree | None,
        node: int | None,
        labels: Mapping[Tile, str],
        empty: str = "These ghosts follow no decomposition.",
        *,
        idle: bool = False,
    ) -> None:
        """An ``idle`` tree is one that the ghosts are not following just now."""
        if tree is not (self._outline and self._outline.tree):
            self._outline = _Outline(tree) if tree else None
        if node != self._node:
            self._wheel = 0
        self._node, self._labels, self._empty, self._idle = node, labels, empty, idle
        self.redraw_for(self._outline, node, labels, empty, idle)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel += 2
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel -= 2
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        outline, room = self._outline, max(height - 1, 0)
        if outline is None:
            return [heading(self._title, width), *wrap(Text(self._empty, "muted"), width)]
        total, node = len(outline.rows), self._node
        aside = count(total, "bag")
        if node is not None:
            aside = f"{outline.sizes[node]:,} of {aside} left"
        elif self._idle:
            aside = "no net just now"
        last = max(total - room, 0)
        home = min(max(outline.row_of[node or 0] - (room - 1) // 2, 0), last) if total else 0
        first = min(max(home + self._wheel, 0), last)
        self._wheel = first - home
        lines = [self._line(outline, row, width - 3) for row in outline.rows[first : first + room]]
        if first > 0 and lines:
            lines[0] = _with_arrow(lines[0], "▲", width)
        if first < last and lines:
            lines[-1] = _with_arrow(lines[-1], "▼", width)
        return [heading(self._title, width, aside), *lines]

    def _line(self, outline: _Outline, row: _Row, width: int) -> Text:
        bag, node = row.bag, self._node
        tiles = sorted(outline.tree.bags[bag], key=reading_order)
        names = " ".join(self._labels.get(tile) or f"{tile[0]},{tile[1]}" for tile in tiles)
        rails = Text(row.rails[-max(width // 4 * 2, 2) :], "faint")
        ahead = not self._idle if node is None else outline.is_below(bag, node)
        if bag == node:
            parts = Text.assemble(("►", "bold pacman"), (f" {names} ", "bold background on bag"))
        elif ahead:
            parts = Text.assemble(("• ", "territory"), names)
        elif node is not None and outline.is_below(node, bag):
            parts = Text.assemble(("● ", "accent"), (names, "accent"))
        else:
            parts = Text(f"· {names}", "faint")
        return clip(Text.assemble(rails, parts), width)


def _with_arrow(line: Text, arrow: str, width: int) -> Text:
    return spread(line, Text(arrow, "muted"), width)
