"""Every rule of every style, checked on the tiles with networkx rather than with our own code."""

from itertools import product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacman_tui.errors import InputError
from pacman_tui.maze.board_rules import check_rules
from pacman_tui.maze.formats import hexadecimal, parse_board, text
from pacman_tui.maze.source import BoardSpec

FORTY_TWO = ["#...###", "#.....#", "###.###", "..#.#..", "..#.###"]
seeds = st.integers(0, 10**6)


def sizes(least, most):
    return st.tuples(st.integers(least, most), st.integers(least, most))


def closed_cells(board):
    cells = product(range(board.width // 2), range(board.height // 2))
    return {(x, y) for x, y in cells if (2 * x + 1, 2 * y + 1) not in board.tiles}


def loops(board):
    return board.graph.number_of_edges() - len(board.tiles) + 1


def check_any(board, size):
    assert (board.width, board.height) == (2 * size[0] + 1, 2 * size[1] + 1)
    assert nx.is_connected(board.graph)
    for x, y in product(range(1, board.width, 2), range(1, board.height, 2)):
        block = set(product(range(x, x + 5), range(y, y + 5)))
        assert len(block & board.tiles) < 21, "a hall of 3x3 cells"
    contents = [board.pacman, *board.ghosts, *board.dots, *board.energizers]
    assert len(contents) == len(set(contents))
    assert board.tiles.issuperset(contents)
    assert parse_board(text.write(board)).board == board


def check_cells(board, size, forty_two):
    check_any(board, size)
    left, top = size[0] // 2 - 3, size[1] // 2 - 2
    pattern = {
        (left + x, top + y) for x, y in product(range(7), range(5)) if FORTY_TWO[y][x] == "#"
    }
    fits = all(0 < x < size[0] - 1 and 0 < y < size[1] - 1 for x, y in pattern)
    assert closed_cells(board) == (pattern if forty_two and fits else set())
    assert board.pacman == (size[0] // 2 * 2 + 1, size[1] // 2 * 2 + 1)
    corners = set(product((1, board.width - 2), (1, board.height - 2)))
    assert board.energizers == corners - {board.pacman}
    assert all(corners.intersection(board.graph[ghost]) for ghost in board.ghosts)
    for written in text.write_lay(board), hexadecimal.write(board):
        assert parse_board(written).board == board


def check_braid(board, size, forty_two):
    check_cells(board, size, forty_two)
    assert loops(board) >= 2
    dead_ends = sum(degree == 1 for _, degree in board.graph.degree)
    assert dead_ends == (2 if closed_cells(board) else 0)  # the two pockets of the "2"
    assert all(rule.holds for rule in check_rules(board))


def check_arcade(board, size):
    check_any(board, size)
    for tiles in board.tiles, board.dots, board.energizers, board.house, board.doors:
        assert {(board.width - 1 - x, y) for x, y in tiles} == tiles
    degree = board.graph.degree
    assert min(degree[tile] for tile in board.tiles) == 2
    assert not any(degree[one] > 2 and degree[other] > 2 for one, other in board.graph.edges)
    for x, y in board.tiles:
        assert not {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= board.tiles, "a wide corridor"
    ((x, y),) = board.doors
    assert x == board.pacman[0] == size[0]
    assert (x, y + 1) in board.house
    assert abs(y + 1 - size[1]) <= 1
    assert board.ghosts[0] == (x, y - 1)
    assert len(board.energizers) == 4
    assert all(rule.holds for rule in check_rules(board))
    check_free_start(board)


def check_free_start(board):
    for team in range(1, len(board.ghosts) + 1):
        assert nx.is_connected(board.graph.subgraph(board.tiles - set(board.ghosts[:team])))


@settings(max_examples=60)
@given(sizes(1, 14).filter(lambda size: size != (1, 1)), seeds, st.booleans())
def test_perfect(size, seed, forty_two):
    board = BoardSpec(seed=seed, style="perfect", size=size, forty_two=forty_two).load().board
    check_cells(board, size, forty_two)
    assert loops(board) == 0


@settings(max_examples=80)
@given(sizes(2, 14).filter(lambda size: size != (2, 2)), seeds, st.booleans())
def test_braid(size, seed, forty_two):
    board = BoardSpec(seed=seed, style="braid", size=size, forty_two=forty_two).load().board
    check_braid(board, size, forty_two)


@settings(max_examples=60)
@given(sizes(6, 16), seeds)
def test_arcade(size, seed):
    check_arcade(BoardSpec(seed=seed, size=size).load().board, size)


@pytest.mark.parametrize(
    "options",
    [
        *({"threshold": k, "seed": seed} for k in (3, 4, 5) for seed in range(3)),
        *({"threshold": k, "seed": seed, "style": "braid"} for k in (3, 4, 5) for seed in range(2)),
        {"threshold": 6, "seed": 1},
        {"threshold": 6, "seed": 1, "style": "braid", "size": (7, 7)},
        {"threshold": 3, "seed": 1, "size": (14, 15)},
        {"threshold": 5, "seed": 1, "size": (14, 15)},
        {"threshold": 5, "seed": 1, "size": (7, 7)},
        {"threshold": 4, "seed": 1, "style": "braid", "forty_two": True},
    ],
    ids=str,
)
def test_a_threshold_gives_a_tight_board_that_keeps_its_style(options):
    spec = BoardSpec(**options)
    chosen = spec.load()
    board, analysis = chosen.board, chosen.analysis
    assert analysis.board == board
    assert analysis.tight
    assert analysis.walking.lower == analysis.treewidth.upper + 1 == spec.threshold
    size = spec.size or (board.width // 2, board.height // 2)
    assert spec.size or max(board.width, board.height) <= 21
    if spec.style == "braid":
        check_braid(board, size, spec.forty_two)
        check_free_start(board)
    else:
        check_arcade(board, size)


def test_default_boards_need_five_ghosts_differ_and_usually_have_a_tunnel():
    chosen = [BoardSpec(seed=seed).load() for seed in range(12)]
    assert all(c.analysis.tight and c.analysis.walking.lower == 5 for c in chosen)
    boards = [c.board for c in chosen]
    assert {(board.width, board.height) for board in boards} == {(21, 21)}
    assert sum(any(x == 0 for x, _ in board.tiles) for board in boards) >= 9
    for index, board in enumerate(boards):
        assert all(len(board.tiles ^ other.tiles) >= 20 for other in boards[:index])


def test_a_forty_two_that_does_not_fit_is_left_out_with_a_notice():
    chosen = BoardSpec(seed=1, style="braid", size=(8, 7), forty_two=True).load()
    assert chosen.notices == ('The "42" is left out: it needs at least 9x7 cells.',)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"style": "perfect", "size": (1, 1)}, "2x1"),
        ({"style": "braid", "size": (2, 2)}, "3x2"),
        ({"style": "braid", "size": (1, 50)}, "3x2"),
        ({"size": (5, 20)}, "6x6"),
        ({"size": (6, 6), "threshold": 6}, "8x8"),
        ({"size": (4, 4), "threshold": 3}, "6x6"),
        ({"size": (200, 200), "threshold": 4}, "30x30"),
        ({"style": "braid", "size": (4, 40), "threshold": 5}, "5x5"),
        ({"style": "braid", "size": (20, 20), "threshold": 3}, "15x15"),
        ({"style": "braid", "size": (9, 7), "threshold": 6, "forty_two": True}, "another size"),
    ],
    ids=str,
)
def test_a_refusal_says_what_would_work(options, advice):
    with pytest.raises(InputError, match=advice):
        BoardSpec(seed=1, **options).load()
