from itertools import permutations
from random import Random

import pytest

from pacman_tui.errors import TooCostly
from pacman_tui.treewidth import Decomposition, InvalidDecomposition, decomposition, validate
from tests.treewidth import brute
from tests.treewidth.graphs import random_multigraph

PATH = ["ab", "bc", "cd"]


def test_any_order_gives_one_tree_of_its_width_with_no_spare_bag():
    for seed in range(300):
        vertices, edges = random_multigraph(seed, 14)
        order = Random(seed).sample(vertices, len(vertices))
        found = Decomposition.from_order(vertices, edges, order)
        validate(vertices, edges, found)
        graph = brute.multigraph(vertices, edges)
        assert found.width + 1 == brute.searchers_for(graph, order, sliding=False)
        assert not any(one <= other for one, other in permutations(found.bags, 2))
        assert all(parent < child for parent, child in found.tree)


@pytest.mark.parametrize("order", ["abc", "abcdd", "abce"])
def test_an_order_must_list_every_vertex_once(order):
    with pytest.raises(ValueError, match="every vertex once"):
        Decomposition.from_order("abcd", PATH, order)


def test_a_decomposition_too_large_to_hold_is_refused(monkeypatch):
    monkeypatch.setattr(decomposition, "MAX_ENTRIES", 5)
    with pytest.raises(TooCostly):
        Decomposition.from_order("abcd", PATH, "abcd")


@pytest.mark.parametrize(
    ("bags", "tree", "message"),
    [
        ("ab bc", [(0, 1)], "vertex coverage fails: no bag holds 'd'"),
        ("ab cd", [(0, 1)], "edge coverage fails: no bag holds both 'b' and 'c'"),
        ("ab cd bc", [(0, 1), (1, 2)], "connectivity fails: 'b' is in bag 0 and bag 2"),
        ("ab bc cd", [(0, 1)], "one tree"),
        ("ab bc cd", [(0, 1), (1, 0)], "one tree"),
        ("ab bc cd", [(0, 1), (1, 2), (2, 0)], "one tree"),
        ("ab bc cd", [(0, 1), (1, 3)], "missing bag"),
        ("ab bc cde", [(0, 1), (1, 2)], "'e', which is not a vertex"),
    ],
)
def test_the_validator_names_what_fails(bags, tree, message):
    broken = Decomposition(tuple(map(frozenset, bags.split())), tuple(tree))
    with pytest.raises(InvalidDecomposition, match=message):
        validate("abcd", PATH, broken)


def test_bags_may_be_lists():
    validate("abcd", PATH, Decomposition([["a", "b"], ["b", "c", "d"]], [[0, 1]]))
    with pytest.raises(InvalidDecomposition, match="edge coverage"):
        validate("abcd", PATH, Decomposition([["a", "b"], ["c", "d"]], [[0, 1]]))
