import json
import subprocess
import sys
from inspect import signature
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from networkx.algorithms.approximation import treewidth_min_degree

import pacman_tui
from pacman_tui import Bounds, InputError, cli
from pacman_tui.cli import main
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.treewidth import Decomposition
from tests.theorem.boards import DATA


def test_the_import_brings_nothing_with_it():
    code = "import sys; old = {*sys.modules}; import pacman_tui; print(*{*sys.modules} - old)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"pacman_tui"]
    assert all(
        getattr(pacman_tui, name).__name__ == name for name in {*pacman_tui.__all__} - {"DRAW"}
    )
    assert not hasattr(pacman_tui, "analyse")


def test_only_exact_bounds_stand_for_a_number():
    assert Bounds(4, 4) == 4 and 4 in {Bounds(4, 4)} and len(range(Bounds(4, 4) - 1)) == 3
    assert Bounds(3, 4) not in (3, 4, Bounds(4, 4), None) and Bounds(3, 4) in {Bounds(3, 4)}
    with pytest.raises(ValueError, match="between 3 and 4"):
        int(Bounds(3, 4))


def test_a_board_s_report_is_in_the_labels_on_screen():
    board = pacman_tui.load("slide")
    report = pacman_tui.analyze(board)
    assert report.walking == report.treewidth == report.flying - 1
    assert nx.is_tree(report.tree) and set().union(*report.tree) == set(report.graph)
    assert report.graph.nodes["A"]["tile"] in board.graph
    result = pacman_tui.check(board, report.tree)
    assert (result.valid, result.width, result.optimal) == (True, report.treewidth, True)
    assert pacman_tui.check(board, treewidth_min_degree(board.graph))
    assert pacman_tui.check(board, "A B\n").fault == "no bag holds C"


@pytest.mark.parametrize(
    ("graph", "width"),
    [
        (nx.grid_2d_graph(3, 3), 3),
        (nx.MultiDiGraph([(1, "1"), ("1", 1), (1, 1), ("1", (2, 3)), ((2, 3), 1)]), 2),
        (nx.disjoint_union(nx.complete_graph(4), nx.path_graph(60)), 3),
        (nx.empty_graph(1), 0),
        (nx.Graph(), -1),
    ],
)
def test_a_graph_keeps_its_own_nodes(graph, width):
    report = pacman_tui.analyze(graph)
    assert report.treewidth == width and report.walking is None
    assert set(report.graph) == set(graph) == set().union(*report.tree)
    assert nx.is_tree(report.tree) and pacman_tui.check(graph, report.tree).optimal
    assert not graph or ElementTree.fromstring(report._repr_svg_()).tag.endswith("svg")


def test_a_fault_names_the_nodes_and_the_bags():
    bags = [frozenset(bag) for bag in ((0, 1), (1, 2), (0, 2))]
    result = pacman_tui.check(nx.cycle_graph(3), nx.path_graph(bags))
    assert (
        not result and result.fault == "0 is in {0, 1} and {0, 2}, but not in {1, 2} between them"
    )


def test_equal_bags_become_one_node():
    bags = tuple(map(frozenset, ["ab", "abc", "ab", "bd"]))
    width, tree = Decomposition(bags, ((1, 0), (2, 1), (2, 3))).to_networkx()
    assert width == 2 and pacman_tui.check(nx.Graph(["ab", "bc", "bd"]), tree).valid


def test_load_tells_boards_from_graphs(tmp_path):
    assert len(pacman_tui.load("petersen").graph) == 10
    assert pacman_tui.load(DATA / "planar-11.gr").is_graph
    assert not pacman_tui.load(DATA / "ring.txt").is_graph
    assert "<svg" in pacman_tui.load("ring")._repr_svg_()
    assert pacman_tui.load("grid-9x9")._repr_svg_() is None
    (tmp_path / "tube").write_text("#####\n.P.G.\n#####")
    with pytest.warns(UserWarning, match="tunnel"):
        pacman_tui.load(tmp_path / "tube")


