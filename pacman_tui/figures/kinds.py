"""The captioned SVG figures that are not animated: a board, its graph, its tree, a cut, zones.

The *tree* is a tree decomposition, whose nodes are *bags*: sets of junctions. A *cut* shows how one
bag splits the board. *Zones* are disjoint, connected sets of tiles.
"""

from collections.abc import Mapping, Sequence
from math import ceil

import networkx as nx

from pacman_tui.errors import TooCostly
from pacman_tui.figures.boards import GraphFigure, Labels, figure_of
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.panel import (
    INK,
    MUTED,
    PAPER,
    Panel,
    Shape,
    label_width,
    page,
    shade,
    short,
    text_width,
)
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.graphs import graph_board
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.tree_layout import lay_out

MOST_BAGS = 500
_HEIGHT, _ROW, _APART, _NUMBER = 26, 46, 12, 11


def board_svg(board: Board, title: str) -> str:
    return page([figure_of(board).board()], title)


def graph_svg(board: Board, title: str) -> str:
    return page([figure_of(board).graph()], title)


def tree_svg(
    tree: LabelledTree,
    title: str,
    bag: int | None = None,
    board: Board | None = None,
    fault: str = "",
) -> str:
    """An SVG of the tree, with any ``bag`` marked, ``board`` beside it and ``fault`` as caption."""
    beside = [] if board is None else [figure_of(board).board()]
    panel = tree_panel(tree, {} if bag is None else {tree.checked(bag): INK})[0]
    valid = f"A tree decomposition of width {tree.width}."
    return page([*beside, panel], title, f"Not a tree decomposition: {fault}." if fault else valid)


def cut_svg(board: Board, tree: BoardTree, labels: Labels, title: str, bag: int) -> str:
    """An SVG of the board and the tree, with a colour for each part that ``bag`` cuts off."""
    figure, labelled = figure_of(board, labels), LabelledTree.of_tiles(tree, labels)
    branches = tree.neighbours(labelled.checked(bag))
    sides = tree.sides(bag, board.tiles)
    fills = {bag: INK}
    for index, branch in enumerate(branches):
        fills.update((beyond, shade(index)) for beyond, _ in tree.beyond(branch, bag))
    parts = [sides.get(branch, ()) for branch in branches]
    panels = figure.cut(tree.bags[bag], parts), tree_panel(labelled, fills)[0]
    caption = f"Ghosts stand on bag {bag}: {labelled.text(bag)}."
    if len(branches) > 1:
        caption += " Every path from one shade to another passes through them."
    return page(panels, title, caption)


def zones_svg(facts: BoardFacts, title: str) -> str:
    """An SVG of the zones that prove the treewidth's lower bound, and the graph they shrink to."""
    figure = figure_of(facts.board)
    zones, width = facts.analysis.zones, facts.analysis.treewidth.lower
    small, numbers = graph_board(_contracted(facts.board, zones))
    fills = {tile: shade(number - 1) for tile, number in numbers.items()}
    caption = (
        "" if facts.board.names else "Zones are joined where a corridor crosses their border. "
    )
    caption += (
        f"Contracted to points, the {len(zones)} zones have treewidth {width}."
        f" So an infinitely fast Pac-Man escapes {count(width, 'flying ghost')} forever."
    )
    return page([figure.zones(zones), GraphFigure(small, corner=0.2).graph(fills)], title, caption)


def _contracted(board: Board, zones: Sequence[frozenset[Tile]]) -> "nx.Graph[int]":
    numbers = {tile: number for number, zone in enumerate(zones, 1) for tile in zone}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(1, len(zones) + 1))
    graph.add_edges_from(
        (numbers[one], numbers[other])
        for one, other in board.edges
        if one in numbers and other in numbers
    )
    return graph


def tree_panel(
    tree: LabelledTree, fills: Mapping[int, str]
) -> tuple[Panel, list[tuple[Shape, Shape]]]:
    """Draw the tree, root at the top. Return the panel, and each bag's box and text shapes."""
    if not 0 < len(tree.bags) <= MOST_BAGS:
        raise TooCostly(f"a picture has 1 to {MOST_BAGS} bags, not {len(tree.bags):,}")
    clipped = LabelledTree([[*map(short, bag)] for bag in tree.bags], tree.edges)
    texts = [clipped.text(bag) for bag in range(len(tree.bags))]
    widths = [label_width(text, _HEIGHT) for text in texts]
    room = text_width(str(len(texts)), _NUMBER) + 4
    children: dict[int, list[int]] = {bag: [] for bag in range(len(texts))}
    for parent, child in tree.edges:
        children[parent].append(child)
    extents = {bag: (-ceil(w / 2 + room), ceil(w / 2)) for bag, w in enumerate(widths)}
    places = lay_out(children, 0, extents, _APART)
    # A wide fan of edges needs more height, or they would run along the bags.
    step = _ROW + max((abs(places[a][0] - places[b][0]) for a, b in tree.edges), default=0) // 20
    at = [(places[bag][0], _HEIGHT / 2 + step * places[bag][1]) for bag in children]
    right = max(x + width / 2 for (x, _), width in zip(at, widths, strict=True))
    panel = Panel(right, max(y for _, y in at) + _HEIGHT / 2)
    ends = (
        [(at[up][0], at[up][1] + _HEIGHT / 2), (at[down][0], at[down][1] - _HEIGHT / 2)]
        for up, down in tree.edges
    )
    panel.lines(ends, INK, 1.5)
    shapes = []
    for bag, (x, y) in enumerate(at):
        shapes.append(panel.label((x, y), texts[bag], _HEIGHT, fills.get(bag, PAPER), corner=0.3))
        panel.text((x - widths[bag] / 2 - 4, y), str(bag), _NUMBER, MUTED, "end")
    return panel, shapes
