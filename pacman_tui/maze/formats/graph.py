"""Reading common graph files, and writing a board as a ``.gr``, the PACE challenge's format."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from itertools import chain, pairwise, product
from typing import TYPE_CHECKING, Any

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.formats.decoding import fault, naming, printable, quoted, read_text
from pacman_tui.maze.formats.edge_lists import TOO_LARGE, Parts, read_dimacs, read_edge_list
from pacman_tui.treewidth.pace import MAX_EDGES, MAX_VERTICES, format_gr, parse_gr

if TYPE_CHECKING:
    import networkx as nx

MAX_BYTES = 32_000_000
MOST_CHARACTERS = {"DOT": 250_000, "GML": 4_000_000, "graph6": 1_000_000}
"""The size limit for each format that is slow to read, or holds many edges in few characters."""

_KEYWORDS = {
    "PACE": r"^[ \t]*p[ \t]+tw\b",
    "DIMACS": r"^[ \t]*p[ \t]+(?:edges?|col|sp|clq|max|td|ds)[ \t]+[0-9]",
    "GraphML": r"<graphml\b",
    "GML": r'^(?:creator "[^"\n]*+")?[ \t]*+graph\s*+\[(?=(?:\s*+#.*+)*+\s*+\w++\s*+[^=])',
    "DOT": r'(?:^|\*/)[ \t]*+(?:strict\s++)?(?:di)?graph\b\s*+(?:"[^"\n]*+"|[\w.]++)?\s*+[{/]',
}
_NOT_READ = {
    "an empty file": r"\A\s*+\Z",
    "GEXF": r"<gexf\b",
    "XML": r"\A\s*<[?!\w]",
    "Pajek": r"^\*vertices\b",
    "Matrix Market": r"\A%%MatrixMarket",
    "JSON": r'\A\s*(?:\{\s*"|\[\s*[\[{"])',
    "a tree decomposition": r"^s td [0-9]",
    "a SAT formula": r"^p w?cnf ",
    "a board": r"\A\s*+([#%])\1++ *+(?:\n *+\1.*+)++(?<=\1)\s*+\Z",
}
_FORMATS = "the graph formats are PACE, DIMACS, edge lists, graph6, GraphML, GML and DOT"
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
    weights, loops and repeated edges are dropped. ``graph.graph["edges"]`` has the edges in the
    file's order, which steers the solver.
    """
    import networkx as nx

    kind = declared_format(content)
    if not kind and (other := _first_found(_NOT_READ, content)):
        raise InputError(f"this is {other}, which cannot be read as a graph; {_FORMATS}")
    kind = kind or ("graph6" if _graph6_lines(content) else "edge list")
    if len(content) > MOST_CHARACTERS.get(kind, MAX_BYTES):
        raise InputError(f"{kind} is read only up to {MOST_CHARACTERS[kind]:,} characters")
    try:
        vertices, edges = _READERS[kind](content)
    except Exception as error:  # the libraries' readers let many kinds through
        cause = printable(str(error).strip().split("\n")[0][:300]) or "it is faulty"
        raise InputError(f"read as {kind}: {cause}") from None
    names = _names([*vertices, *chain.from_iterable(edges)])
    pairs = [(names[one], names[other]) for one, other in edges if one != other]
    graph: nx.Graph[Any] = nx.Graph(edges=pairs)
    graph.add_nodes_from(names.values())
    graph.add_edges_from(pairs)
    return graph


def _names(vertices: list[Any]) -> dict[Any, Any]:
    """The name to show for each vertex: all ``int``, or all printable ``str``."""
    names = {vertex: printable(str(vertex)) for vertex in dict.fromkeys(vertices)}
    if len(names) > MAX_VERTICES or len(vertices) > 4 * MAX_EDGES + MAX_VERTICES:
        raise InputError(TOO_LARGE)
    if len(set(names.values())) < len(names):
        raise InputError("two vertices have names that are written alike")
    is_numbered = all(map(_NUMBER.fullmatch, names.values()))
    return {vertex: int(name) for vertex, name in names.items()} if is_numbered else names


