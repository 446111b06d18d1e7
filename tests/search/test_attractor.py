import networkx as nx
import pytest

from pacman_tui.search.game import attractor
from tests.search.small_games import CopsAndRobber, Matches


@pytest.mark.parametrize(
    ("allowed", "modulus", "losing"),
    [
        ((1, 2), 3, {0}),
        ((1, 2, 3), 4, {0}),
        ((1, 2, 3, 4), 5, {0}),
        ((2, 3), 5, {0, 1}),
        ((1, 3, 4), 7, {0, 2}),
    ],
)
def test_the_losing_heaps_of_matches(allowed, modulus, losing):
    starts = [(heap, True) for heap in range(100)]
    solution = attractor(Matches(allowed), starts)
    lost = [heap for heap, _ in starts if (heap, True) in solution.safe]
    assert lost == [heap for heap in range(100) if heap % modulus in losing]


def test_the_distance_counts_both_players_moves():
    solution = attractor(Matches((1, 2)), [(10, True)])
    assert solution.distance[10, True] == 7
    assert solution.strategy[10, True] == (9, False)


def cops_and_robber(graph, cops):
    graph = nx.convert_node_labels_to_integers(graph)
    starts = [((0,) * cops, robber, True) for robber in graph]
    game = CopsAndRobber(graph)
    return game, starts, attractor(game, starts)


@pytest.mark.parametrize(
    ("graph", "number"),
    [
        (nx.petersen_graph(), 3),
        (nx.grid_2d_graph(2, 2), 2),
        (nx.grid_2d_graph(3, 5), 2),
        (nx.grid_2d_graph(5, 5), 2),
        (nx.balanced_tree(2, 3), 1),
    ],
)
def test_cop_numbers(graph, number):
    for cops in range(1, number + 1):
        _, starts, solution = cops_and_robber(graph, cops)
        assert solution.safe.isdisjoint(starts) == (cops == number)


def test_the_strategy_is_the_best_for_both():
    game, _, solution = cops_and_robber(nx.petersen_graph(), 2)
    assert solution.safe and solution.distance
    for position in solution.safe:
        assert solution.strategy[position] in solution.safe.intersection(game.successors(position))
    for position, distance in solution.distance.items():
        if distance:
            after = [solution.distance.get(each, 99) for each in game.successors(position)]
            assert distance - 1 == (min if game.attacker_moves(position) else max)(after)
            assert solution.distance[solution.strategy[position]] == distance - 1


def test_each_position_is_expanded_once():
    expanded = []

    class Counted(Matches):
        def successors(self, position):
            expanded.append(position)
            return super().successors(position)

    attractor(Counted((1, 2, 3)), [(5_000, True)])
    assert len(expanded) == len(set(expanded)) > 9_000
