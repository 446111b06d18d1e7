from itertools import combinations

import networkx as nx
import pytest

from pacman_tui.errors import InputError
from pacman_tui.game.settings import Settings
from pacman_tui.matches.tournament import Fixture, play_all
from pacman_tui.maze.formats.graph import numbering
from pacman_tui.maze.graphs import graph_board, load_graph
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.facts import BoardFacts

NAMED = {
    "petersen": (nx.petersen_graph(), 4),
    "k4": (nx.complete_graph(4), 3),
    "K5": (nx.complete_graph(5), 4),
    "k33": (nx.complete_bipartite_graph(3, 3), 3),
    "k2,5": (nx.complete_bipartite_graph(2, 5), 2),
    "cube": (nx.hypercube_graph(3), 3),
    "dodecahedron": (nx.dodecahedral_graph(), 6),
    "octahedron": (nx.octahedral_graph(), 4),
    "prism-5": (nx.circular_ladder_graph(5), 4),
    "wagner": (nx.LCF_graph(8, [4], 8), 4),
    "cycle-7": (nx.cycle_graph(7), 2),
    "path-2": (nx.path_graph(2), 1),
    "grid-4x4": (nx.grid_2d_graph(4, 4), 4),
}
UNNAMED = [
    nx.balanced_tree(2, 3),
    nx.star_graph(6),
    nx.lollipop_graph(4, 3),
    nx.connected_watts_strogatz_graph(14, 4, 0.3, seed=1),
]


def outcomes(facts, hunter, ghosts):
    fixture = Fixture("perfect", hunter, Settings(ghosts, "flying", rounds=60))
    return {game.outcome for game in play_all(facts, [fixture], 1)}


@pytest.mark.parametrize("name", NAMED)
def test_treewidth_plus_one_ghosts_catch_perfect_on_a_named_graph_and_fewer_do_not(name):
    graph, width = NAMED[name]
    facts = BoardFacts(BoardSpec(graph=name).load().board)
    assert nx.is_isomorphic(facts.board.graph, graph)
    assert facts.threshold("flying").exact and facts.threshold("flying").upper == width + 1
    for hunter in ("tree", "bags"):
        assert outcomes(facts, hunter, width + 1) == {"caught"}
        assert outcomes(facts, hunter, width) == {"survived"}


@pytest.mark.parametrize("graph", UNNAMED, ids=str)
def test_any_connected_graph_keeps_its_vertices_and_its_theorem(graph):
    board, nodes = graph_board(graph)
    assert nx.utils.graphs_equal(nx.relabel_nodes(board.graph, nodes), nx.Graph(graph.edges))
    assert JunctionGraph.of(board).labels == {tile: str(node) for tile, node in nodes.items()}
    facts = BoardFacts(board)
    enough = facts.threshold("flying").upper
    for hunter in ("tree", "bags"):
        assert outcomes(facts, hunter, enough) == {"caught"}
        assert outcomes(facts, hunter, enough - 1) == {"survived"}


@pytest.mark.parametrize("graph", [graph for graph, _ in NAMED.values()] + UNNAMED, ids=str)
def test_no_edge_runs_through_a_third_vertex(graph):
    board, _ = graph_board(graph)
    step = max(board.width, board.height) / 20
    points = {tile: complex(*tile) for tile in board.tiles}
    assert all(abs(a - b) > 1.8 * step for a, b in combinations(points.values(), 2))
    for one, other in board.edges:
        along = [points[one] + (points[other] - points[one]) * at / 50 for at in range(51)]
        for tile in board.tiles - {one, other}:
            assert min(abs(points[tile] - it) for it in along) > step


def test_a_graph_with_a_name_is_drawn_as_usual_however_it_comes():
    assert graph_board(nx.petersen_graph())[0].links == graph_board(load_graph("petersen"))[0].links


def test_named_graphs_are_numbered_as_in_a_textbook():
    def numbered(name):
        graph = load_graph(name)
        return set(map(frozenset, nx.relabel_nodes(graph, numbering(graph)).edges))

    usual = {"cycle-9": nx.cycle_graph(9), "path-60": nx.path_graph(60)}
    usual |= {"petersen": nx.petersen_graph(), "k2,3": nx.complete_bipartite_graph(2, 3)}
    usual |= {"prism-4": nx.circular_ladder_graph(4), "grid-3x2": nx.grid_2d_graph(2, 3)}
    for name, graph in usual.items():
        from_one = nx.convert_node_labels_to_integers(graph, 1)
        assert numbered(name) == set(map(frozenset, from_one.edges)), name


def test_loops_repeats_and_directions_are_dropped_and_labels_stay_apart():
    board, nodes = graph_board(nx.MultiDiGraph([(1, "1"), ("1", 1), (1, 1), (1, (0, 2))]))
    assert len(board.edges) == 2 and set(nodes.values()) == {1, "1", (0, 2)}
    assert sorted(board.names) == ["0,2", "1", "1'"]


def test_a_file_wins_over_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cube").write_text("Ann Bob\nBob Cy\n")
    assert sorted(BoardSpec(graph="cube").load().board.names) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("peterson", "the names are petersen"), ("k1", "two vertices"), ("cycle-2", "3 to 10,000"),
     ("grid-999x999", "1 to 10,000"), ("gone.gr", "gone.gr")],
)  # fmt: skip
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        BoardSpec(graph=name).load()


@pytest.mark.parametrize("name", ["petersen", "grid-4x4", "cycle-7"])
def test_a_haven_joins_the_zones_that_touch(name):
    facts = BoardFacts(BoardSpec(graph=name).load().board)
    haven = facts.haven("flying", facts.analysis.treewidth.upper)
    zones, edges = haven.zones, facts.board.graph
    pairs = combinations(range(len(zones)), 2)
    assert set(haven.joined) == {(a, b) for a, b in pairs if nx.cut_size(edges, zones[a], zones[b])}