def test_simulate_plays_the_games_of_the_command(capsys):
    options = "--seed 2 --style braid --size 5x4 --pacman random --speed 3 --games 3 --json"
    main(["simulate", *options.split()])
    printed = json.loads(capsys.readouterr().out)["games"]
    board = pacman_tui.generate(seed=2, style="braid", size=(5, 4))
    games = pacman_tui.simulate(board, pacman="random", speed=3, games=3)
    assert [(g.outcome, g.rounds) for g in games] == [(g["outcome"], g["rounds"]) for g in printed]


def test_on_a_graph_treewidth_plus_one_is_the_threshold():
    graph = nx.complete_bipartite_graph(3, 3)
    enough = pacman_tui.analyze(graph).flying
    games = [pacman_tui.simulate(graph, ghosts=k, rounds=20)[0] for k in (enough, enough - 1)]
    assert [game.outcome for game in games] == ["caught", "survived"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: pacman_tui.load("nowhere"),
        lambda: pacman_tui.generate(size="5x4"),
        lambda: pacman_tui.analyze(board=None),
        lambda: pacman_tui.analyze("ring", time_limit=-1),
        lambda: pacman_tui.check("ring", nx.path_graph(3)),
        lambda: pacman_tui.simulate("k4", rules="walking"),
        lambda: pacman_tui.simulate("ring", games=0),
        lambda: pacman_tui.simulate("ring", hunter="nobody"),
        lambda: pacman_tui.simulate(nx.empty_graph(2)),
        lambda: pacman_tui.start("ring", ghosts=[1, 2]),
        lambda: pacman_tui.start("ring", pacman="bfs"),
    ],
)
def test_bad_input_raises_input_error(call):
    with pytest.raises(InputError):
        call()


GOOD_CALLS = {
    "load": {"source": "ring"},
    "generate": {},
    "check": {"board": "ring", "decomposition": "A B C\n"},
    "solve": {"board": "ring", "ghosts": 1, "speed": 2},
    "draw": {"board": "ring", "kind": "walk"},
} | {name: {"board": "ring"} for name in ("simulate", "start", "analyze")}


@pytest.mark.parametrize("command", GOOD_CALLS)
@pytest.mark.parametrize("value", [object(), [[1]], "x/y/z", -1.5, [], 0j, np.array([1.5, 2])])
def test_no_keyword_takes_nonsense(command, value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x").touch()
    function = getattr(pacman_tui, command)
    for name in signature(function).parameters:
        with pytest.raises(InputError):
            function(**GOOD_CALLS[command] | {name: value})
            pytest.fail(name)


@pytest.mark.parametrize("name", ["analyze", "check", "draw", "simulate", "solve"])
def test_a_function_takes_the_options_of_its_command(name):
    functions = [getattr(pacman_tui, it) for it in (name, "load", "generate")]
    keywords = {it for function in functions for it in signature(function).parameters}
    flags = [option.opts[0] for option in cli._program.get_command(None, name).params]
    options = {flag[2:].replace("-", "_") for flag in flags if flag.startswith("--")}
    assert options - keywords <= {"json", "csv", "td", "maze", "graph", "42", "no_tunnels"}


def test_several_teams_and_bots_with_numpy_numbers_and_a_recording(tmp_path):
    games = pacman_tui.simulate(
        "ring",
        ghosts=np.arange(1, 3),
        hunter=["tree", "bags"],
        rounds=np.int64(40),
        game_seed=np.int64(7),
        record=tmp_path / "games.json",
    )
    teams = (1, 7, "survived"), (2, 7, "caught")
    expected = [(hunter, *team) for hunter in ("tree", "bags") for team in teams]
    assert [(game.hunter, game.ghosts, game.seed, game.outcome) for game in games] == expected
    assert len(read_recording(tmp_path / "games.json").levels) == 4
