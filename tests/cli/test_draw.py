import json
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import networkx as nx
import pytest

from pacman_tui.cli import main
from pacman_tui.figures.kinds import tree_panel
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.panel import page
from pacman_tui.maze.formats.graph import read_graph

KINDS = "board", "graph", "tree", "cut", "zones"
AWKWARD = ["<b>&amp;", 'say "hi"', "a:b", "node", "back\\", "]]>", "<i>", "日本"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draw(kind, *arguments, output="figure.svg"):
    main(["draw", kind, *arguments, "--output", output])
    return Path(output).read_text("utf-8")


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}"))


def texts(svg):
    return [element.text for element in elements(svg, "text")]


@pytest.mark.parametrize("board", [("--maze", "slide"), ("--maze", "corridor"), ("--graph", "k33")])
def test_figures_have_the_labels_and_the_tree_of_the_screens(board, capsys):
    main(["analyze", *board, "--json"])
    facts = json.loads(capsys.readouterr().out)
    labels = set(facts["junction_graph"]["vertices"])
    bags = {" ".join(bag) for bag in facts["junction_graph"]["bags"]}
    shown = {kind: texts(draw(kind, *board)) for kind in KINDS}
    assert set(shown["board"]) == set(shown["graph"]) == labels
    assert set(shown["tree"]) >= bags and set(shown["cut"]) >= bags | labels
    assert f"treewidth {facts['treewidth']['lower']}." in " ".join(shown["zones"])
    assert all(shown["zones"].count(str(n + 1)) == 2 for n in range(len(facts["zones"])))


def test_a_cut_parts_its_shades():
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4), 100)
    nx.write_edgelist(graph, "grid.txt", data=False)
    for bag in "012":
        svg = draw("cut", "--graph", "grid.txt", "--bag", bag)
        group = next(g for g in elements(svg, "g") if len(g) == 1 + 2 * len(graph))
        fills = {
            int(text.text): box.get("fill")
            for box, text in zip(group[1::2], group[2::2], strict=True)
        }
        guards = {v for v in graph if fills[v] == "#16203c"}
        assert f"bag {bag}: " in svg and 0 < len(guards) <= 4
        assert all(fills[a] == fills[b] for a, b in graph.edges if guards.isdisjoint((a, b)))


def test_no_two_bags_overlap():
    for seed in range(20):
        dice = Random(seed)
        bags = [["A"] * dice.randint(1, 9) for _ in range(25)]
        tree = LabelledTree(bags, [(dice.randrange(bag), bag) for bag in range(1, 25)])
        boxes = elements(page([tree_panel(tree, {})[0]], ""), "rect")[1:]
        spans = sorted([float(box.get(key)) for key in ("y", "x", "width")] for box in boxes)
        assert all(a[0] != b[0] or a[1] + a[2] < b[1] for a, b in combinations(spans, 2))


def test_names_stay_text():
    nx.write_graphml(nx.cycle_graph(AWKWARD), "names.graphml")
    assert sorted(texts(draw("graph", "--graph", "names.graphml"))) == sorted(AWKWARD)
    assert set(AWKWARD) <= set(texts(draw("walk", "--graph", "names.graphml")))


def test_dot_reads_back_as_the_junction_graph():
    draw("graph", "--maze", "four-pillars", output="wheel.dot")
    assert nx.is_isomorphic(read_graph("wheel.dot"), nx.wheel_graph(5))
    with pytest.raises(SystemExit):
        draw("tree", "--graph", "wheel.dot", output="wheel.dot")
    assert "A B C D" in draw("tree", "--maze", "four-pillars", output="wheel.dot")


def test_a_graph_in_pieces_still_has_a_tree():
    Path("two.txt").write_text("a b\nc d\n")
    assert {"a b", "c d"} <= set(texts(draw("tree", "--graph", "two.txt")))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cut --maze ring --bag 9 -o new.svg", "no bag 9"),
        ("tree --maze ring --bag -1 -o new.dot", "no bag -1"),
        ("board --maze ring --bag 0 -o new.svg", "--bag goes with"),
        ("board --maze ring -o new.png", "must end in"),
        ("zones --maze ring -o new.dot", "DOT is for"),
        ("board --maze ring -o nowhere/new.svg", "cannot write"),
        ("graph --graph grid-9x9 -o new.svg", "2 to 50 vertices"),
        ("tree --graph grid-30x30 -o new.svg", "up to 500 vertices"),
        ("graph --maze ring -o old.svg", "is not a figure"),
        ("walk --maze ring", "say where"),
        ("walk --maze ring --frames old.svg", "cannot make the folder"),
        ("cut --maze ring --ghosts 2 -o new.svg", "--ghosts goes with walk"),
        ("walk --graph k4 --rules walking -o new.svg", "the ghosts fly"),
        ("walk --graph k4 --decomposition old.svg -o new.svg", "old.svg: "),
    ],
)
def test_a_refusal_writes_nothing(arguments, message, capsys):
    Path("old.svg").write_text("1 2")
    with pytest.raises(SystemExit) as stop:
        main(["draw", *arguments.split()])
    assert stop.value.code == 2 and message in capsys.readouterr().err
    assert [(p.name, p.read_text()) for p in Path().glob("*.*")] == [("old.svg", "1 2")]


def test_a_users_own_tree_is_drawn_and_a_wrong_one_with_its_fault(capsys):
    Path("wide.txt").write_text("A B C D E\nB C")
    Path("wrong.txt").write_text("A B C D\nB C E")
    board = "--maze", "four-pillars", "--decomposition"
    for kind in "tree", "cut", "walk":
        assert {"A B C D E", "B C"} <= set(texts(draw(kind, *board, "wide.txt")))
    assert "no bag holds both D and E" in " ".join(texts(draw("tree", *board, "wrong.txt")))
    with pytest.raises(SystemExit):
        draw("walk", *board, "wrong.txt")
    assert "not a tree decomposition: no bag holds both D and E" in capsys.readouterr().err


def test_stills_replace_an_earlier_walk_and_nothing_else():
    main(["draw", "walk", "--maze", "slide", "--frames", "out"])
    Path("out/walk-77.svg").write_text("mine")
    main(["draw", "walk", "--maze", "four-pillars", "--frames", "out"])
    names = sorted(path.name for path in Path("out").iterdir())
    assert names == ["walk-01.svg", "walk-02.svg", "walk-03.svg", "walk-77.svg"]
    Path("out/walk-03.svg").write_text("mine")
    with pytest.raises(SystemExit):
        main(["draw", "walk", "--maze", "slide", "--frames", "out"])
    assert Path("out/walk-03.svg").read_text() == "mine"
    assert "four-pillars" in Path("out/walk-01.svg").read_text("utf-8")
