"""Writing a graph, or a tree decomposition (a tree of *bags* of vertices), as Graphviz DOT."""

import re
from collections.abc import Iterable, Mapping

from pacman_tui.errors import InputError
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.maze.formats.graph import MOST_CHARACTERS
from pacman_tui.treewidth.decomposition import V

_ODD_BACKSLASH = re.compile(r'(?<!\\)(?:\\\\)*\\(?="|$)')
"""An unpaired backslash before a quote or at a name's end, which DOT's quotes cannot hold."""


def graph_dot(labels: Mapping[V, str], edges: Iterable[tuple[V, V]]) -> str:
    """A graph as DOT. Vertices are named by their labels, so it reads back as the same graph."""
    names = {vertex: _name(label) for vertex, label in labels.items()}
    lines = ["layout=neato", "overlap=false", "node [shape=circle]"]
    for vertex, label in labels.items():
        lines.append(names[vertex] + f" [label={_label(label)}]" * ("&" in label or "\\" in label))
    text = _file("G", lines + [f"{names[one]} -- {names[other]}" for one, other in edges])
    if len(text) > (most := MOST_CHARACTERS["DOT"]) - 100:  # a comment may be put before it
        raise InputError(f"this graph takes over {most:,} characters of DOT, which is the limit")
    return text


def tree_dot(tree: LabelledTree, marked: int | None = None) -> str:
    """The tree as DOT, with a box for each bag. The bag numbered ``marked`` has a heavy outline."""
    heavy = None if marked is None else tree.checked(marked)
    lines = ["node [shape=box, style=rounded]"]
    for bag in range(len(tree.bags)):
        lines.append(f"{bag} [label={_label(tree.text(bag))}{', penwidth=3' * (bag == heavy)}]")
    return _file("T", lines + [f"{parent} -- {child}" for parent, child in tree.edges])


def _file(name: str, statements: list[str]) -> str:
    return f"graph {name} {{\n" + "".join(f"{line};\n" for line in statements) + "}\n"


def _name(text: str) -> str:
    """``text`` as a DOT name: in quotes, or in angle brackets if quotes cannot hold it."""
    if _ODD_BACKSLASH.search(text) and not set("<>") & set(text):
        return f"<{text}>"
    return '"' + _ODD_BACKSLASH.sub(r"\g<0>\\", text).replace('"', '\\"') + '"'


def _label(text: str) -> str:
    """``text`` as a DOT label, in which backslashes and HTML entities must be escaped too."""
    return _name(text.replace("&", "&amp;").replace("\\", "\\\\"))
