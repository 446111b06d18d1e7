import json
from collections import Counter
from itertools import combinations, pairwise, product
from random import Random

import networkx as nx
import pytest

from pacman_tui.errors import InputError
from pacman_tui.grading.answers import draw_outline, spell
from pacman_tui.grading.judge import Exercise
from pacman_tui.treewidth import Bounds, Decomposition
from pacman_tui.treewidth.pace import format_td

SQUARE = Exercise.of_graph(nx.Graph(["AB", "BC", "CD", "DA", "DE"]))


def broken_rules(graph, bags, edges):
    """The definition, read word for word."""
    tree = nx.MultiGraph(list(edges))
    tree.add_nodes_from(range(len(bags)))
    if not nx.is_tree(tree):
        return {"cycle", "forest"}
    broken = set()
    if any(all(vertex not in bag for bag in bags) for vertex in graph):
        broken.add("vertex")
    if any(all(not set(edge) <= bag for bag in bags) for edge in graph.edges):
        broken.add("edge")
    for i, j in combinations(tree, 2):
        if any(not bags[i] & bags[j] <= bags[k] for k in nx.shortest_path(tree, i, j)):
            broken.add("connected")
    return broken


def attempt(seed):
    """A graph, and a decomposition of it with up to two slips."""
    dice = Random(seed)
    graph = nx.gnp_random_graph(dice.randint(2, 9), 0.35, seed)
    graph = nx.convert_node_labels_to_integers(graph, 1)
    found = Decomposition.from_order(graph, graph.edges, dice.sample(list(graph), len(graph)))
    bags, tree = list(found.bags), list(found.tree)
    for _ in range(dice.randrange(3)):
        at, slip = dice.randrange(len(bags)), dice.random()
        if slip < 0.7:
            bags[at] ^= {dice.choice(list(graph))}
        elif slip < 0.85 and at:
            tree[at - 1] = dice.randrange(at), at
        else:
            tree.append((dice.randrange(len(bags)), at))
    if seed % 20 == 0:
        tree = tree[:-1]
    return graph, Decomposition(tuple(bags), tuple(tree))


def outline(decomposition, unicode=True):
    bags = decomposition.bags
    return "\n".join(
        lead + (" ".join(spell(str(vertex)) for vertex in bags[bag]) or "{}")
        for lead, bag in draw_outline(decomposition.tree, len(bags), unicode)
    )


def test_the_judge_agrees_with_the_definition_and_its_faults_are_real():
    seen = Counter()
    for seed in range(600):
        graph, written = attempt(seed)
        broken = broken_rules(graph, written.bags, written.tree)
        texts = [format_td(written, len(graph))]
        if "cycle" not in broken and all(parent < child for parent, child in written.tree):
            texts.append(outline(written, seed % 2))
        for text in texts:
            grade = Exercise.of_graph(graph).judge_text(text)
            fault, read = grade.fault, grade.decomposition
            assert Counter(read.bags) == Counter(written.bags)
            assert fault.rule in broken if fault else not broken
            seen[fault and fault.rule] += 1
            if fault and fault.rule in ("vertex", "edge"):
                assert not any(bag >= set(fault.vertices) for bag in read.bags)
                assert fault.rule == "vertex" or graph.has_edge(*fault.vertices)
            if fault and fault.rule == "connected":
                first, *between, last = (fault.vertices[0] in read.bags[b] for b in fault.bags)
                assert first and last and between and not any(between)
                assert all(nx.Graph(list(read.tree)).has_edge(*e) for e in pairwise(fault.bags))
    assert len(seen) == 6 and min(seen.values()) >= 10


