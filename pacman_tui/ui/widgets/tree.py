"""The tree of bags (sets of junctions that the ghosts stand on), and their progress down it.

It hangs from the bag at which the ghosts began, so they always go down it. A tree that does not
fit is pruned, and each branch that is left out becomes a count of its bags, such as "12 more".
A face is a node's text, a tone is a colour's name, and the gap is a junction left unguarded.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.page import Bags, heading
from pacman_tui.plural import count
from pacman_tui.tree_layout import lay_out
from pacman_tui.ui.draw.canvas import box_lines
from pacman_tui.ui.widgets.text import wrap

if TYPE_CHECKING:
    from pacman_tui.strategy.intent import BagTree

_TITLE = "Tree of bags"
_MOST_BAGS = 90
_LETTERED = ((99, 2), (3, 2), (2, 2), (1, 2))
_SHAPES = ((0, 6), (0, 4), (0, 2))
"""The styles to try: the steps from the bag in view within which letters show, and the spacing."""

_Sign = tuple[str, str]
"""Some text and its style."""
_Cells = dict[tuple[int, int], _Sign]


class _Sketch(NamedTuple):
    """What the layout of a tree depends on. ``focus`` is the bag in view, which has a frame."""

    tree: BagTree
    root: int
    focus: int
    names: tuple[tuple[Tile, str], ...]


class _Layout(NamedTuple):
    children: dict[int, list[int]]
    faces: dict[int, str]
    places: dict[int, tuple[int, int]]
    """The column of each node's middle, and its row."""
    width: int
    height: int


def bags_lines(bags: Bags, width: int, height: int, gap: Tile | None = None) -> list[Text]:
    """A heading, and the tree in the rows under it. ``gap`` is the one that the board shows."""
    if (tree := bags.tree) is None:
        return [heading(_TITLE, width), *wrap(Text(bags.empty, "muted"), width)]
    root = bags.intent.root if bags.intent and bags.intent.tree is tree else 0
    focus = next(bag for bag in (bags.cursor, bags.node, root) if bag is not None)
    sketch = _Sketch(tree, root, focus, tuple(bags.labels.items()))
    held = _junctions(bags, tree.bags[focus], gap, focus == bags.node)
    return _lines(
        sketch, bags.node, tuple(bags.branches.items()), held, (width, max(height - 1, 0))
    )


