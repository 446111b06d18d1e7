"""The figures that can be asked for by name, with their captions."""

from collections.abc import Sequence

import networkx as nx

from pacman_tui.figures.graphs import GraphFigure
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.mazes import MazeFigure
from pacman_tui.figures.panel import INK, page, shade
from pacman_tui.figures.trees import tree_panel
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.graphs import graph_board
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts


def board_svg(board: Board, title: str) -> str:
    return page([_figure(board).board()], title)


def graph_svg(board: Board, title: str) -> str:
    return page([_figure(board).graph()], title)


def tree_svg(
    tree: LabelledTree, title: str, bag: int | None = None, board: Board | None = None
) -> str:
    """The tree, with one bag marked, and beside its board if that is given."""
    beside = [] if board is None else [_figure(board).board()]
    panel = tree_panel(tree, {} if bag is None else {tree.checked(bag): INK})
    return page([*beside, panel], title, f"A tree decomposition of width {tree.width}.")


def cut_svg(facts: BoardFacts, title: str, bag: int) -> str:
    """The board and the tree, with each of a bag's branches in a shade of its own."""
    figure = _figure(facts.board)
    tree, labelled = facts.tree, LabelledTree.on_screens(facts)
    branches = tree.neighbours(labelled.checked(bag))
    sides = tree.sides(bag, facts.board.tiles)
    fills = {bag: INK}
    for index, branch in enumerate(branches):
        fills.update((beyond, shade(index)) for beyond, _ in tree.beyond(branch, bag))
    parts = [sides.get(branch, ()) for branch in branches]
    panels = figure.cut(tree.bags[bag], parts), tree_panel(labelled, fills)
    caption = f"Ghosts stand on bag {bag}: {labelled.text(bag)}."
    if len(branches) > 1:
        caption += " Every path from one shade to another passes through them."
    return page(panels, title, caption)


def zones_svg(facts: BoardFacts, title: str) -> str:
    """The zones that prove the lower bound, beside the graph that they contract to."""
    figure = _figure(facts.board)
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
    return page([figure.zones(zones), GraphFigure(small, 0.2).graph(fills)], title, caption)


def _figure(board: Board) -> MazeFigure | GraphFigure:
    """Raises TooCostly if the board is too large to draw."""
    return GraphFigure(board) if board.names else MazeFigure(board)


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
