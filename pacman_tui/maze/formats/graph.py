"""Graph files: reading those in common use, and writing a board's tiles as a PACE ``.gr``."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Hashable, Iterable
from contextlib import redirect_stdout
from io import StringIO
from typing import TYPE_CHECKING, Any, TypeAlias
from unicodedata import normalize

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.formats.decoding import naming, printable, quoted, read_text
from pacman_tui.maze.formats.edge_lists import read_dimacs, read_pairs
from pacman_tui.treewidth.pace import MAX_EDGES, MAX_VERTICES, format_gr, parse_gr

if TYPE_CHECKING:
    import networkx as nx

MAX_BYTES = 32_000_000
_MOST_CHARACTERS = {"DOT": 100_000, "GML": 4_000_000, "graph6": 1_000_000}
"""For the readers that are slow."""

_Parts: TypeAlias = tuple[Iterable[Any], Iterable[tuple[Any, Any]]]
"""Vertices and edges."""

_SIGNS = {
    "PACE": r"^[ \t]*p[ \t]+tw\b",
    "DIMACS": r"^[ \t]*p[ \t]+(?:edges?|col|sp|clq|max|td|ds)[ \t]+[0-9]",
    "GraphML": r"<graphml\b",
    "GML": r"^[ \t]*graph\s*\[(?=\s*\w+\b\s*[^=\s])",
    "DOT": r'^[ \t]*(?:strict\s+)?(?:di)?graph\b\s*(?:"[^"\n]*"|\w+)?\s*\{',
}
_OTHERS = {
    "GEXF": r"<gexf\b",
    "XML": r"\A\s*<[?!\w]",
    "Pajek": r"^\*vertices\b",
    "Matrix Market": r"\A%%MatrixMarket",
    "JSON": r'\A\s*(?:\{\s*"|\[\s*[\[{"])',
    "a tree decomposition": r"^s td [0-9]",
    "a SAT formula": r"^p w?cnf ",
    "a board": r"\A\s*([#%])\1+ *\n(?: *\1.*\1 *\n)+ *\1+\s*\Z",
}
_FORMATS = "the graph formats are PACE, DIMACS, edge lists, graph6, GraphML, GML and DOT"
_TOO_MANY = f"it is over the limit of {MAX_VERTICES:,} vertices"
_GRAPH6 = re.compile(r"^[ \t]*((?:>>(?:graph|sparse)6<<)?:?[?-~]+)[ \t]*$", re.MULTILINE)
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def tile_numbers(board: Board) -> dict[Tile, int]:
    """The tiles' numbers in a PACE file: in reading order, from 1."""
    return {tile: number for number, tile in enumerate(board.neighbours, 1)}


def write(board: Board) -> str:
    numbers = tile_numbers(board)
    return format_gr(len(numbers), [(numbers[one], numbers[other]) for one, other in board.edges])


def read_graph(path: str | os.PathLike[str]) -> nx.Graph[Any]:
    """The graph in a file, as `parse_graph` gives it. Errors name the file."""
    content = read_text(path, MAX_BYTES)
    with naming(path):
        return parse_graph(content)


def parse_graph(content: str) -> nx.Graph[Any]:
    """A simple graph with the names and order of the vertices in ``content``.

    The names are all ``int`` if all are whole numbers, and otherwise all ``str``. Directions,
    weights, loops and repeated edges are dropped. ``graph.graph["format"]`` is the format's name,
    and ``graph.graph["edges"]`` has the edges in the file's order, which steers the solver.
    """
    import networkx as nx

    if not content.strip():
        raise InputError(f"the file is empty; {_FORMATS}")
    kind = declared_format(content)
    if not kind and (other := _first_found(_OTHERS, content)):
        raise InputError(f"this is {other}, which cannot be read as a graph; {_FORMATS}")
    kind = kind or ("graph6" if _graph6_lines(content) else "edge list")
    if len(content) > _MOST_CHARACTERS.get(kind, MAX_BYTES):
        raise InputError(f"{kind} is read only up to {_MOST_CHARACTERS[kind]:,} characters")
    if content.count("\n") > 2 * MAX_EDGES + 1000 and kind != "GraphML":
        raise InputError(f"read as {kind}: it is over the limit of {MAX_EDGES:,} edges")
    try:
        with warnings.catch_warnings(action="ignore"):
            vertices, edges = _READERS[kind](content)
    except InputError as error:
        hint = f"; {_FORMATS}" if kind == "edge list" else ""
        raise InputError(f"read as {kind}: {error}{hint}") from None
    except Exception as error:  # networkx's readers let many kinds through
        cause = printable(str(error).strip().split("\n")[-1][:120])
        raise InputError(f"read as {kind}: {cause or 'it is faulty'}") from None
    names: dict[Hashable, Any] = {vertex: printable(str(vertex)) for vertex in vertices}
    if len(names) > MAX_VERTICES:
        raise InputError(f"read as {kind}: {_TOO_MANY}")
    if all(map(_NUMBER.fullmatch, names.values())):
        names = {vertex: int(name) for vertex, name in names.items()}
    pairs = [(names[one], names[other]) for one, other in edges if one != other]
    graph: nx.Graph[Any] = nx.Graph(format=kind, edges=pairs)
    graph.add_nodes_from(names.values())
    graph.add_edges_from(pairs)
    return graph


