"""The numbers, against known answers and against the whole game solved by brute force."""

from itertools import pairwise

import networkx as nx
import pytest

from pacman_tui.maze.analysis import analyze, counts, refine
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.decomposition import validate
from tests.theorem import oracle
from tests.theorem.boards import junctions_touch, known, small_board
from tests.treewidth import brute


def exactly(number):
    return Bounds(int(number), int(number))


def room(size):
    rows = ["#" * (size + 2), *["#" + "." * size + "#"] * size, "#" * (size + 2)]
    return parse_board("\n".join(rows)).board


@pytest.mark.parametrize(("board", "row"), known(), ids=[row["file"] for _, row in known()])
def test_known_boards(board, row):
    analysis = analyze(board)
    assert len(board.tiles) == int(row["tiles"])
    assert analysis.treewidth == exactly(row["treewidth"])
    assert analysis.flying == exactly(row["flying"])
    assert analysis.walking == exactly(row["walking"])
    assert analysis.tight == (row["flying"] == row["walking"])


@pytest.mark.parametrize("name", ["classic", "classic-small"])
def test_classic(name):
    analysis = analyze(BoardSpec(maze=name).load().board)
    assert (analysis.treewidth, analysis.walking) == (exactly(4), exactly(5))
    assert (len(analysis.junctions.vertices), counts(analysis.board)["loops"]) == (34, 21)


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_both_thresholds_match_brute_force(first):
    for seed in range(first, first + 50):
        board = small_board(seed)
        analysis = analyze(board)
        assert analysis.flying == exactly(oracle.threshold(board, "flying"))
        assert (
            analysis.walking.lower <= oracle.threshold(board, "walking") <= analysis.walking.upper
        )
        assert analysis.walking.exact or junctions_touch(board)


def test_the_bags_and_the_zones_prove_the_treewidth():
    for board in [*(small_board(seed, 45) for seed in range(40)), *(b for b, _ in known())]:
        analysis = analyze(board)
        decomposition = analysis.decomposition()
        validate(board.tiles, board.edges, decomposition)
        assert decomposition.width == analysis.treewidth.upper
        minor = brute.contracted(nx.MultiGraph(board.graph), analysis.zones)
        assert brute.treewidth(minor) == analysis.treewidth.lower


def test_a_hard_board_gets_bounds_that_only_tighten():
    steps = list(refine(room(12), work=20_000))
    for earlier, later in pairwise(steps):
        assert earlier.treewidth.lower <= later.treewidth.lower <= 12
        assert earlier.treewidth.upper >= later.treewidth.upper >= 12
    assert not steps[-1].settled
    assert str(steps[-1].flying).startswith("between")


def test_where_junctions_touch_sliding_is_only_an_upper_bound():
    assert analyze(room(3)).walking == Bounds(2, 3)
    assert analyze(room(3)).settled