@lru_cache(maxsize=2)
def _lines(
    sketch: _Sketch,
    node: int | None,
    branches: tuple[tuple[int, str], ...],
    held: tuple[_Sign, ...],
    size: tuple[int, int],
) -> list[Text]:
    (width, rows), focus, layout = size, sketch.focus, _best_layout(sketch, *size)
    tones, ahead = _tones(sketch, node, branches)
    cells = _connectors(layout, tones, focus)
    for bag, face in layout.faces.items():
        box = _box(face, "bag" if bag == node else tones[bag])
        _write(cells, layout.places[bag], held if bag == focus else [box])
    _frame(cells, layout, focus, "bold bag" if focus == node else "accent")
    top = min(max(layout.places[focus][1] - rows // 2, 0), max(layout.height - rows, 0))
    left = (layout.width - width) // 2
    lines = [_line(cells, y, range(left, left + width)) for y in range(top, top + rows)]
    aside = count(len(tones), "bag") if node is None else f"{count(ahead, 'bag')} left"
    return [heading(_TITLE, width, aside), *lines]


@lru_cache(maxsize=2)
def _parents(tree: BagTree, root: int) -> dict[int, int | None]:
    """Each bag's parent, when the tree hangs from ``root``."""
    return dict(tree.beyond(root, None))


@lru_cache(maxsize=4)
def _best_layout(sketch: _Sketch, width: int, rows: int) -> _Layout:
    """Lay out the whole tree in the first style that fits, or else the bags nearest the focus."""
    steps, order = _nearest_first(sketch)
    styles = _LETTERED if sketch.names else _SHAPES

    def overflows(shown: int, style: tuple[int, int] = styles[-2]) -> bool:
        layout = _lay_out(sketch, order[:shown], steps, *style)
        return layout.width > width or layout.height > rows

    if not overflows(len(order), styles[-1]):
        style = next(style for style in styles if not overflows(len(order), style))
        return _lay_out(sketch, order, steps, *style)
    shown = max(bisect_left(range(1, len(order)), True, key=overflows), 1)
    return _lay_out(sketch, order[:shown], steps, *styles[-2])


def _nearest_first(sketch: _Sketch) -> tuple[dict[int, int], list[int]]:
    """Each bag's distance from the one in view, and the bags sorted by their priority for room.

    What lies ahead of the ghosts matters more than what is behind them.
    """
    parents = _parents(sketch.tree, sketch.root)
    steps, costs = {sketch.focus: 0}, {sketch.focus: 0}
    for bag, before in sketch.tree.beyond(sketch.focus, None, _MOST_BAGS)[1:]:
        assert before is not None
        steps[bag] = steps[before] + 1
        costs[bag] = costs[before] + (3 if parents[before] == bag else 1)
    return steps, sorted(costs, key=costs.__getitem__)


def _lay_out(
    sketch: _Sketch, shown: list[int], steps: dict[int, int], within: int, spacing: int
) -> _Layout:
    tree, names = sketch.tree, dict(sketch.names)
    faces = {bag: _face(tree.bags[bag], names if steps[bag] <= within else {}) for bag in shown}
    faces[sketch.focus] = f"  {' '.join(names.get(t, '·') for t in tree.bags[sketch.focus])}  "
    children, top = _add_counts(sketch, faces)
    extents = {bag: (-(cell_len(it) // 2), (cell_len(it) - 1) // 2) for bag, it in faces.items()}
    levels = lay_out(children, top, extents, spacing)
    # The frame takes a row above its level. Its foot is the row for lines, unless they fork.
    framed, forks = levels[sketch.focus][1], len(children[sketch.focus]) > 1
    places = {
        bag: (x, 2 * level + (level >= framed) + (level > framed) * forks)
        for bag, (x, level) in levels.items()
    }
    width = max(x + extents[bag][1] for bag, (x, _) in places.items()) + 1
    height = max(y + (bag == sketch.focus) for bag, (_, y) in places.items()) + 1
    return _Layout(children, faces, places, width, height)


def _add_counts(sketch: _Sketch, faces: dict[int, str]) -> tuple[dict[int, list[int]], int]:
    """Add "12 more" nodes to ``faces`` for pruned branches.

    Return each node's children, and the top node.
    """
    tree, parents, shown = sketch.tree, _parents(sketch.tree, sketch.root), [*faces]
    top = next(bag for bag in shown if parents[bag] not in faces)
    children: dict[int, list[int]] = {}
    for bag in shown:
        below = sorted(set(tree.neighbours(bag)) - {parents[bag]})
        hidden = [child for child in below if child not in faces]
        children[bag] = sorted({*below} - {*hidden[1:]})
        if hidden:  # the first of them stands for all
            faces[hidden[0]], children[hidden[0]] = _count_face(tree, tuple(hidden), bag), []
    if (above := parents[top]) is not None:
        faces[above], children[above], top = _count_face(tree, (above,), top), [top], above
    return children, top


@lru_cache(maxsize=1024)
def _count_face(tree: BagTree, branches: tuple[int, ...], bag: int) -> str:
    """The face that replaces a bag's pruned branches: "12 more", or a square for one bag."""
    hidden = sum(len(tree.beyond(near, bag)) for near in branches)
    return "■" if hidden == 1 else f"{hidden} more"


def _face(tiles: tuple[Tile, ...], names: dict[Tile, str]) -> str:
    """A bag's letters, if all of its junctions have them."""
    if not (names and names.keys() >= set(tiles)):
        return "■"
    letters = [names[tile] for tile in tiles]
    joint = "" if all(len(name) == 1 and name.isalpha() for name in letters) else " "
    return f" {joint.join(letters)} "


def _tones(
    sketch: _Sketch, node: int | None, branches: Sequence[tuple[int, str]]
) -> tuple[list[str], int]:
    """Each bag's tone, and the number of bags in the subtree of ``node``, the ghosts' bag.

    ``branches`` pairs neighbours of the bag in view with a tone for all the bags on that side.
    """
    tree, parents = sketch.tree, _parents(sketch.tree, sketch.root)
    tones = ["muted" if node is None else "faint"] * len(tree.bags)
    ahead = [] if node is None else tree.beyond(node, parents[node])
    for bag, _ in ahead:
        tones[bag] = "territory"
    for near, tone in branches:
        for bag, _ in tree.beyond(near, sketch.focus):
            tones[bag] = tone
    return tones, len(ahead)


def _box(face: str, tone: str) -> _Sign:
    if not face.startswith(" "):
        return face, "muted" if tone == "faint" and face != "■" else tone
    return face, "muted on surface" if tone == "faint" else f"background on {tone}"


def _junctions(bags: Bags, bag: Sequence[Tile], gap: Tile | None, held: bool) -> tuple[_Sign, ...]:
    """The styled letter or sign for each junction of ``bag``.

    If it is the ghosts' bag (``held``), they mark where ghosts stand or are going, and the gap.
    """
    posts: dict[Tile, _Sign] = {}
    if bags.intent and held:
        orders = zip(bags.ghosts, bags.intent.roles, bags.intent.targets, strict=False)
        for ghost, (here, role, target) in enumerate(orders):
            if role in ("guard", "walk", "slide") and target:
                posts.setdefault(target, ("x", ghost_tone(ghost)))
            if role == "guard":
                posts[here] = "●", f"bold {ghost_tone(ghost)}"
        posts |= {gap: (" ", "bold background on gap")} if gap else {}
    signs = [("  ", "")]
    for tile in bag:
        sign, style = posts.get(tile, ("·", "bright"))
        signs += (bags.labels.get(tile, sign), style), (" ", "")
    return *signs, (" ", "")


def _write(cells: _Cells, middle: tuple[int, int], signs: Sequence[_Sign]) -> None:
    """Write signs centred on ``middle``. A wide character leaves its second cell empty."""
    x, y = middle[0] - sum(cell_len(text) for text, _ in signs) // 2, middle[1]
    for text, style in signs:
        for character in text:
            cells.update({(x + on, y): ("", style) for on in range(cell_len(character))})
            cells[x, y] = character, style
            x += cell_len(character)


def _connectors(layout: _Layout, tones: list[str], framed: int) -> _Cells:
    """The lines from each bag to its children. Where they overlap, a bright one wins."""
    routes = []
    for bag, below in layout.children.items():
        for child in below:
            (x, y), (to_x, to_y) = layout.places[bag], layout.places[child]
            turn = to_y - 1 if bag == framed else y + 1
            routes.append(([(x, y), (x, turn), (to_x, turn), (to_x, to_y)], tones[child]))
    return box_lines(sorted(routes, key=lambda route: route[1] != "faint"))


def _frame(cells: _Cells, layout: _Layout, bag: int, style: str) -> None:
    (x, y), size = layout.places[bag], cell_len(layout.faces[bag])
    first = x - size // 2
    above, below = "┴" if (x, y - 1) in cells else "─", "┬" if layout.children[bag] else "─"
    for row, (start, join, end) in (y - 1, ("┌", above, "┐")), (y + 1, ("└", below, "┘")):
        line = start + "─" * (x - first - 1) + join + "─" * (first + size - x - 2) + end
        _write(cells, (x, row), [(line, style)])
    cells[first, y] = cells[first + size - 1, y] = "│", style


def _line(cells: _Cells, y: int, columns: range) -> Text:
    runs = groupby((cells.get((x, y), (" ", "")) for x in columns), key=itemgetter(1))
    return Text.assemble(*(("".join(map(itemgetter(0), run)), style) for style, run in runs))
