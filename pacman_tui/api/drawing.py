"""Figures of a board or a graph, for a notebook or for files.

The `KINDS` are the board; its graph of junctions; its *tree* decomposition, whose nodes are *bags*
of junctions; the *cut* that one bag makes in the board; the *zones*, sets of tiles that prove a
lower bound on the treewidth; and the *walk*, an animation of the ghosts going from bag to bag.
"""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pacman_tui.api.boards import LoadedBoard, Source, load
from pacman_tui.api.checking import Checker, Submission
from pacman_tui.api.keywords import checking_keywords, rules_for
from pacman_tui.api.report import analyze
from pacman_tui.errors import InputError, whole_number, write_failure
from pacman_tui.figures import dot, kinds
from pacman_tui.figures.boards import Labels
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.panel import is_figure
from pacman_tui.figures.walk import WalkFigure
from pacman_tui.files import FileName, OutputFile
from pacman_tui.game.settings import Rules
from pacman_tui.maze.graphs import node_labels
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth import Decomposition

KINDS = "board", "graph", "tree", "cut", "zones", "walk"
_GOES_WITH = {
    "bag": ("tree", "cut"),
    "decomposition": ("tree", "cut", "walk"),
    **dict.fromkeys(("ghosts", "rules", "frames"), ("walk",)),
}
_DOT_MARK = "// Drawn by pacman-tui\n"


@dataclass(frozen=True)
class Figure:
    """A picture that shows itself in a notebook."""

    text: str = field(repr=False)
    """The picture's source: SVG, or Graphviz DOT if it was drawn to a ``.dot`` file."""
    frames: tuple[Figure, ...] = field(default=(), repr=False)
    """For a figure of the kind "walk", a still picture of each stage. Otherwise empty."""

    def _repr_svg_(self) -> str | None:
        return self.text if self.text.startswith("<") else None


@checking_keywords
def draw(
    board: Source,
    kind: str = "board",
    *,
    bag: int | None = None,
    decomposition: Submission | None = None,
    ghosts: int | None = None,
    rules: Rules | None = None,
    output: FileName | None = None,
    frames: FileName | None = None,
) -> Figure:
    """Draw a figure of one of `KINDS`, and save it to any file ``output`` or folder ``frames``.

    ``decomposition`` is anything that `check` takes. `tree` draws one that breaks a rule, with its
    fault; `cut` and `walk` refuse it. Only an earlier figure is ever replaced.
    """
    _check_options(
        kind, bag=bag, decomposition=decomposition, ghosts=ghosts, rules=rules, frames=frames
    )
    file = None if output is None else output_file(output, kind, board, decomposition)
    board = load(board)
    is_dot = file is not None and file.path.suffix.lower() != ".svg"
    folder = None if frames is None else _folder(frames)
    if not is_dot:
        _check_size(board, kind, decomposition is not None)
    title = f"{board.title}: {kind}"
    if kind == "tree":
        tree, fault = _labelled_tree(board, decomposition)
        text = dot.tree_dot(tree, bag) if is_dot else kinds.tree_svg(tree, title, bag, fault=fault)
        figure = Figure(text)
    elif kind == "walk":
        ghosts = None if ghosts is None else whole_number("ghosts", ghosts)
        rules = rules_for(board.is_graph, rules)
        bags, labels, _ = _board_tree(board, decomposition)
        walk = WalkFigure(board.facts, bags, labels, rules, ghosts, board.title)
        figure = Figure(walk.animation(), tuple(map(Figure, walk.stills())))
    else:
        figure = Figure(_graph_dot(board) if is_dot else _still(board, kind, bag, decomposition))
    if folder is not None:
        _write_stills(folder, figure.frames)
    if file is not None:
        file.write(_DOT_MARK * is_dot + figure.text)
    return figure


def _check_options(kind: str, **options: object) -> None:
    if str(kind) not in KINDS:
        raise InputError(f"there is no figure {kind!r}; choose from {', '.join(KINDS)}")
    for name, value in options.items():
        if value is not None and kind not in _GOES_WITH[name]:
            raise InputError(f"--{name} goes with {' or '.join(_GOES_WITH[name])}")


def _check_size(board: LoadedBoard, kind: str, is_given: bool) -> None:
    """Refuse a board too large to draw, before the search for its tree, which can take minutes."""
    size = len(board.graph if board.is_graph else JunctionGraph.of(board.board).vertices)
    if kind not in ("board", "graph") and size > kinds.MOST_BAGS:
        raise InputError(f"this figure is for up to {kinds.MOST_BAGS} vertices, not {size:,}")
    if (kind != "tree" or is_given) and not board.is_on_screens:
        raise InputError(
            f"this figure is for a connected graph of 2 to {MOST_DRAWN} vertices; "
            "`draw graph` writes any graph to a .dot"
        )


