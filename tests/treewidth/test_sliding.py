import networkx as nx
import pytest

from pacman_tui.treewidth import Bounds
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.solver import solve, solve_sliding, suffices
from tests.treewidth import brute
from tests.treewidth.graphs import lists, random_maze, random_multigraph


def sliding(graph, budget=None):
    vertices, edges = lists(graph)
    return solve_sliding(vertices, edges, solve(vertices, edges), budget)


def check_against_brute_force(graph):
    team, solution = brute.sliding_number(graph), sliding(graph)
    assert solution.bounds == Bounds(team, team)
    assert brute.searchers_for(graph, solution.order, sliding=True) == team
    assert brute.sliding_number(brute.contracted(graph, solution.zones)) == team
    assert suffices(*lists(graph), team, sliding=True)
    assert team < 2 or not suffices(*lists(graph), team - 1, sliding=True)
    return team


def test_random_multigraphs_agree_with_brute_force():
    saved = set()
    for seed in range(400):
        graph = brute.multigraph(*random_multigraph(seed))
        saved.add(brute.treewidth(graph) + 1 - check_against_brute_force(graph))
    assert saved == {0, 1}


def test_small_mazes_agree_with_brute_force():
    assert len({check_against_brute_force(random_maze(seed, 5, 4)) for seed in range(30)}) > 1


@pytest.mark.parametrize(
    ("edges", "team"),
    [
        ("ab bc bd", 1),
        ("ab ab", 2),
        ("ab ab ab", 2),
        ("ab bc ca", 2),
        ("ab ab bc bc ca", 2),
        ("ab ab bc bc ca ca", 3),
        ("ab ac ad bc bd cd", 3),
    ],
)
def test_parallel_edges_matter(edges, team):
    assert sliding(nx.MultiGraph(map(tuple, edges.split()))).bounds == Bounds(team, team)


def test_larger_mazes_have_both_proofs():
    for seed in range(10):
        graph = random_maze(seed, 8, 6)
        solution = sliding(graph)
        team = solution.bounds.lower
        assert brute.searchers_for(graph, solution.order, sliding=True) == team
        assert not suffices(*lists(brute.contracted(graph, solution.zones)), team - 1, sliding=True)


def test_stopping_anywhere_leaves_true_bounds():
    graph = random_maze(3, 8, 6)
    team = sliding(graph).bounds.lower
    for work in range(0, 3000, 250):
        solution = sliding(graph, Budget(work=work))
        assert solution.bounds.lower <= team <= solution.bounds.upper
        assert brute.searchers_for(graph, solution.order, sliding=True) <= solution.bounds.upper
