from random import Random

import networkx as nx
import pytest

from pacman_tui.search.game import DRAW
from pacman_tui.search.proofs import Budget, Prover, pn2_search, pn_search, pn_star_search
from tests.search.small_games import CopsAndRobber, InARow, Matches, PlainGame

every_search = pytest.mark.parametrize("search", [pn_search, pn2_search, pn_star_search])


@every_search
def test_matches_with_the_winning_move(search):
    for heap in range(13):
        for attacker in (True, False):
            proof = search(Matches((1, 2)), (heap, attacker), Budget())
            assert (proof.wins, proof.draw) == (attacker == bool(heap % 3), False)
            assert proof.move == ((heap - heap % 3, not attacker) if heap % 3 else None)


@every_search
def test_tic_tac_toe_is_drawn_until_a_blunder(search):
    centre, edge = 1 << 5, 1 << 1
    starts = InARow.start, (centre, edge, True), (edge, centre, False)
    proofs = [search(InARow(3), start) for start in starts]
    assert [(it.wins, it.draw) for it in proofs] == [(False, True), (True, False), (False, False)]


def test_three_in_a_row_is_won_on_11x11():
    assert pn_search(InARow(11), InARow.start, Budget(nodes=100_000)).wins


@every_search
@pytest.mark.parametrize("budget", [Budget(nodes=30), Budget(memory=12), Budget(0, 0)])
def test_an_exhausted_budget_proves_nothing(search, budget):
    proof = search(InARow(3), InARow.start, budget)
    assert (proof.wins, proof.draw, proof.move) == (None, None, None)
    assert proof.nodes <= budget.nodes + 9 and proof.peak <= max(budget.memory, 1)


def test_the_frugal_searches_prove_what_pn_cannot_hold():
    budget = Budget(memory=300)
    assert pn_search(InARow(3), InARow.start, budget).draw is None
    for search in (pn2_search, pn_star_search):
        proof = search(InARow(3), InARow.start, budget)
        assert proof.draw and proof.peak <= 300


def test_a_prover_keeps_what_it_learnt():
    prover = Prover(Matches((1, 2)))
    assert prover.prove((60, True), nodes=20).wins is None
    first, second = prover.prove((60, True)), prover.prove((60, True))
    assert first.wins is second.wins is False
    assert second.nodes <= 10 < first.nodes


def test_a_line_of_play_may_be_longer_than_the_stack():
    assert pn_star_search(Matches((1,)), (5_001, True)).wins


@every_search
def test_a_robber_who_runs_forever_draws(search):
    game, start = CopsAndRobber(nx.petersen_graph()), ((0, 0), 7, True)
    proof = search(game, start)
    assert (proof.wins, proof.draw) == (False, True)
    assert search(game, start, Budget(nodes=10_100)).wins is None


class RandomGame(PlainGame):
    """Random arcs between a few positions, so with cycles, and a few ends of every kind."""

    def __init__(self, seed):
        random = Random(seed)
        self.positions = [
            (number, random.random() < 0.5) for number in range(random.randint(3, 14))
        ]
        self.successors = {
            it: random.sample(self.positions, random.randint(1, 3)) for it in self.positions
        }.get
        self.outcome = {
            it: random.choice([True, False, DRAW, *[None] * 7]) for it in self.positions
        }.get

    def values(self):
        """1, 0 or -1 for the attacker, by plain minimax to a depth that no win exceeds."""
        values, ends = dict.fromkeys(self.positions, 0), {True: 1, False: -1, DRAW: 0}
        for _ in range(len(values) + 1):
            best = {
                it: (max if it[1] else min)(map(values.get, self.successors(it))) for it in values
            }
            values = {it: ends.get(self.outcome(it), best[it]) for it in values}
        return values


@every_search
def test_games_with_draws_and_cycles_agree_with_minimax(search, monkeypatch):
    monkeypatch.setattr("pacman_tui.search.proofs._NODES_BEFORE_CYCLES", 50)
    for game in map(RandomGame, range(100)):
        for position, value in (values := game.values()).items():
            proof = search(game, position, Budget(nodes=100_000))
            assert (proof.wins, proof.draw) == (value == 1, value == 0)
            if game.outcome(position) is None and value != (-1 if position[1] else 1):
                assert proof.move in game.successors(position) and values[proof.move] == value