def numbering(graph: nx.Graph[Any]) -> dict[Any, int]:
    """The vertices' numbers in a PACE file, from 1: numbers by size, and names in their order."""
    vertices = sorted(graph) if all(isinstance(vertex, int) for vertex in graph) else graph
    return {vertex: number for number, vertex in enumerate(vertices, 1)}


def look_alikes(graph: nx.Graph[Any]) -> list[str]:
    """A notice if two vertices' names differ only as a slip of the hand would make them."""
    seen: dict[str, str] = {}
    for name in (vertex for vertex in graph if isinstance(vertex, str) and len(vertex) > 2):
        if (other := seen.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)) != name:
            return [f"{quoted(other)} and {quoted(name)} are read as two vertices."]
    return []


def declared_format(content: str) -> str | None:
    """The graph format whose keywords ``content`` has, if any."""
    return _first_found(_SIGNS, content)


def _first_found(signs: dict[str, str], content: str) -> str | None:
    head, flags = content[:100_000], re.MULTILINE | re.IGNORECASE
    return next((name for name, sign in signs.items() if re.search(sign, head, flags)), None)


def _from_sign(kind: str, content: str) -> str:
    """``content`` without any title before the format's first keyword."""
    found = re.search(_SIGNS[kind], content, re.MULTILINE | re.IGNORECASE)
    return content[found.start() if found else 0 :]


def _parts(graph: nx.Graph[Any]) -> _Parts:
    return graph, graph.edges()


def _pace(content: str) -> _Parts:
    size, edges = parse_gr(content)
    return range(1, size + 1), edges


def _graph6_lines(content: str) -> list[str]:
    """The lines that are as long as their first character says, unless edges are listed."""
    if len(re.findall(r"(?m)^ *\w+[ \t,;]+\w", content[:1000])) > 2:
        return []
    sizes = ((line, ord(line[0]) - 63) for line in _GRAPH6.findall(content[:2_000_000]))
    return [
        line for line, n in sizes if n in (-5, -1, 63) or len(line) == 1 + (n * (n - 1) + 10) // 12
    ]


def _graph6(content: str) -> _Parts:
    import networkx as nx

    line, *others = _graph6_lines(content)
    if others:
        raise InputError(f"it holds {len(others) + 1:,} graphs; put one line in a file of its own")
    data: Any = line.split("<<")[-1].encode()
    if data.startswith(b":~~"):  # a few bytes of sparse6 can promise any number of vertices
        raise InputError(_TOO_MANY)
    return _parts(nx.from_sparse6_bytes(data) if data[:1] == b":" else nx.from_graph6_bytes(data))


def _graphml(content: str) -> _Parts:
    import networkx as nx

    if content.count("<node ") > MAX_VERTICES:
        raise InputError(_TOO_MANY)
    # The text is decoded already, so a declaration of its encoding would mislead.
    document = _from_sign("GraphML", content)
    document = document[: document.rfind("</graphml>") + len("</graphml>")]
    return _parts(nx.parse_graphml(document, force_multigraph=True))


def _gml(content: str) -> _Parts:
    import networkx as nx

    body = _from_sign("GML", content).partition("[")[2].rpartition("]")[0]
    # networkx refuses a repeated edge unless the file says that it may have them.
    body = re.sub(r"\bmultigraph\s+[01]", "", body, count=1)
    graph = nx.parse_gml(f"graph [ multigraph 1 {body}]", label="id")
    labels = {vertex: str(data.get("label", vertex)) for vertex, data in graph.nodes(data=True)}
    is_named = len(set(labels.values())) == len(labels)
    return _parts(nx.relabel_nodes(graph, labels) if is_named else graph)


def _dot(content: str) -> _Parts:
    """networkx's reader is not used: it drops the edges of subgraphs, and keeps ports in names."""
    import pydot

    with redirect_stdout(StringIO()) as said:  # pydot prints its errors
        graphs = pydot.graph_from_dot_data(_from_sign("DOT", content).rpartition("}")[0] + "}")
    if not graphs or len(graphs) > 1:
        raise ValueError("it holds more than one graph" if graphs else said.getvalue())
    edges: list[tuple[str, str]] = []

    def names(item: Any) -> list[str]:
        """The vertices of a name, a node, an edge or a subgraph, whose edges are noted."""
        if isinstance(item, str):
            found = re.match(r'"((?:\\.|[^"])*)"|<.*>|[^:]*', item, re.DOTALL)
            return (
                [found[1].replace('\\"', '"') if found[1] is not None else found[0]]
                if found
                else []
            )
        if item["type"] == "node":
            return [] if item["name"] in ("node", "edge", "graph") else names(item["name"])
        if item["type"] == "edge":
            ones, others = map(names, item["points"])
            edges.extend((one, other) for one in ones for other in others)
            return ones + others
        parts = (
            p for kind in ("nodes", "edges", "subgraphs") for ps in item[kind].values() for p in ps
        )
        return [name for part in sorted(parts, key=lambda p: p["sequence"]) for name in names(part)]

    return names(graphs[0].obj_dict), edges


_READERS: dict[str, Callable[[str], _Parts]] = {
    "PACE": _pace,
    "DIMACS": read_dimacs,
    "edge list": read_pairs,
    "graph6": _graph6,
    "GraphML": _graphml,
    "GML": _gml,
    "DOT": _dot,
}
