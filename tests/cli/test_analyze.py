import json

import networkx as nx
import pytest

from pacman_tui.cli import main
from pacman_tui.maze.analysis import refine
from pacman_tui.treewidth.decomposition import Decomposition, validate
from pacman_tui.treewidth.pace import parse_gr
from tests.theorem.boards import DATA, known, studied
from tests.treewidth import brute

PLANAR = str(DATA / "planar-11.gr")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        main(arguments)
        return capsys.readouterr().out

    return run


def read_td(text):
    rows = [line.split() for line in text.splitlines() if not line.startswith("c")]
    bags = tuple(frozenset(map(int, row[2:])) for row in rows if row[0] == "b")
    tree = tuple((int(row[0]) - 1, int(row[1]) - 1) for row in rows if row[0].isdigit())
    assert rows[0][:4] == ["s", "td", str(len(bags)), str(max(map(len, bags)))]
    return Decomposition(bags, tree)


def test_json_for_classic(run):
    result = json.loads(run("analyze", "--maze", "classic", "--json"))
    facts = {"tiles": 300, "dots": 240, "energizers": 4, "junctions": 34, "loops": 21}
    assert result.items() >= {**facts, "dead_ends": 0}.items()
    assert result["treewidth"] == {"lower": 4, "upper": 4}
    assert result["flying"] == result["walking"] == {"lower": 5, "upper": 5}
    board = studied("classic").board
    bags, zones = (
        tuple(frozenset(map(tuple, t)) for t in result[key]) for key in ("bags", "zones")
    )
    validate(board.tiles, board.edges, Decomposition(bags, tuple(map(tuple, result["tree"]))))
    assert brute.treewidth(brute.contracted(nx.MultiGraph(board.graph), zones)) == 4


def test_json_has_the_lettered_graph_and_the_tree_that_is_walked(run):
    graph = json.loads(run("analyze", "--maze", "slide", "--json"))["junction_graph"]
    bags, tree = tuple(map(frozenset, graph["bags"])), tuple(map(tuple, graph["tree"]))
    validate(graph["vertices"], map(tuple, graph["edges"]), Decomposition(bags, tree))
    tiles = tuple(tuple(tuple(graph["vertices"][v]) for v in bag) for bag in graph["bags"])
    assert tiles == studied("slide").tree.bags


def test_json_for_a_graph(run):
    result = json.loads(run("analyze", "--graph", PLANAR, "--json"))
    assert list(result) == ["treewidth", "flying", "bags", "tree", "zones", "junction_graph"]
    assert result["treewidth"] == {"lower": 3, "upper": 3}


def test_a_board_s_td_decomposes_its_gr(run):
    size, edges = parse_gr(run("generate", "--maze", "classic", "--format", "gr"))
    decomposition = read_td(run("analyze", "--maze", "classic", "--td"))
    validate(range(1, size + 1), edges, decomposition)
    assert decomposition.width == 4


def test_td_is_one_tree_for_a_graph_in_pieces(run, tmp_path):
    path = tmp_path / "pieces.gr"
    path.write_text("c loops and repeats\r\np tw 6 5\r\n1 2\r\n2 1\r\n3 3\r\n4 5\r\n5 6", "utf-16")
    decomposition = read_td(run("analyze", "--graph", str(path), "--td"))
    validate(range(1, 7), [(1, 2), (4, 5), (5, 6)], decomposition)
    assert decomposition.width == 1


@pytest.mark.parametrize("row", [row for _, row in known()][:6], ids=lambda row: row["file"])
def test_the_report_gives_both_thresholds(run, row):
    report = run("analyze", "--maze", str(DATA / row["file"]))
    assert f"Walking ghosts  {row['walking']}\n" in report
    assert f"Flying ghosts   {row['flying']}\n" in report
    assert "slides down it" in " ".join(report.split())
    assert "haven was checked" in " ".join(report.split())


def test_the_report_on_a_graph(run):
    assert "Treewidth      3\n" in run("analyze", "--graph", PLANAR)


def test_out_of_time_nothing_is_called_exact(run, tmp_path):
    path = tmp_path / "room.txt"
    path.write_text("\n".join(["#" * 14, *["#" + "." * 12 + "#"] * 12, "#" * 14]))
    hurried = ("analyze", "--maze", str(path), "--time-limit", "0")
    assert "Treewidth       between" in run(*hurried)
    assert run(*hurried, "--td").startswith("c not proved optimal")


def test_ctrl_c_keeps_the_best_so_far(run, monkeypatch):
    def interrupted(board, _):
        yield next(refine(board))
        raise KeyboardInterrupt

    monkeypatch.setattr("pacman_tui.api.report.refine", interrupted)
    result = json.loads(run("analyze", "--maze", "classic", "--json"))
    assert result["treewidth"]["lower"] < 4 and result["bags"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--graph", "missing.gr"],
        ["--graph", str(DATA / "ring.txt")],
        ["--graph", PLANAR, "--seed", "1"],
        ["--maze", "ring", "--json", "--td"],
        ["--maze", "ring", "--time-limit", "-1"],
        ["--maze", "ring", "--time-limit", "nan"],
        ["--size", "-3x4"],
        ["ring", "--seed", "0"],
        ["ring", "slide", "--td"],
    ],
)
def test_bad_input_gets_one_line(capsys, arguments):
    with pytest.raises(SystemExit) as stop:
        main(["analyze", *arguments])
    out, err = capsys.readouterr()
    assert (stop.value.code, out, len(err.splitlines())) == (2, "", 1)


def test_among_many_files_a_refused_one_costs_only_its_own_line(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classic").write_text("#####\n#P.G#\n#####")
    (tmp_path / "essay.txt").write_text("I ran out of time.")
    files = ["classic", "essay.txt", "ring.txt", str(DATA / "tight.txt")]
    outputs = []
    for flags in (["--json"], []):
        with pytest.raises(SystemExit) as stop:
            main(["analyze", *files, *flags])
        assert stop.value.code == 2
        outputs.append(capsys.readouterr().out.splitlines())
    rows = [*map(json.loads, outputs[0])]
    assert [row["file"] for row in rows] == files
    assert ["error" in row for row in rows] == [False, True, True, False]
    assert (rows[0]["tiles"], rows[2]["error"]) == (3, "no such file")
    assert rows[3]["walking"] == rows[3]["flying"]
    assert outputs[1][1].split() == ["classic", "1", "2", "1", "3", "0", "2"]
    assert outputs[1][3].split() == ["ring.txt", "refused:", "no", "such", "file"]


def test_files_take_the_options_of_a_maze_file(run, tmp_path):
    path = tmp_path / "tube.txt"
    path.write_text("#####\n.P.G.\n#####")
    loops = [
        json.loads(run("analyze", str(path), "--json", *flags))["loops"]
        for flags in ([], ["--no-tunnels"])
    ]
    assert loops == [1, 0]
    assert "Treewidth 2, so 3 ghosts if they fly." in run("analyze", str(path))


def test_a_list_of_edges_given_as_a_board_is_named_as_a_graph(tmp_path, capsys):
    (tmp_path / "roads.csv").write_text("from,to\nOslo,Bodo\nOslo,Mo i Rana\nBodo,Alta\n")
    with pytest.raises(SystemExit, match="2"):
        main(["analyze", str(tmp_path / "roads.csv")])
    assert "a CSV graph, not a board; `analyze --graph` reads it" in "".join(capsys.readouterr())
