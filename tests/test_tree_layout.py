import random
from itertools import combinations

import pytest

from pacman_tui.tree_layout import lay_out


@pytest.mark.parametrize("seed", range(20))
def test_nodes_keep_apart_and_parents_are_above_their_children(seed):
    chance = random.Random(seed)
    children = {node: [] for node in range(40)}
    for node in range(1, 40):
        children[chance.randrange(node)].append(node)
    extents = {node: (-chance.randrange(6), chance.randrange(6)) for node in children}
    places = lay_out(children, 0, extents, 3)
    spans = {n: (y, x + extents[n][0], x + extents[n][1]) for n, (x, y) in places.items()}
    assert min(left for _, left, _ in spans.values()) == 0
    for one, other in combinations(sorted(spans.values()), 2):
        assert one[0] != other[0] or one[2] + 3 <= other[1]
    for node, below in children.items():
        if below:
            assert {places[child][1] for child in below} == {places[node][1] + 1}
            assert abs(2 * places[node][0] - places[below[0]][0] - places[below[-1]][0]) <= 3


def test_a_path_may_be_deeper_than_the_stack():
    children = {node: [node + 1] for node in range(1200)} | {1200: []}
    assert lay_out(children, 0, dict.fromkeys(children, (0, 0)), 2)[1200] == (0, 1200)
