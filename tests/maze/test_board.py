import pickle
from dataclasses import replace

import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Direction, Grid

ROW = frozenset((x, 0) for x in range(4))
RING = Board(4, 1, ROW, (0, 0), ((2, 0),))
A, B, C = (1, 1), (7, 2), (2, 5)


@pytest.mark.parametrize(
    "change",
    [
        {"width": 3},
        {"pacman": (0, 1)},
        {"ghosts": ((0, 0),)},
        {"dots": frozenset({(9, 9)})},
        {"tiles": frozenset({(0, 0), (2, 0)})},
        {"tiles": frozenset({(0, 0)}), "ghosts": ()},
        {"cuts": frozenset({((0, 0), (1, 0)), ((0, 0), (3, 0))})},
        {"links": frozenset({((0, 0), (9, 9))})},
        {"links": frozenset({((0, 0), (0, 0))})},
    ],
)
def test_a_board_that_cannot_be_played_cannot_be_made(change):
    with pytest.raises(InputError):
        replace(RING, **change)


def test_a_cut_is_a_wall_to_every_question():
    board = pickle.loads(pickle.dumps(replace(RING, cuts=frozenset({((3, 0), (0, 0))}))))
    assert board != RING and len(board.edges) == 3
    assert board.toward((0, 0), Direction.LEFT) is board.direction((3, 0), (0, 0)) is None
    assert board.toward((0, 0), Direction.RIGHT) == (1, 0)
    assert board.path((0, 0), (3, 0)) == [(1, 0), (2, 0), (3, 0)]


def test_links_make_any_graph():
    board = Board(9, 7, frozenset({A, B, C}), A, (B,), links=frozenset({(B, A), (A, C)}))
    assert pickle.loads(pickle.dumps(board)).neighbours == {A: (C, B), B: (A,), C: (A,)}
    assert [board.toward(A, way) for way in Direction] == [None, None, C, B]
    assert (board.direction(B, A), board.direction(B, C)) == (Direction.LEFT, None)


def test_boards_with_the_same_edges_are_equal():
    same = replace(RING, links=frozenset({((1, 0), (0, 0))}), cuts=frozenset({((0, 0), (2, 0))}))
    assert same == RING and hash(same) == hash(RING)


def test_each_part_that_holds_a_start_comes_once():
    row = Grid(9, 3, frozenset((x, 1) for x in range(1, 8)))
    parts = row.parts([(7, 1), (3, 1), (6, 1), (2, 1)], blocked={(3, 1), (5, 1)})
    assert list(parts) == [{(7, 1): 0, (6, 1): 1}, {(2, 1): 0, (1, 1): 1}]
