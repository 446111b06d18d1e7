"""Graph files keep their vertices' names and order, and a refusal names the format."""

import networkx as nx
import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.formats.graph import parse_graph, read_graph
from tests.maze.samples import LAY

NAMES = ["Ulm", "Köln", "Bad Ems", "Aue"]
NAMED = nx.cycle_graph(NAMES)
PAIRS = "0 1\n1 2\n2 3\n3 0\n"


def edges(graph):
    return set(map(frozenset, graph.edges))


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(nx.generate_graphml(NAMED)),
        "A title\n"
        + "\n".join(nx.generate_gml(nx.MultiDiGraph(NAMED))).replace("multigraph 1", ""),
        'digraph { node [a=b]; Ulm:n -> Köln -> "Bad Ems"; subgraph { Aue -> {Ulm "Bad Ems"} } }',
        "".join(f"{a},{b}\n" for a, b in NAMED.edges if "Aue" not in (a, b))
        + "Aue,Ulm\nAue,Bad Ems",
        'Ulm -- Köln\nKöln -- "Bad Ems"\n"Bad Ems" -- Aue # a remark\nAue -- Ulm\nUlm -- Ulm',
        "km;target;source\n1,5;Köln;Ulm\n2;Bad Ems;Köln\n2;Aue;Bad Ems\n2;Ulm;Aue\n;;\n",
    ],
    ids=["GraphML", "GML", "DOT", "commas", "dashes", "heading"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_names_and_their_order_are_kept(content, encoding, tmp_path):
    (tmp_path / "graph").write_bytes(content.encode(encoding))
    graph = read_graph(tmp_path / "graph")
    assert (list(graph), edges(graph)) == (NAMES, edges(NAMED))


@pytest.mark.parametrize(
    "content",
    [
        PAIRS,
        f"4 4\n{PAIRS}",
        f"4\n4\n{PAIRS}",
        f"My graph\n% by nobody\n{PAIRS}The end",
        "a,b\n" + PAIRS.replace(" ", ".0,"),
        PAIRS.replace("\n", " {'weight': 2}\n"),
        PAIRS.replace("\n", "\t0.5\n").replace(" ", "\t"),
        "c from 0\np edge 4 4\n" + "".join(f"e {pair}\n" for pair in PAIRS.splitlines()),
        "p col 4 8\n" + "".join(f"e {pair}\ne {pair[::-1]}\n" for pair in PAIRS.splitlines()),
        nx.to_graph6_bytes(nx.cycle_graph(4)).decode(),
        nx.to_sparse6_bytes(nx.cycle_graph(4), header=False).decode(),
        "graph{0--1--2--3--0}",
    ],
    ids=range(12),
)
def test_whole_numbers_are_numbers(content):
    graph = parse_graph(content)
    assert (list(graph), edges(graph)) == ([0, 1, 2, 3], edges(nx.cycle_graph(4)))


@pytest.mark.parametrize("content", ["p tw 3 1\n2 1", "p edge 3 1\ne 2 1", "3\n1\n2 1"])
def test_a_count_brings_vertices_that_have_no_edge(content):
    assert list(parse_graph(content)) == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("p tw 2 1\n1 3", "PACE: line 2, column 3"),
        ("p edge 3 3\ne 1 2", "DIMACS: the 'p' line gives 3 edges, but the file has 1"),
        ("p edge 3 1\ne 1 4", "DIMACS: the 'p' line gives 3 vertices"),
        ("p edge 3 1\ne 1 x", "DIMACS: line 2"),
        ("p edge 999999 1\ne 1 2", "limit of 100,000 vertices"),
        ("<graphml><graph></graphml>", "GraphML: mismatched tag"),
        ("graph [ edge [ source 1 target 2 ] ]", "GML: .*undefined source"),
        ("graph { a -- }", "DOT: line 1, column 14"),
        ("graph { a -- b }" + " " * 250_000, "DOT is read only up to"),
        ("E|fG\nE|fG", "graph6: it holds 2 graphs"),
        (":~~~~~~~~", "graph6: it is over the limit"),
        (f"{PAIRS}4\n4 5", "edge list: line 5: '4' is not a graph's edge"),
        ("0 1 1\n1 0 1\n1 1 0", "matrix"),
        ("My graph\na b\nb c\nc a", "may be a heading"),
        ("4 3\n3 2\n2 1\n1 4", "may be the counts"),
        ("<gexf></gexf>", "this is GEXF"),
        ("s td 1 2 2\nb 1 1 2", "this is a tree decomposition"),
        (LAY, "this is a board"),
        ("", "an empty file.* the graph formats are"),
    ],
    ids=range(19),
)
def test_a_refusal_names_the_format(content, message, capsys):
    with pytest.raises(InputError, match=message):
        parse_graph(content)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Oslo", "oslo"),
        ("Oslo", "Oslo."),
        ("Oslo", "\uff2fslo"),
        ("UK", "uk"),
        ("a", "A"),
        ("7", "\uff17"),
    ],
)
@pytest.mark.parametrize(
    "form", ["#\nx {}\nx y\ny {}", "to,from\nx,{}\nx,y\ny,{}", "\nx {} {{}}\n\ny {} {{}}"]
)
def test_names_that_look_alike_are_refused_in_an_edge_list(one, other, form):
    with pytest.raises(InputError, match=f"'{one}' on line 2 and '{other}' on line 4 .* exact$"):
        parse_graph(form.format(one, other))
    assert list(parse_graph(f'graph {{ "{one}" -- "{other}" }}')) == [one, other]


def test_several_letters_in_both_cases_are_meant_but_hide_no_slip():
    assert list(parse_graph("a A\nA B\nB b")) == ["a", "A", "B", "b"]
    with pytest.raises(InputError, match=r"'b' on line 3 and 'b\.' on line 4"):
        parse_graph("a A\nA c\nC b\nb. a")


def test_graph6_is_limited_by_its_edges():
    def graph6(byte, size=1500):
        start = "".join(chr(63 + (size >> shift & 63)) for shift in (12, 6, 0))
        return f"~{start}{byte * (size * (size - 1) // 12)}"

    assert len(parse_graph(graph6("?"))) == 1500
    with pytest.raises(InputError, match="1,000,000 edges"):
        parse_graph(graph6("~"))


def test_a_graph_is_not_taken_for_a_board():
    with pytest.raises(InputError, match="this is a DOT graph, not a board"):
        parse_board("graph { a -- b }")
