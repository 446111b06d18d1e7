import pytest

from pacman_tui.maze.board import Direction
from pacman_tui.modes.branches import bag_beside, branches_at
from tests.modes.watch.games import facts_of


@pytest.mark.parametrize("maze", ["classic-small", "slide", "corridor"])
def test_no_step_joins_two_parts_and_a_part_holds_its_branchs_junctions(maze):
    facts = facts_of(maze)
    board, tree = facts.board, facts.tree
    for bag, tiles in enumerate(tree.bags):
        tones, parts = branches_at(board, tree, bag)
        colour = {tile: tone for tone, part in parts.items() for tile in part}
        assert all(colour[a] == colour[b] for a, b in board.edges if a in colour and b in colour)
        for near, tone in tones.items():
            beyond = {tile for far, _ in tree.beyond(near, bag) for tile in tree.bags[far]}
            assert {colour[tile] for tile in beyond - set(tiles)} <= {tone}


@pytest.mark.parametrize("root", [0, 7])
def test_the_arrows_reach_every_bag(root):
    tree, reached = facts_of("classic-small").tree, [root]
    for bag in reached:
        reached += {bag_beside(tree, bag, root, way) for way in Direction} - set(reached)
    assert sorted(reached) == list(range(len(tree.bags)))