@pytest.mark.parametrize(
    "text",
    [
        "A B D\n  B C D\n  D E\n",
        "Homework 3\r\n\r\n{A, B, D}\r\n\t{B, C, D}  # left\r\n\r\n\t{D, E}\r\n",
        "- ABD\n  - BCD\n  - DE",
        "  a b d\n  ├ b c d\n  └ d e",
        "['A', 'B', 'D']\n    ['B', 'C', 'D']\n    ['D', 'E']",
        "A,B,D,\n,B,C,D\n,D,E,\n,,,",
        "Part A\nAnn Lee, 2026-03-01\n\nBags:\nA B D\n B C D\n D E\n\nSo the width is 2.",
        "B1 = {A, B, D}\nB2 = {B, C, D}\nB3 = {D, E}\nEdges: B1-B2, B1 -- B3\nwidth 2",
        "X_1={A,B,D}, X_2={B,C,D}, X_3={D,E}\nTree edges:\n(X_1, X_2)\n(X_1, X_3)",
        "Bag 1: A B D\n  Bag 2: B C D\n    Bag 3: D E\n\nBag 1 → Bag 2\nBag 1 → Bag 3",
        "1) ABD\n2) BCD\n3) DE\n1 2\n1 3",
        "a) A B D\nb) B C D\nc) D E",
        "(1) {A, B, D}\n(2) {B, C, D}\n(3) (D, E)",
        json.dumps([[*"ABD"], [*"BCD"], [*"DE"]], indent=2),
        "{A, B,\n  D}\n{B, C, D}\n{D, E}",
        "[frozenset({'A', 'B', 'D'}), frozenset({'B', 'C', 'D'}), frozenset({'D', 'E'})]",
        "$B_1 = \\{A, B, D\\}$\n$B_2 = \\{B, C, D\\}$\n$B_3 = \\{D, E\\}$",
        "1 A B D\n1.1 B C D\n1.2 D E",
        " 8. A B D\n 9. B C D\n10. D E",
        "B1,A,B,D\nB2,B,C,D\nB3,D,E,",
        "| Bag | Junctions |\n|:--|---|\n| 1 | A, B, D |\n| 2 | B C D |\n| 3 | {D, E} |",
        "| # | Bag |\n|-|-|\n| **B1** | `ABD` |\n| B2 | BCD |\n| B3 | DE |\n\nB1-B2 B1-B3",
        "|A|B|D|\n|B|C|D|\n|D|E||",
        'Bag,Vertices\n1,"A, B, D"\n2,"B, C, D"\n3,"D,E"',
        '"","bag"\n"1","A B D"\n"2","B C D"\n"3","D E"',
        '"A","B","D"\n"B","C","D"\n"D","E"',
        '"A B D",\n,"B C D"\n,"D E"',
        ",bag\n0,\"frozenset({'A', 'B', 'D'})\"\n1,\"['B', 'C', 'D']\"\n2,D E",
        "ANSWER\nabd\nbcd\nde",
        "A B D; B C D; D E",
        "A;B;D\nB;C;D\nD;E;",
        '[["A", "B", "D"], ["B", "C", "D"], ["D", "E"]]',
        "Bags: {A, B, D}, {B, C, D}, {D, E}.",
        "title\nc note\ns td 3 3 5\nb 1 1 2 4\nb 3 4 5\nb 2 2 3 4\n\n1 2\n1 3\n",
    ],
)
def test_a_decomposition_is_read_as_people_write_it(text):
    bags = tuple(map(frozenset, ["ABD", "BCD", "DE"]))
    assert SQUARE.judge_text(text).decomposition == Decomposition(bags, ((0, 1), (0, 2)))


def test_the_verdict_on_a_flat_list_is_that_of_trying_every_tree():
    seen = Counter()
    for seed in range(400):
        dice = Random(seed)
        bags = [set(dice.sample("ABCDEF", dice.randint(1, 4))) for _ in range(dice.randint(2, 5))]
        graph = nx.compose_all(nx.path_graph(sorted(bag)) for bag in bags)
        codes = product(range(len(bags)), repeat=len(bags) - 2)
        trees = (nx.from_prufer_sequence(code).edges for code in codes)
        exists = any(not broken_rules(graph, bags, tree) for tree in trees)
        grade = Exercise.of_graph(graph).judge_text("\n".join(" ".join(bag) for bag in bags))
        assert (grade.fault is None) == exists, bags
        seen[exists] += 1
    assert min(seen.values()) > 50


@pytest.mark.parametrize(
    ("labels", "text", "verdict"),
    [
        ([1, 2, 3], "Homework 2\n1 2\n2 3\nwidth = 2 - 1 = 1", None),
        ([1, 2, 3], "1: 1 2\n2: 2 3\nEdges\n1 2", None),
        ([1, 2, 3], "1. 1 2\n2. 2 3\n1-2", None),
        ([1, 2, 3], "bag,vertices\n2,1 2\n1,2 3", None),
        ([1, 2, 3], "| 3 | 1, 2 |\n| 2 | 2 3 |\n\nEdges\n| 2 | 3 |", None),
        ([1, 2, 3], "1 2\n3,2 2", None),
        ([1, 2, 3], "3,1\n1,1 2\n2,2 3", "a bag or an edge"),
        ([1, 2, 3], "3,1 2\n2,1 3", "no bag holds both 2 and 3"),
        ([1, 2, 3], "| 1 | 1 2 | 2 |\n| 2 | 2 3 | 1 |", "cannot tell"),
        (["New York", "Oslo"], '"New York"\n"New York",Oslo', None),
        ([1, 2, 3], "7 8\n1 2\n2 3", "holds 7"),
        ([1, 2, 3], "1: 1 2\n2: 2 3\n1 2", "a bag or an edge"),
        (["v1", "v2", "v3"], "v1 v2\nv2 v3", None),
        (["v1", "v2", "v3"], "v7 v8\nv1 v2\nv2 v3", "holds v7"),
        (["v1", "v2", "v3"], "v7 v1 v2\nv2 v3", "holds v7"),
        (["Rome", "Oslo", "Bern"], "Homework 2\nRome Oslo\noslo bern\nWidth: 1", None),
        (["Rome", "Oslo", "Bern"], "Paris Rome\nRome Oslo Bern", "holds Paris"),
        (["Rome", "Oslo", "Bern"], "Paris Lyon\nRome Oslo Bern", "cannot tell"),
    ],
)
def test_numbers_and_words_as_labels_are_not_taken_for_titles(labels, text, verdict):
    try:
        reason = Exercise.of_graph(nx.path_graph(labels)).judge_text(text).reason
    except InputError as error:
        reason = str(error)
    assert verdict in reason if verdict else reason is None


