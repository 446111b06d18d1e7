"""``draw``: a figure for a slide or a handout."""

import os
from pathlib import Path

import click

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.api.report import analyze
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.loading import load_with_notices
from pacman_tui.errors import InputError, write_failure
from pacman_tui.figures import dot, kinds
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.trees import MOST_BAGS
from pacman_tui.files import write_atomically
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.graphs import node_labels
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.maze.source import BoardSpec

_EPILOG = """\b
Examples:
  pacman-tui draw cut --maze classic --bag 3 --output cut.svg
  pacman-tui draw tree --graph petersen --output tree.dot
"""


@click.command(epilog=_EPILOG)
@click.argument(
    "kind", type=click.Choice(["board", "graph", "tree", "cut", "zones"], case_sensitive=False)
)
@board_options
@graph_option
@click.option(
    "--output", "-o", required=True, metavar="FILE", help="A .svg, or a .dot for a graph or tree."
)
@click.option(
    "--bag",
    type=int,
    metavar="N",
    help="The bag that cuts, or that is marked in the tree, which shows their numbers.  "
    "[default for cut: 0]",
)
def command(kind: str, spec: BoardSpec, output: str, bag: int | None) -> None:
    """Draw a figure for a slide or a handout.

    \b
    board  the maze, with its junctions' labels
    graph  its junction graph, as vertices and edges
    tree   the tree decomposition that the ghosts walk
    cut    how one bag cuts the board and the tree
    zones  where Pac-Man escapes one ghost too few, and what that contracts to
    """
    path = Path(os.path.expanduser(output))
    as_dot = path.suffix.lower() in (".dot", ".gv")
    if not as_dot and path.suffix.lower() != ".svg":
        raise InputError(f"--output must end in .svg or .dot, and '{printable(output)}' does not")
    if as_dot and kind not in ("graph", "tree"):
        raise InputError(f"DOT is for graph and tree; draw {kind} to a .svg")
    if bag is not None and kind not in ("tree", "cut"):
        raise InputError("--bag goes with tree or cut")
    source = os.path.expanduser(spec.maze or spec.graph or "")
    if os.path.isfile(source) and os.path.isfile(path) and path.samefile(source):
        raise InputError(f"--output would overwrite {printable(output)}, which is being drawn")
    board = load_with_notices(spec)
    figure = _dot(kind, board, bag) if as_dot else _svg(kind, board, bag)
    try:
        write_atomically(path, figure.encode())
    except OSError as error:
        raise InputError(f"cannot write {printable(output)}: {write_failure(error)}") from None
    click.echo(f"Wrote {printable(output)}")


def _svg(kind: str, board: LoadedBoard, bag: int | None) -> str:
    title = f"{board.title}: {kind}"
    if kind in ("tree", "cut", "zones"):
        # Checked before solving, which would take minutes. No tree has more bags than vertices.
        size = len(board.graph if board.is_graph else JunctionGraph.of(board.board).vertices)
        if size > MOST_BAGS:
            raise InputError(f"this figure is for up to {MOST_BAGS} vertices, not {size:,}")
    if kind == "tree":
        return kinds.tree_svg(_tree(board), title, bag)
    if not board.is_on_screens:
        raise InputError(
            f"this figure is for a connected graph of 2 to {MOST_DRAWN} vertices; "
            "`draw graph` writes any graph to a .dot"
        )
    if kind == "cut":
        return kinds.cut_svg(board.facts, title, bag or 0)
    if kind == "zones":
        return kinds.zones_svg(board.facts, title)
    return (kinds.board_svg if kind == "board" else kinds.graph_svg)(board.board, title)


def _dot(kind: str, board: LoadedBoard, bag: int | None) -> str:
    if kind == "tree":
        return dot.tree_dot(_tree(board), bag)
    if board.is_graph:
        return dot.graph_dot(node_labels(board.graph), board.graph.edges())
    junctions = JunctionGraph.of(board.board)
    return dot.graph_dot(junctions.labels, junctions.edges)


def _tree(board: LoadedBoard) -> LabelledTree:
    if board.is_on_screens:
        return LabelledTree.on_screens(board.facts)
    return LabelledTree.of(analyze(board).decomposition, node_labels(board.graph))