def _still(board: LoadedBoard, kind: str, bag: int | None, given: Submission | None) -> str:
    """The SVG of a board, a graph, a cut or the zones."""
    title = f"{board.title}: {kind}"
    if kind == "cut":
        tree, labels, _ = _board_tree(board, given)
        return kinds.cut_svg(board.board, tree, labels, title, bag or 0)
    if kind == "zones":
        return kinds.zones_svg(board.facts, title)
    return (kinds.board_svg if kind == "board" else kinds.graph_svg)(board.board, title)


def _graph_dot(board: LoadedBoard) -> str:
    if board.is_graph:
        return dot.graph_dot(node_labels(board.graph), board.graph.edges())
    junctions = JunctionGraph.of(board.board)
    return dot.graph_dot(junctions.labels, junctions.edges)


def _labelled_tree(board: LoadedBoard, given: Submission | None) -> tuple[LabelledTree, str]:
    if given is None and not board.is_on_screens:
        return LabelledTree.of(analyze(board).decomposition, node_labels(board.graph)), ""
    tree, labels, fault = _board_tree(board, given, may_be_wrong=True)
    return LabelledTree.of_tiles(tree, labels), fault


def _board_tree(
    board: LoadedBoard, given: Submission | None, may_be_wrong: bool = False
) -> tuple[BoardTree, Labels, str]:
    """Return the ``given`` decomposition (or the board's own), its labels, and its fault or "".

    A fault raises InputError, unless ``may_be_wrong`` and the tree can still be drawn.
    """
    if given is None:
        return board.facts.tree, board.facts.analysis.junctions.labels, ""
    grade = Checker(board).grade(given)
    if grade.fault and not (may_be_wrong and grade.fault.rule in ("edge", "connected", "vertex")):
        raise InputError(f"this is not a tree decomposition: {grade.reason}")
    if not grade.decomposition.bags:
        raise InputError("the decomposition has no bag")
    tiles = {node: tile for tile, node in board.nodes.items()}
    bags = tuple(frozenset(map(tiles.__getitem__, bag)) for bag in grade.decomposition.bags)
    names = node_labels(grade.names.values())
    labels = {tiles[node]: names[name] for node, name in grade.names.items()}
    tree = BoardTree.of(board.board, labels, Decomposition(bags, grade.decomposition.tree))
    return tree, labels, grade.reason or ""


def output_file(name: FileName, kind: str, *sources: object) -> OutputFile:
    """The file to save a figure in. Raises InputError for a wrong suffix, or one of ``sources``."""
    inputs = [source for source in sources if isinstance(source, str | os.PathLike)]
    suffix = Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""
    if suffix == ".svg":
        return OutputFile(name, "a figure from `draw`", is_figure, inputs)
    if suffix not in (".dot", ".gv"):
        raise InputError(f"--output must end in .svg or .dot, and {str(name)!r} does not")
    if kind not in ("graph", "tree"):
        raise InputError(f"DOT is for graph and tree; draw {kind} to a .svg")
    return OutputFile(
        name, "a figure from `draw`", lambda old: old.startswith(_DOT_MARK.encode()), inputs
    )


def _folder(name: FileName) -> Path:
    """Make the folder for a walk's still pictures. Raises InputError if it cannot be written to."""
    if not isinstance(name, str | os.PathLike) or not os.fspath(name) or "\0" in os.fspath(name):
        raise InputError(f"{name!r} is not the name of a folder")
    folder = Path(os.path.expanduser(name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {str(name)!r}: {write_failure(error)}") from None
    output_file(folder / "walk-01.svg", "walk")
    return folder


def _write_stills(folder: Path, stills: tuple[Figure, ...]) -> None:
    """Write walk-01.svg and so on, and remove the stills left over from a longer walk."""
    digits = max(len(str(len(stills))), 2)
    paths = [folder / f"walk-{number:0{digits}}.svg" for number in range(1, len(stills) + 1)]
    files = [output_file(path, "walk") for path in paths]
    for file, still in zip(files, stills, strict=True):
        file.write(still.text)
    for path in set(folder.glob("walk-*.svg")).difference(paths):
        with suppress(OSError):
            if re.fullmatch(r"walk-\d\d+", path.stem) and is_figure(path.read_bytes()):
                path.unlink()
