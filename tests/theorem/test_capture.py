"""With the threshold's ghosts, `bags` always wins, and on time."""

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.net import orders
from pacman_tui.treewidth.decomposition import Decomposition, validate
from tests.theorem.boards import small_board, studied
from tests.theorem.trials import hunt, longest_hunt, random_runner

pytestmark = pytest.mark.parametrize("rules", ["walking", "flying"])


def adversary(facts, rules, ghosts):
    return make_pacman("perfect", facts, Settings(ghosts, rules))


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_every_line_of_play_on_small_boards(rules, first):
    for seed in range(first, first + 20):
        facts = BoardFacts(small_board(seed))
        ghosts = facts.threshold(rules).upper + (seed % 4 == 3)
        assert longest_hunt(facts, rules, ghosts) <= facts.bags_bound(rules, ghosts)


@pytest.mark.parametrize("seed", [29, 63])
def test_ghosts_that_start_round_him_keep_to_the_bound(rules, seed):
    facts = BoardFacts(small_board(seed))
    ghosts = facts.threshold(rules).upper
    assert longest_hunt(facts, rules, ghosts) <= facts.bags_bound(rules, ghosts)


@pytest.mark.parametrize("style", ["perfect", "braid"])
def test_generated_boards_against_random_and_adversarial_runners(rules, style):
    for seed in range(6):
        facts = BoardFacts(BoardSpec(seed=seed, style=style, size=(4 + seed, 6)).load().board)
        for ghosts in {facts.threshold(rules).upper, facts.threshold("flying").upper}:
            assert hunt(facts, rules, ghosts, random_runner(seed)) >= 1
            assert hunt(facts, rules, ghosts, adversary(facts, rules, ghosts)) >= 1


def test_on_classic_the_bound_is_low_and_perfect_nearly_lasts_it(rules):
    facts = studied("classic")
    bound = facts.bags_bound(rules, 5)
    assert bound <= 60
    assert 0.9 * bound <= hunt(facts, rules, 5, adversary(facts, rules, 5)) <= bound
    assert facts.bags_bound(rules, 4) is None
    assert bound < facts.bags_countdown(rules) <= 1.1 * bound + 2


def test_extra_ghosts_help(rules):
    facts = BoardFacts(BoardSpec(seed=1, style="braid", size=(6, 6)).load().board)
    enough = facts.threshold(rules).upper
    assert facts.bags_bound(rules, enough + 3) < facts.bags_bound(rules, enough)
    assert hunt(facts, rules, enough + 20, random_runner(0)) <= facts.bags_bound(rules, enough)


def test_the_tree_shown_is_an_optimal_decomposition_of_the_junctions(rules):
    for facts in [studied("classic"), *(BoardFacts(small_board(seed, 40)) for seed in range(12))]:
        tree, _ = facts.bags_plan(rules, facts.threshold(rules).upper).outline
        edges = tuple((up, bag) for bag, up in enumerate(tree.parents) if up is not None)
        decomposition = Decomposition(tuple(map(frozenset, tree.bags)), edges)
        junctions = facts.analysis.junctions
        validate(junctions.vertices, junctions.edges, decomposition)
        assert decomposition.width == facts.analysis.treewidth.upper


def test_a_fresh_hunter_each_round_still_closes_the_net(rules):
    for facts in [studied("classic"), *(BoardFacts(small_board(seed, 40)) for seed in range(12))]:
        ghosts = facts.threshold(rules).upper
        settings = Settings(ghosts, rules, rounds=2 * facts.bags_countdown(rules))
        match = Match(Engine(facts.board, settings), None, adversary(facts, rules, ghosts))
        while not match.state.halted:
            match.hunter = make_hunter("bags", facts, settings)
            match.play_round()
        assert match.state.outcome == "caught"


def test_the_coarse_bound_of_large_boards_holds(rules, monkeypatch):
    monkeypatch.setattr(orders, "LARGE_BOARD", 0)
    for seed in range(12):
        facts = BoardFacts(small_board(seed, 40))
        ghosts = facts.threshold(rules).upper
        assert hunt(facts, rules, ghosts, random_runner(seed)) <= facts.bags_bound(rules, ghosts)
