import pickle
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.treewidth import Bounds, budget, decompose, squeeze, validate
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.pace import parse_gr
from pacman_tui.treewidth.solver import improve, solve, suffices
from tests.treewidth import brute
from tests.treewidth.graphs import lists, random_maze, random_multigraph


def check_proofs(graph, solution, treewidth=brute.treewidth):
    assert brute.searchers_for(graph, solution.order, sliding=False) == solution.bounds.upper + 1
    assert treewidth(brute.contracted(graph, solution.zones)) == solution.bounds.lower


def solved_width(graph):
    bounds = solve(*lists(graph), zones=False).bounds
    assert bounds.exact
    return bounds.upper


def test_every_solution_on_random_graphs_agrees_with_brute_force():
    for seed in range(400):
        vertices, edges = random_multigraph(seed)
        graph = brute.multigraph(vertices, edges)
        width = brute.treewidth(graph)
        for solution in improve(vertices, edges):
            check_proofs(graph, solution)
        assert solution.bounds == Bounds(width, width), seed
        assert suffices(vertices, edges, width + 1, sliding=False), seed
        assert width < 1 or not suffices(vertices, edges, width, sliding=False), seed


@pytest.mark.parametrize(
    ("graph", "width"),
    [
        (nx.empty_graph(0), -1),
        (nx.empty_graph(3), 0),
        (nx.balanced_tree(3, 4), 1),
        (nx.cycle_graph(50), 2),
        (nx.wheel_graph(30), 3),
        (nx.petersen_graph(), 4),
        (nx.circular_ladder_graph(20), 4),
        (nx.heawood_graph(), 5),
        (nx.tutte_graph(), 5),
        (nx.dodecahedral_graph(), 6),
        (nx.hypercube_graph(4), 6),
        (nx.grid_2d_graph(7, 7), 7),
        (nx.complete_bipartite_graph(5, 40), 5),
        (nx.complete_graph(25), 24),
        (nx.disjoint_union_all([nx.cycle_graph(9), nx.heawood_graph(), nx.petersen_graph()]), 5),
    ],
    ids=str,
)
def test_named_graphs(graph, width):
    result = decompose(graph)
    assert result.treewidth == Bounds(width, width)
    assert result.decomposition.width == width
    validate(graph.nodes, graph.edges, result.decomposition)
    assert solved_width(brute.contracted(graph, result.zones)) == width


def test_planar_11_has_treewidth_3():
    size, edges = parse_gr((Path(__file__).parents[1] / "data/planar-11.gr").read_text())
    assert solve(range(1, size + 1), edges).bounds == Bounds(3, 3)


def test_each_solution_on_a_maze_is_better_than_the_last():
    for seed in range(6):
        graph = random_maze(seed, 9, 7)
        solutions = list(improve(*lists(graph)))
        for solution in solutions:
            check_proofs(graph, solution, solved_width)
        for before, after in pairwise(solution.bounds for solution in solutions):
            assert before.lower <= after.lower <= after.upper <= before.upper
            assert before != after
        assert solutions[-1].bounds.exact


def test_the_zones_are_few():
    graph = nx.grid_2d_graph(4, 30)
    solution = solve(*lists(graph))
    assert len(solution.zones) <= 6
    check_proofs(graph, solution)


def test_stopping_anywhere_leaves_proved_bounds():
    graph = nx.MultiGraph(nx.tutte_graph())
    found = set()
    for work in range(0, 4000, 170):
        solution = solve(*lists(graph), Budget(work=work))
        check_proofs(graph, solution, solved_width)
        found.add(solution.bounds)
    assert {bounds.exact for bounds in found} == {False, True}


def test_a_graph_too_large_to_solve_whole_is_solved_in_parts(monkeypatch):
    monkeypatch.setattr(squeeze, "_SAMPLE", 30)
    graph = nx.disjoint_union(nx.circular_ladder_graph(60), nx.heawood_graph())
    solution = solve(*lists(graph))
    assert solution.bounds == Bounds(5, 5)
    check_proofs(graph, solution)


def test_a_work_limit_gives_the_same_result_whatever_the_vertices_are_called():
    vertices, edges = lists(nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12)))
    numbers = solve(vertices, edges, Budget(work=20_000))
    words = solve(map(str, vertices), ((str(a), str(b)) for a, b in edges), Budget(work=20_000))
    assert not numbers.bounds.exact
    assert (words.bounds, words.order) == (numbers.bounds, tuple(map(str, numbers.order)))
    assert pickle.loads(pickle.dumps(words)) == words


def test_the_search_stops_at_the_first_look_at_the_clock_after_the_limit(monkeypatch):
    clock = iter(range(10_000))
    monkeypatch.setattr(budget, "monotonic", clock.__next__)
    result = decompose(nx.grid_2d_graph(30, 30), time_limit=5000)
    assert next(clock) == 5002
    assert result.treewidth.lower < result.treewidth.upper == 30


def test_running_out_of_memory_leaves_bounds(monkeypatch):
    small = Budget(memory=100_000)
    vertices, edges = lists(nx.grid_2d_graph(9, 9))
    bounds = solve(vertices, edges, small).bounds
    assert 4 <= bounds.lower < bounds.upper == 9
    monkeypatch.setattr("pacman_tui.treewidth.solver.Budget", lambda: small)
    with pytest.raises(TooCostly):
        suffices(vertices, edges, 9, sliding=False)


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_directions_loops_and_repeats_are_ignored(kind):
    graph = kind([("a", 1), (1, "a"), (1, (2, 3)), ((2, 3), "a"), ("a", "a")])
    assert decompose(graph).treewidth == Bounds(2, 2)


@pytest.mark.parametrize("limit", [-1, float("nan")])
def test_a_senseless_time_limit_is_refused(limit):
    with pytest.raises(InputError, match="time limit"):
        decompose(nx.path_graph(2), limit)


def test_the_solver_imports_no_heavy_library():
    code = "import sys, pacman_tui.treewidth.solver; print({'numpy', 'networkx'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
