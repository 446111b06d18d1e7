"""Files that are easy to misread give the right graph, or a refusal that names the cause."""

import csv
import io
import lzma
import re
from pathlib import Path
from random import Random

import networkx as nx
import pytest

from pacman_tui.errors import InputError
from pacman_tui.figures.dot import graph_dot
from pacman_tui.maze.formats import read_board
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.graph import parse_graph, read_graph
from pacman_tui.treewidth import decompose

FILES = Path(__file__).with_name("awkward")
EXPECTED = list(csv.DictReader((FILES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
REFUSED = {
    "edges-networkx-adjlist.txt": "adjacency lists",
    "adjacency.txt": "adjacency lists",
    "blank-matrix.csv": "a matrix",
    "prose.txt": "not a graph",
    "two-graphs.graphml": "two graphs",
    "long-row.txt": "line 2, .* 10 tiles",
    "legend-mark-not-in-file.txt": "no such mark",
    "short.map": "fewer rows than its height",
}


def read(row):
    path, legend = FILES / row["file"], re.match("with --legend ([^;,]+)", row["also"])
    if row["option"] == "--graph":
        return read_graph(path)
    return read_board(path, legend and legend[1]).board.graph


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_each_file(row):
    if cause := REFUSED.get(Path(row["file"]).name):
        assert "refused" in row["also"]
        with pytest.raises(InputError, match=cause):
            read(row)
    else:
        graph = read(row)
        assert decompose(graph).treewidth == int(row["treewidth"])
        assert len(graph) == int(row["count"] or 3)


def test_names_are_whole_and_a_map_of_wall_shapes_needs_a_legend():
    assert list(read_graph(FILES / "graphs/labels.graphml")) == ["Paris", "Rome", "Oslo"]
    assert {"f(x)", "Paris (TX)", "(a)", "a"} < set(read_graph(FILES / "graphs/brackets.csv"))
    with pytest.raises(InputError, match="--legend"):
        read_board(FILES / "mazes/wall-shapes.csv")


def test_an_xz_file_is_unpacked(tmp_path):
    (path := tmp_path / "a.gr.xz").write_bytes(packed := lzma.compress(b"p tw 3 2\n1 2\n2 3\n"))
    assert list(read_graph(path).edges) == [(1, 2), (2, 3)]
    path.write_bytes(packed[:-20])
    with pytest.raises(InputError, match="cut short"):
        read_graph(path)


@pytest.mark.parametrize(
    "content",
    [
        '"","from","to"\n"1","a","b"\n"2","b","c"\n',
        '"","V1","V2"\n"1","a","b"\n"2","b","c"\n',
        '"V1" "V2"\n"1" "a" "b"\n"2" "b" "c"\n',
        ",0,1\n0,a,b\n1,b,c\n",
        "id\tsource\ttarget\tkind\n7\ta\tb\tx\n8\tb\tc\t\n",
        "id,node_from,node_to\n1,a,b\n2,b,c\n",
        "u,v,weight\na,b,1\nb,c,2\n",
        "a;b;1,5\nb;c;2,5\n",
        "(a, b),\n(b, c)\n",
        "# Source\tTarget\n#nodes: 3\na\tb\nb\tc\n",
        "a,b,{'w': 1, 'x': 2}\nb,c,{}\n",
        'STRICT DiGraph "g" { Node [label=<<b>x</b>>]; a:p:n -> "\\\n" + "b" -> {c} // d -> e\n}',
        '// a remark\ngraph\n{ rankdir=LR; subgraph s {a} -- b [x="]"] b -- c }',
        'Creator "x"\ngraph\n[\n# a remark\nmultigraph 0 node [ id 1 label "a" ] node [ id 2 label'
        ' "b" ] node [ id 3 label "c" ] edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]',
    ],
    ids=range(14),
)
def test_a_path_as_programs_write_it(content):
    assert list(parse_graph(content).edges) == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0,1,2\n1,1,3\n2,2,3\n3,3,4", "the third numbers may be"),
        ("time,i,j\n1,1,2\n1,2,3", "may be a heading"),
        ("Graph 1\n0 1\n1 2\n2 0", "may be a title or an edge"),
        ("a,b\n#c,d\nb,d", "may be a comment or an edge"),
        ("source,target\na,b\n#b,c", "may be a comment or an edge"),
        ("start,end\nstart,a\na,end", "may be a heading or an edge"),
        ("source,target\nParis, TX,Rome", "does not fit the heading"),
        (",a,b\na,0,1\nb,1,0", "matrix"),
        ("0 5 7\n5 0 2\n7 2 0", "matrix"),
        ("New York Boston\nBoston Salem\nSalem Lynn", "line 1"),
        ("0 -> 1, 2, 3\n1 -> 0\n2 -> 0, 1, 3\n3 -> 2, 0", "adjacency lists"),
        ("0 1 1 0\n1 0 1 1\n1 1 0 0\n0 1 0 0", "matrix"),
        ("n,one,other,kind\n1,a,b,x\n2,b,c,y", "with source and target"),
        ("4 9\n1 2 5\n1 3 5\n3 4 6", "may be the counts"),
        ("a: b\nb: c\nc: a", "adjacency lists"),
        ('a,b\n"b,c\nc,d', "line 2 has a quote out of place"),
        ("4\n4\n1 2\n2 3\n3 4", "a count of 4 edges, but has 3"),
        ("graph { a -- b } graph { c -- d }", "column 18"),
        ("graph { subgraph s {a} b -- subgraph s {c} }", "opened twice"),
    ],
    ids=range(19),
)
def test_two_readings_are_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        parse_graph(content)


PIECES = [*"ab1#%;,|\"'()[]{}<>&\\:=-.é東", "a b", "--", "->", "//", "a\nb", "a\tb", "node", "to"]


def random_graph(dice, pieces):
    names = {"".join(dice.choices(pieces, k=dice.randint(1, 3))) for _ in range(9)}
    graph = nx.gnm_random_graph(len(names), 14, seed=dice.randrange(10**6))
    graph.remove_nodes_from(list(nx.isolates(graph)))
    return nx.relabel_nodes(graph, dict(enumerate(sorted(names))))


def as_csv(graph, heading, **dialect):
    csv.writer(file := io.StringIO(), lineterminator="\n", **dialect).writerows(
        [*heading, *graph.edges]
    )
    return file.getvalue()


HEADING = [("source", "target")]
WRITERS = {
    "GraphML": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "GML": lambda graph: "\n".join(nx.generate_gml(graph)),
    "DOT": lambda graph: graph_dot({name: name for name in graph}, graph.edges),
    "quoted CSV": lambda graph: as_csv(graph, HEADING, quoting=csv.QUOTE_ALL),
    "CSV": lambda graph: as_csv(graph, HEADING),
    "CSV with semicolons": lambda graph: as_csv(graph, HEADING, delimiter=";"),
    "TSV": lambda graph: as_csv(graph, HEADING, delimiter="\t"),
    "CSV with no heading": lambda graph: as_csv(graph, []),
    "edge list": lambda graph: "\n".join(nx.generate_edgelist(graph)),
    "bare edge list": lambda graph: "\n".join(nx.generate_edgelist(graph, data=False)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_random_graphs_with_awkward_names_read_back_the_same(name, runs=150):
    """Where a format does not quote a name that looks like syntax, the file may be refused."""
    dice, refused = Random(name), 0
    # networkx's edge lists escape nothing, and a DOT name cannot both end in \ and hold a <.
    lacks = {"edge list": ' \t\n"', "bare edge list": ' \t\n"#', "DOT": "<>"}.get(name, "")
    for _ in range(runs):
        graph = random_graph(dice, [piece for piece in PIECES if not set(piece) & set(lacks)])
        try:
            read = parse_graph(content := WRITERS[name](graph))
        except InputError as error:
            is_alike = any(f"{vertex}." in graph for vertex in graph)
            assert is_alike or "may be one vertex" not in str(error), content
            refused += not (is_alike and "may be one vertex" in str(error))
            continue
        written = {frozenset(map(printable, edge)) for edge in graph.edges}
        assert {frozenset(map(str, edge)) for edge in read.edges} == written, content
    assert refused <= (0 if name in list(WRITERS)[:4] else runs / 2)
