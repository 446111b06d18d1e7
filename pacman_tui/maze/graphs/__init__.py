"""Loading graphs, and turning a connected one into a board with a tile for each vertex."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.graph import read_graph
from pacman_tui.maze.limits import MAX_CELLS

if TYPE_CHECKING:
    import networkx as nx

    from pacman_tui.treewidth.decomposition import V

_STARTS = 12
"""How many vertices ghosts may start on. In a larger team, some ghosts share one."""


def load_graph(name: str) -> nx.Graph[Any]:
    """The graph in the file ``name``, or else the built-in graph so named, such as "petersen"."""
    from pacman_tui.maze.graphs.drawings import NAMES, named_graph

    path = os.path.expanduser(name)
    if not os.path.isfile(path) and (graph := named_graph(name)) is not None:
        return graph
    if os.path.exists(path) or os.path.dirname(name) or os.path.splitext(name)[1]:
        return read_graph(path)
    raise InputError(f"there is no file or graph named '{printable(name)}'; the names are {NAMES}")


def simple_graph(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    """A copy without directions, loops or repeated edges."""
    import networkx as nx

    simple: nx.Graph[Any] = nx.Graph(graph)
    simple.remove_edges_from(list(nx.selfloop_edges(simple)))
    return simple


def graph_board(graph: nx.Graph[Any]) -> tuple[Board, dict[Tile, Any]]:
    """A graph as a board, and the node on each tile. Directions, loops and repeats are dropped."""
    import networkx as nx

    from pacman_tui.maze.graphs.drawings import lay_out

    simple = simple_graph(graph)
    if len(simple) < 2:
        raise InputError("a game needs a graph of at least two vertices")
    if len(simple) > MAX_CELLS**2:
        raise InputError(f"a game takes a graph of at most {MAX_CELLS**2:,} vertices")
    if (pieces := nx.number_connected_components(simple)) > 1:
        raise InputError(f"this graph is in {pieces:,} pieces, and a game needs a connected one")
    # Even coordinates and a spare row and column, so that no two tiles touch.
    tiles = {node: (2 * x, 2 * y) for node, (x, y) in lay_out(simple).items()}
    nodes = {tiles[node]: node for node in sorted(tiles, key=lambda n: reading_order(tiles[n]))}
    *_, pacman = nodes
    steps = nx.single_source_shortest_path_length(simple, nodes[pacman])
    farthest = sorted(nodes, key=lambda tile: -steps[nodes[tile]])[:-1]
    labels = node_labels(simple)
    board = Board(
        max(x for x, _ in nodes) + 2,
        max(y for _, y in nodes) + 2,
        frozenset(nodes),
        pacman,
        tuple(farthest[:_STARTS]),
        links=frozenset((tiles[one], tiles[other]) for one, other in simple.edges),
        names=tuple(labels[node] for node in nodes.values()),
    )
    return board, nodes


def node_labels(nodes: Iterable[V]) -> dict[V, str]:
    """A different label for each node. A pair such as ``(1, 2)`` is written ``1,2``."""
    names: dict[str, V] = {}
    for node in nodes:
        name = printable(",".join(map(str, node)) if isinstance(node, tuple) else str(node))
        while not name.strip() or name in names:
            name += "'"
        names[name] = node
    return {node: name for name, node in names.items()}
