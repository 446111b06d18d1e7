from collections import Counter
from importlib.resources import files

import pytest

from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.finite.certificate import (
    BrokenCertificate,
    check_certificate,
    check_shipped,
    write_certificate,
)
from pacman_tui.strategy.finite.certifying import certify
from pacman_tui.strategy.finite.problem import CoarseProblem, Limits, Problem
from pacman_tui.strategy.finite.solving import ghosts_win, solve_haven
from tests.strategy.finite.agreement import compare, ladder, plain_coarse_game, small_board
from tests.strategy.finite.reference import known

CLASSIC = BoardSpec(maze="classic").load().board
SHIPPED = (files("pacman_tui.strategy.finite") / "certificates" / "classic.txt").read_text()


def test_the_short_cuts_agree_with_the_tables():
    counts = sum((compare(seed, most_ghosts=2) for seed in (2, 3, 48)), Counter())
    assert len(counts) == 7


@pytest.mark.parametrize(
    ("board", "ghosts", "speed", "cell"),
    [
        (known("ring"), 1, 7, 2),
        (ladder(12, (3, 3)), 2, 12, 2),
        (known("small-braid"), 2, 9, 99),
        (known("four-pillars"), 2, 4, 1),
        (small_board(5), 1, 3, 3),
    ],
)
def test_a_coarse_game_agrees_with_a_plain_search(board, ghosts, speed, cell):
    game = CoarseProblem(board, ghosts, speed, cell=cell)
    truth, tile_in = plain_coarse_game(game), {cell: tile for tile, cell in game.numbers.items()}
    assert all(truth.values()) and not ghosts_win(game, Limits())
    haven = solve_haven(game)
    assert {team: haven.safe_starts([tile_in[c] for c in team]) for team in truth} == truth


def test_a_win_that_smaller_teams_put_together_is_certified():
    board = small_board(48)
    moves = certify(Problem(board, 3, 4), Limits(), sparse=True)
    assert all(here == there for here, there in moves[-1])
    assert check_certificate(write_certificate(moves, ""), board, 3, 4) == len(moves)


def test_the_shipped_certificate_proves_speed_5_and_no_more():
    assert check_shipped(CLASSIC, 4, 5) == len(SHIPPED.splitlines()) - 2
    assert not any(check_shipped(CLASSIC, *claim) for claim in [(4, 6), (4, 5.1), (3, 5)])
    assert not check_shipped(known("tight"), 4, 5)


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda lines: lines[:-1], "still has a safe tile"),
        (lambda lines: lines[:500] + lines[550:], "still has a safe tile"),
        (lambda lines: lines[1:], "first line"),
        (lambda lines: [], "first line"),
        (lambda lines: [lines[0], "1,1>3,1", *lines[1:]], "line 2, 1,1>3,1 is not a move"),
        (lambda lines: [lines[0], "0,0", *lines[1:]], "not a move"),
        (lambda lines: [lines[0], "1,1 up", *lines[1:]], "line 2 does not give"),
        (lambda lines: [lines[0], "1,1 " * 5, *lines[1:]], "moves 5 ghosts"),
    ],
)
def test_a_tampered_certificate_is_rejected(tamper, complaint):
    with pytest.raises(BrokenCertificate, match=complaint):
        check_certificate("\n".join(tamper(SHIPPED.splitlines())), CLASSIC, 4, 5)