def numbering(graph: nx.Graph[Any]) -> dict[Any, int]:
    """Number the vertices from 1 for a PACE file: sorted if all are `int`, else in graph order."""
    vertices = sorted(graph) if all(isinstance(vertex, int) for vertex in graph) else graph
    return {vertex: number for number, vertex in enumerate(vertices, 1)}


def declared_format(content: str) -> str | None:
    """The graph format whose keywords ``content`` has, if any."""
    return _first_found(_KEYWORDS, content)


def _first_found(patterns: dict[str, str], content: str) -> str | None:
    head, flags = content[:100_000], re.MULTILINE | re.IGNORECASE
    return next((name for name in patterns if re.search(patterns[name], head, flags)), None)


def _pace(content: str) -> Parts:
    size, edges = parse_gr(content)
    return list(range(1, size + 1)), edges


def _graph6_lines(content: str) -> list[str]:
    """The lines that hold a whole graph6 or sparse6 graph. An edge list has none."""
    if re.search(r"(?m)^ *+[^\s,;]++[ \t,;]++[^\s,;]++[\s,;0-9.]*?$", content[:1000]):
        return []
    sizes = ((line, ord(line[0]) - 63) for line in _GRAPH6.findall(content[:2_000_000]))
    return [it for it, n in sizes if n in (-5, -1, 63) or len(it) == 1 + (n * (n - 1) + 10) // 12]


def _graph6(content: str) -> Parts:
    import networkx as nx

    line, *others = _graph6_lines(content)
    if others:
        raise InputError(f"it holds {len(others) + 1:,} graphs; put one line in a file of its own")
    data: Any = line.split("<<")[-1].encode()
    # A few bytes of sparse6 can promise any number of vertices. In graph6, each set bit is an edge.
    is_sparse, bits = data[:1] == b":", sum((byte - 63).bit_count() for byte in data[4:])
    if data.startswith(b":~~") or (bits > MAX_EDGES and not is_sparse):
        raise InputError(TOO_LARGE)
    graph = nx.from_sparse6_bytes(data) if is_sparse else nx.from_graph6_bytes(data)
    return list(graph), list(graph.edges())


def _labelled(labels: dict[Any, Any], edges: list[tuple[Any, Any]]) -> Parts:
    """The vertices and edges, renamed by ``labels`` if each id has its own label, else by ids."""
    if all(labels.values()) and len(set(labels.values())) == len(labels):
        return list(labels.values()), [(labels[one], labels[other]) for one, other in edges]
    return list(labels), edges


def _graphml(content: str) -> Parts:
    """Parse GraphML, with nested graphs, which networkx's reader would drop.

    A node that holds a nested graph counts as a vertex only if an edge ends at it.
    """
    from xml.etree import ElementTree

    if "<!ENTITY" in content:
        raise InputError("it defines entities, which are not read")
    root = ElementTree.fromstring(content[content.index("<") : content.rindex(">") + 1])
    if (graphs := len(root.findall("{*}graph"))) != 1:
        raise InputError(f"it holds {'two' if graphs == 2 else graphs} graphs, and not one")
    edges = [(it.get("source"), it.get("target")) for it in root.iterfind(".//{*}edge")]
    ends = set(chain.from_iterable(edges))
    labels = {
        node.get("id"): node.findtext("{*}data/*/{*}NodeLabel", "").strip()
        for node in root.iterfind(".//{*}node")
        if node.get("id") in ends or node.find("{*}graph") is None
    }
    if None in ends or None in labels or root.find(".//{*}hyperedge") is not None:
        raise InputError("a node lacks its id, or an edge has not just a source and a target")
    return _labelled(dict.fromkeys(chain(labels, *edges), "") | labels, edges)


def _gml(content: str) -> Parts:
    import networkx as nx

    opening = re.search(_KEYWORDS["GML"], content, re.MULTILINE | re.IGNORECASE)
    body = content[opening.end() if opening else 0 : content.rindex("]")]
    # networkx refuses a repeated edge unless the file says that it may have them.
    graph = nx.parse_gml(f"graph [ multigraph 1 {body}]", label="id")
    labels = {vertex: str(data.get("label", vertex)) for vertex, data in graph.nodes(data=True)}
    return _labelled(labels, list(graph.edges()))


_DOT_GRAMMAR = r"""
    start: "strict"i? ("graph"i | "digraph"i) _name? block
    block: "{" (_statement | ";")* "}"
    _statement: chain _settings* | ("graph"i | "node"i | "edge"i) _settings+ | _name "=" _name
    ?chain: end (("--" | "->") end)*
    ?end: node ("," node)* | ("subgraph"i _name?)? block
    node: (WORD | HTML | TEXT ("+" TEXT)*) port~0..2
    port: ":" _name
    _settings: "[" (_name ("=" _name)? | "," | ";")* "]"
    _name: WORD | HTML | TEXT ("+" TEXT)*
    WORD: /(?:[^\W\d]|[^\0-\x7f])(?:\w|[^\0-\x7f])*|-?(?:\.\d+|\d+(?:\.\d*)?)(?![\w.])/
    TEXT: /"(?:[^"\\]|\\.)*"/s
    HTML: /<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>/
    %ignore /\s+|\/\/[^\n]*|\/\*.*?\*\/|#[^\n]*/s
"""


class _Dot:
    """Collects the vertex names and edges of a DOT file while lark parses it.

    lark calls the method named after each grammar rule, which returns the range of indices in
    `names` of the vertices that the rule's text mentions.
    """

    def __init__(self) -> None:
        self.names: list[str] = []
        self.edges: list[Any] = []

    def node(self, parts: list[Any]) -> range:
        pieces = [part for part in parts if isinstance(part, str)]  # the others are ports
        name = "".join(piece[1:-1] if piece[0] in '"<' else piece for piece in pieces)
        if pieces[0][0] == '"' and "\\" in name:
            name = re.sub(r'(\\\\)|\\(")|\\\n', r"\1\2", name)
        self.names.append(name)
        return range(len(self.names) - 1, len(self.names))

    def block(self, parts: list[Any]) -> range:
        starts = (part.start for part in parts if isinstance(part, range))
        return range(next(starts, len(self.names)), len(self.names))

    end = start = block

    def chain(self, ends: list[range]) -> range:
        for ones, others in pairwise(ends):
            if len(self.edges) + len(ones) * len(others) > MAX_EDGES:
                raise InputError(TOO_LARGE)
            if ones and others:
                self.edges += product(*(self.names[it.start : it.stop] for it in (ones, others)))
        return self.block(ends)


def _dot(content: str) -> Parts:
    """Parse Graphviz DOT with `_DOT_GRAMMAR`. Text before or after the graph is refused."""
    import lark

    # A second block of one name adds to the first, so its range of names is not all of it.
    opened = re.findall(r'(?i)subgraph\s++"?([^"\s{]++)', content)
    if len(set(opened)) < len(opened) and re.search(r"(?i)-[->]\s*+subgraph|}\s*+-[->]", content):
        raise InputError("edges end at subgraphs, and one subgraph is opened twice")
    found = _Dot()
    parser = lark.Lark(_DOT_GRAMMAR, parser="lalr", lexer="basic", transformer=found)
    try:
        parser.parse(content)
    except lark.UnexpectedInput as error:
        word = content[error.pos_in_stream :].split("\n")[0]
        raise fault(error.line, error.column, f"{quoted(word)} is not expected here") from None
    return found.names, found.edges


_READERS: dict[str, Callable[[str], Parts]] = {
    "PACE": _pace,
    "DIMACS": read_dimacs,
    "edge list": read_edge_list,
    "graph6": _graph6,
    "GraphML": _graphml,
    "GML": _gml,
    "DOT": _dot,
}
