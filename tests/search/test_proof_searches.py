import pytest

from pacman_tui.search.best_first import pn2_search, pn_search
from pacman_tui.search.depth_first import Prover, pn_star_search
from pacman_tui.search.draws import DRAW, LOSS, WIN, AtLeast, value_bounds
from pacman_tui.search.game import Budget
from tests.search.small_games import InARow, Matches

every_search = pytest.mark.parametrize("search", [pn_search, pn2_search, pn_star_search])


@every_search
def test_matches_with_the_winning_move(search):
    for heap in range(13):
        for attacker in (True, False):
            proof = search(Matches((1, 2)), (heap, attacker), Budget())
            assert proof.wins == (attacker == bool(heap % 3))
            assert proof.move == ((heap - heap % 3, not attacker) if heap % 3 else None)


@every_search
def test_tic_tac_toe_is_drawn(search):
    assert value_bounds(InARow(3), InARow.start, search, Budget()) == (DRAW, DRAW)


@every_search
def test_tic_tac_toe_after_a_blunder(search):
    centre, edge = 1 << 5, 1 << 1
    assert value_bounds(InARow(3), (centre, edge, True), search, Budget()) == (WIN, WIN)
    assert value_bounds(InARow(3), (edge, centre, False), search, Budget()) == (LOSS, LOSS)


def test_three_in_a_row_is_won_on_11x11():
    assert pn_search(AtLeast(InARow(11), WIN), InARow.start, Budget(nodes=100_000)).wins


@every_search
@pytest.mark.parametrize("budget", [Budget(nodes=30), Budget(memory=12), Budget(0, 0)])
def test_an_exhausted_budget_proves_nothing(search, budget):
    for bound in (WIN, DRAW):
        proof = search(AtLeast(InARow(3), bound), InARow.start, budget)
        assert (proof.wins, proof.move) == (None, None)
        assert proof.nodes <= budget.nodes + 9 and proof.peak <= max(budget.memory, 1)
    assert value_bounds(InARow(3), InARow.start, search, budget) == (LOSS, WIN)


def test_the_frugal_searches_prove_what_pn_cannot_hold():
    game, budget = AtLeast(InARow(3), DRAW), Budget(memory=300)
    assert pn_search(game, InARow.start, budget).wins is None
    for search in (pn2_search, pn_star_search):
        proof = search(game, InARow.start, budget)
        assert proof.wins and proof.peak <= 300


def test_a_prover_keeps_what_it_learnt():
    prover = Prover(AtLeast(InARow(3), WIN))
    assert prover.prove(InARow.start, nodes=200).wins is None
    first, second = prover.prove(InARow.start), prover.prove(InARow.start)
    assert first.wins is second.wins is False
    assert second.nodes <= 10 < first.nodes