def test_any_name_can_be_written():
    graph = nx.path_graph(["New York", '"', "#1", "-", "a,b", "\\", "-1", "x", "X", "└"])
    found = Decomposition.from_order(graph, graph.edges, graph)
    assert Exercise.of_graph(graph).judge_text(outline(found)).fault is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A B D\n B C D", "no bag holds E"),
        ("A B D\n B C\n D E", "no bag holds both C and D"),
        ("A B D\n B C D\n\n  A D E", "A is in line 1 and line 4, but not in line 2 between them"),
        ("A B D\nB C D\n D E", "line 1 and line 2 are not joined in one tree"),
        ("X Y\nA B C D E", "line 1 holds X, which is not a vertex"),
        ("XYZ\nABCDE", "line 1 holds X, which is not a vertex"),
        ("A B Cc\nA B C D E", "line 1 holds Cc, which is not a vertex"),
        (
            "1. ABD\n2. BCD\n3. DE\n1-3-2",
            "B is in line 1 and line 2, but not in line 3 between them",
        ),
        ("1. ABD\n2. BCD\n3. DE\n1-2", "line 1 and line 3 are not joined in one tree"),
        (
            "A B\nB C\nC D\nD A E",
            "no tree fits these bags; in one try, A is in line 1 and line 4, "
            "but not in line 2 between them",
        ),
        ("A B D\n B C D\n D E Z", "line 3 holds Z, which is not a vertex"),
        ("s td 2 3 5\nb 1 1 2 4\nb 2 3 4 5\n1 2", "no bag holds both 2 and 3"),
        ("s td 1 5 5\nb 1 0 1 2 3 4", "bag 1 holds 0, which is not a vertex"),
    ],
)
def test_a_fault_is_named_in_the_writers_labels(text, reason):
    assert SQUARE.judge_text(text).reason == reason


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no bag"),
        pytest.param("A\n" * 50_001, "over 50,000 lines", id="many lines"),
        pytest.param("{A}" * 50_001, "over 50,000 lines or bags", id="many bags"),
        ("| B1 | A B C D | - |\n| B2 | D E | B1 |", "line 1.*cannot tell if"),
        ("my first bag is A B C\nA B C D E", "line 1.*cannot tell if"),
        ("ABC, the root\nA B C D E", "line 1.*cannot tell if"),
        ("A-B-C\nA B C D E", "line 1.*cannot tell if"),
        ("A B C D\nthen E", "line 2.*cannot tell if"),
        ("{A, B, D} - {B, C, D}\n{D, E}", "line 1.*cannot tell if"),
        ("B1: A B C D\nB2: D E\nB1 is joined to B2", "line 3.*cannot tell if"),
        ("B1: A B C D\nB2: D E\nB1-B3", "line 3.*no bags are called '3'"),
        ("1. A B C D\n1. D E\nEdges: 1-1", "line 3.*2 bags are called '1'"),
        ("1. A B C D\n2. D E\nEdges: 1 2 1", "line 3.*an edge joins two"),
        ("b 2 1\ns td 1 2 5\nb 1 1 2", "line 1.*no bag 2"),
        ("A B D\n    B C D\n  D E", "line 3, column 3: this bag lines up with none"),
        ("s td 1 5", "line 1.*must be 's td"),
        ("s td 1 2 9\nb 1 1 2", "graph of 9 vertices, not of 5"),
        ("c\ns td 2 2 5\nb 1 1 2", "line 2.*gives 2 bags, but the file has 1"),
        ("s td 1 3 5\nb 1 1 2", "size is 2, not 3"),
        ("s td 1 2 5\nb 1 1 x", "line 2, column 7: 'x' is not a whole number"),
        ("s td 1 2 5\nb 1 1 2\n1 2", "line 3.*no bag 2"),
        ("s td 1 2 5\nb 1 1 2\nb 1 1 2", "line 3.*a second bag 1"),
        ("s td 1 2 5\nb 1 1 2\n1 1 1", "line 3.*two bags' numbers"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        SQUARE.judge_text(text)


def test_optimal_is_said_only_where_it_is_proved():
    grade = SQUARE.judge_text("A B C D\n D E")
    verdicts = [grade.optimal(Bounds(*ends)) for ends in [(3, 3), (3, 4), (2, 3), (2, 2)]]
    assert verdicts == [True, True, None, False]
    assert SQUARE.judge_text("A B C D").optimal(Bounds(3, 3)) is False
