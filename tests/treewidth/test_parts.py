"""The solver's parts on their own, since on a small graph a shortcut usually gets there first."""

from random import Random

import networkx as nx
import pytest

from pacman_tui.treewidth.bits import SetIndex, members
from pacman_tui.treewidth.blocks import BlockSearch
from pacman_tui.treewidth.budget import Budget, finish
from pacman_tui.treewidth.graph import Graph
from pacman_tui.treewidth.orders import Repair, sweep, team_for
from tests.treewidth import brute
from tests.treewidth.graphs import random_maze, random_multigraph

both_games = pytest.mark.parametrize("sliding", [False, True])


def working_graph(graph, sliding):
    return Graph.of(graph, graph.edges(), sliding)


@both_games
def test_the_block_search_agrees_with_brute_force(sliding):
    for seed in range(300):
        graph = brute.multigraph(*random_multigraph(seed, 10))
        if not nx.is_connected(graph):
            continue
        adjacent = [sum(1 << u for u in graph[v]) for v in graph]
        single = [sum(1 << u for u in graph[v] if len(graph[v][u]) == 1) for v in graph]
        team = brute.searchers(graph, sliding)
        width, slides = (team, single) if sliding else (team - 1, None)
        order = finish(BlockSearch(adjacent, width, slides, Budget()).run())
        assert brute.searchers_for(graph, order, sliding) == team, seed
        assert finish(BlockSearch(adjacent, width - 1, slides, Budget()).run()) is None, seed


@both_games
def test_any_order_is_measured_rightly(sliding):
    for seed in range(200):
        vertices, edges = random_multigraph(seed, 14)
        graph = brute.multigraph(vertices, edges)
        Random(seed).shuffle(vertices)
        team = team_for(working_graph(graph, sliding), vertices)
        assert team == brute.searchers_for(graph, vertices, sliding), seed


@both_games
def test_repair_narrows_a_poor_order(sliding):
    for seed in range(8):
        graph = nx.convert_node_labels_to_integers(random_maze(seed, 24, 4))
        working = working_graph(graph, sliding)
        order = sweep(working)
        Random(seed).shuffle(order)
        assert team_for(working, order) > 6
        repair = Repair(working, order, Budget())
        for team in range(team_for(working, order) - 1, 4, -1):
            assert finish(repair.fit(team))
            assert brute.searchers_for(graph, repair.order(), sliding) <= team


def test_the_index_finds_exactly_the_sets_with_room():
    sets, index = [bits for bits in range(64) if bits.bit_count() <= 4], SetIndex(6, 4)
    for bits in sets:
        index.add(members(bits))
    for other in sets:
        fitting = (number for number, bits in enumerate(sets) if (bits | other).bit_count() <= 4)
        assert index.with_room_for(other) == sum(1 << number for number in fitting)
