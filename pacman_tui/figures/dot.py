"""A graph or a tree of bags in Graphviz's language."""

from collections.abc import Iterable, Mapping

import pydot

from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.treewidth.decomposition import V


def graph_dot(labels: Mapping[V, str], edges: Iterable[tuple[V, V]]) -> str:
    """The vertices are named by their labels, so the file can be read again as a graph."""
    graph = pydot.Dot("G", graph_type="graph", layout="neato", overlap="false")
    graph.set_node_defaults(shape="circle")
    for label in labels.values():
        node = pydot.Node(_literal(label))
        if "&" in label:
            node.set("label", _shown(label))
        graph.add_node(node)
    for one, other in edges:
        graph.add_edge(pydot.Edge(_literal(labels[one]), _literal(labels[other])))
    return graph.to_string()


def tree_dot(tree: LabelledTree, marked: int | None = None) -> str:
    graph = pydot.Dot("T", graph_type="graph")
    graph.set_node_defaults(shape="box", style="rounded")
    for bag in range(len(tree.bags)):
        node = pydot.Node(str(bag), label=_shown(tree.text(bag)))
        if marked is not None and bag == tree.checked(marked):
            node.set("penwidth", 3)
        graph.add_node(node)
    for parent, child in tree.edges:
        graph.add_edge(pydot.Edge(str(parent), str(child)))
    return graph.to_string()


def _shown(text: str) -> str:
    """Graphviz reads HTML entities even in a plain label."""
    return _literal(text.replace("&", "&amp;"))


def _literal(text: str) -> str:
    """pydot would take ``a:b`` for a port and ``<b>`` for markup, unless they come in quotes."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
