"""The tree of bags, and how far down it the ghosts have come."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from rich.text import Text

from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.page import Bags, heading
from pacman_tui.plural import count
from pacman_tui.ui.draw.tree import TreeDrawing, TreeNode
from pacman_tui.ui.widgets.text import Lines, wrap

if TYPE_CHECKING:
    from pacman_tui.strategy.intent import BagTree, Intent

_TITLE = "Tree of bags"
_MOST_BAGS = 90
"""Of a larger tree, only this many around the current bag are drawn."""
_LETTERED = ((99, 2), (6, 2), (4, 2), (3, 2), (2, 2), (1, 2))
_SHAPES = ((0, 6), (0, 4), (0, 2))
"""The first that fits of: steps from the current bag within which letters show, and spacing."""
_NOTHING: Mapping[int, str] = MappingProxyType({})


class TreeView(Lines):
    """Hangs from the bag at which the net began, so that the ghosts always go down it."""

    def __init__(self) -> None:
        super().__init__()
        self._bags = Bags(None, empty="")

    def show(
        self,
        tree: BagTree | None,
        node: int | None,
        labels: Mapping[Tile, str],
        empty: str = "These ghosts follow no tree.",
        *,
        intent: Intent | None = None,
        ghosts: Sequence[Tile] = (),
        branches: Mapping[int, str] = _NOTHING,
        cursor: int | None = None,
    ) -> None:
        self._bags = Bags(tree, node, labels, empty, intent, ghosts, branches, cursor)
        self.redraw_for(self._bags)

    def draw(self, width: int, height: int) -> list[Text]:
        return BagsDrawing(self._bags).lines(width, height)


class BagsDrawing:
    """Hangs from the bag at which the net began, so that the ghosts always go down it."""

    def __init__(self, bags: Bags) -> None:
        tree, intent = bags.tree, bags.intent
        self._tree, self._node, self._labels, self._empty = tree, bags.node, bags.labels, bags.empty
        self._branches = bags.branches
        self._focus = bags.node if bags.cursor is None else bags.cursor
        self._root = intent.root if intent and intent.tree is tree else 0
        self._posts = _posts(intent, bags.ghosts) if intent else {}

    def lines(self, width: int, height: int) -> list[Text]:
        tree, rows = self._tree, max(height - 1, 0)
        if tree is None:
            return [heading(_TITLE, width), *wrap(Text(self._empty, "muted"), width)]
        parents = _hung(tree, self._root)
        focus = self._root if self._focus is None else self._focus
        steps = {focus: 0}
        for bag, before in tree.beyond(focus, None, _MOST_BAGS)[1:]:
            assert before is not None
            steps[bag] = steps[before] + 1
        top = next(bag for bag in steps if parents[bag] not in steps)
        children = {
            bag: [
                near
                for near in sorted(tree.neighbours(bag))
                if near in steps and near != parents[bag]
            ]
            for bag in (top, *steps)
        }
        tones, ahead = self._tones(tree, parents)
        listed = sorted(steps, key=lambda bag: tones[bag] == "faint")
        for within, spacing in _LETTERED if self._labels else _SHAPES:
            nodes = {bag: self._box(tree, bag, tones[bag], steps[bag] <= within) for bag in listed}
            drawing = TreeDrawing(nodes, children, spacing)
            if drawing.width <= width:
                break
        x, y = drawing.places[focus]
        left = _window(x - width // 2, drawing.width, width)
        first = max(_window(y - rows // 3, drawing.height - 1, rows), -1)
        whole = count(len(tree.bags), "bag")
        aside = whole if self._node is None else f"{ahead:,} of {len(tree.bags):,} left"
        return [heading(_TITLE, width, aside), *drawing.rows(left, first, width, rows)]

    def _tones(self, tree: BagTree, parents: Mapping[int, int | None]) -> tuple[list[str], int]:
        """Each bag's tone, and the number that the ghosts may yet come to."""
        node = self._node
        tones = ["muted" if node is None else "faint"] * len(tree.bags)
        ahead = [] if node is None else tree.beyond(node, parents[node])
        while node is not None:
            tones[node], node = "accent", parents[node]
        for bag, _ in ahead[1:]:
            tones[bag] = "text"
        for near, tone in self._branches.items():
            for bag, _ in tree.beyond(near, self._focus):
                tones[bag] = tone
        return tones, len(ahead)

    def _box(self, tree: BagTree, bag: int, tone: str, lettered: bool) -> TreeNode:
        tiles, held = tree.bags[bag], bag == self._node
        names = [self._labels.get(tile, "") for tile in tiles]
        if bag == self._focus or (held and lettered):
            posts = self._posts if held else {}
            signs = [posts.get(tile, ("·", "bright")) for tile in tiles]
            marked = (
                Text(name or sign, style) for name, (sign, style) in zip(names, signs, strict=True)
            )
            face = Text.assemble(" ", Text(" ").join(marked), " ")
            return TreeNode(
                face, tone, "bold bag" if held else "accent", "" if self._labels else "bag"
            )
        if not (lettered and self._labels):
            return TreeNode(Text("■", "bold bag" if held else tone), tone)
        joint = "" if all(len(name) == 1 and name.isalpha() for name in names) else " "
        style = "muted on surface" if tone == "faint" else f"background on {tone}"
        return TreeNode(Text(f" {joint.join(names)} ", style), tone)


@lru_cache(maxsize=2)
def _hung(tree: BagTree, root: int) -> dict[int, int | None]:
    """Each bag's parent, when the tree hangs from ``root``."""
    return dict(tree.beyond(root, None))


def _posts(intent: Intent, ghosts: Sequence[Tile]) -> dict[Tile, tuple[str, str]]:
    """The sign and style of each junction of the bag: held, awaited, or the gap."""
    posts = {}
    orders = zip(ghosts, intent.roles, intent.targets, strict=False)
    for ghost, (here, role, target) in enumerate(orders):
        if role == "guard":
            posts[here] = "●", f"bold {ghost_tone(ghost)}"
        if role in ("guard", "walk", "slide") and target:
            posts.setdefault(target, ("○", ghost_tone(ghost)))
    if intent.gap:
        posts[intent.gap] = " ", "bold background on gap"
    return {tile: post for tile, post in posts.items() if tile in intent.bag}


def _window(start: int, whole: int, room: int) -> int:
    """Where a view begins: near ``start``, or round the whole if there is room for it."""
    return (whole - room) // 2 if whole <= room else min(max(start, 0), whole - room)
