"""`tree` walks the board's one tree bag by bag: to a sure capture, or with a gap."""

from functools import cache
from itertools import pairwise

import networkx as nx
import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.walk import next_bag
from pacman_tui.treewidth.decomposition import Decomposition, validate
from tests.theorem.boards import small_board, studied
from tests.theorem.trials import bags_walked, hunt, longest_hunt, random_runner

both_rules = pytest.mark.parametrize("rules", ["walking", "flying"])


@cache
def boards():
    """Tight ones, ones where sliding saves a ghost, trees, and ones whose junctions touch."""
    specs = [
        BoardSpec(seed=seed, style=style, size=(4 + seed, 5))
        for style in ("perfect", "braid")
        for seed in range(4)
    ]
    return [
        *map(studied, ("classic-small", "slide", "ring", "corridor", "torus")),
        *(BoardFacts(spec.load().board) for spec in specs),
        *(BoardFacts(small_board(seed, 40)) for seed in range(15)),
    ]


def match_of(facts, settings, pacman=None):
    bot = pacman and make_pacman(pacman, facts, settings)
    return Match(Engine(facts.board, settings), make_hunter("tree", facts, settings), bot)


def test_the_tree_is_an_optimal_decomposition_of_the_junctions():
    for facts in boards():
        tree, junctions = facts.tree, facts.analysis.junctions
        edges = tuple((up, bag) for bag, up in enumerate(tree.parents) if up is not None)
        decomposition = Decomposition(tuple(map(frozenset, tree.bags)), edges)
        validate(junctions.vertices, junctions.edges, decomposition)
        assert decomposition.width == facts.analysis.treewidth.upper


def test_the_way_to_a_tile_leads_to_the_nearest_bag_that_holds_it():
    for facts in boards()[:9]:
        tree = facts.tree
        graph = nx.Graph(
            (bag, near) for bag in range(len(tree.bags)) for near in tree.children[bag]
        )
        graph.add_node(0)
        paths = dict(nx.all_pairs_shortest_path(graph))
        for tile in facts.board.tiles:
            ends = {tree.corridor(tile)[0], tree.corridor(tile)[-1]}
            for bag in graph:
                path = min((p for b, p in paths[bag].items() if ends <= {*tree.bags[b]}), key=len)
                assert tree.toward(bag, tile) == (path[1] if path[1:] else None)


@both_rules
def test_every_line_of_play_on_small_boards(rules):
    for seed in range(24):
        facts = BoardFacts(small_board(seed))
        ghosts = facts.threshold(rules).upper + (seed % 4 == 3)
        assert longest_hunt(facts, rules, ghosts, "tree") <= facts.bound(rules, ghosts)


@both_rules
def test_enough_ghosts_stand_on_each_bag_and_catch_anyone_on_time(rules):
    slides = 0
    for seed, facts in enumerate(boards()):
        enough = facts.threshold(rules).upper
        for ghosts in (enough, enough + 1, enough + 4):
            assert hunt(facts, rules, ghosts, random_runner(seed), name="tree") >= 1
            assert facts.bound(rules, ghosts) < facts.countdown(rules)
        match = match_of(facts, Settings(enough, rules), "perfect")
        slides += sum(slid for _, slid in bags_walked(match))
        assert match.state.round <= match.hunter.bound
    assert slides


@both_rules
def test_a_fresh_hunter_each_round_still_closes_the_net(rules):
    for facts in boards():
        settings = Settings(facts.threshold(rules).upper, rules, rounds=400)
        match = match_of(facts, settings, "perfect")
        while not match.state.halted:
            match.hunter = make_hunter("tree", facts, settings)
            match.play_round()
        assert match.state.outcome == "caught"


@both_rules
def test_the_coarse_bound_of_large_boards_holds(rules, monkeypatch):
    monkeypatch.setattr(next_bag, "LARGE_BOARD", 0)
    for seed, facts in enumerate(boards()):
        ghosts = facts.threshold(rules).upper
        assert hunt(facts, rules, ghosts, random_runner(seed), name="tree") >= 1


@both_rules
def test_any_team_finishes_a_pacman_who_stays(rules):
    for facts in boards():
        tiles = sorted(facts.board.tiles - set(facts.board.ghosts))
        for ghosts in range(1, facts.threshold(rules).upper):
            for tile in tiles[:: len(tiles) // 5 + 1]:
                match = match_of(facts, Settings(ghosts, rules, rounds=150))
                match.state = match.engine.start(tile)
                while not match.state.halted:
                    match.announce()
                    match.arrive()
                assert match.state.outcome == "caught"


@both_rules
def test_too_few_show_a_true_net(rules):
    """He leaves only by an open junction, never when it is called sealed, and dies when told."""
    gaps = 0
    for seed, facts in enumerate(boards()):
        for ghosts in range(1, facts.threshold(rules).upper):
            match = match_of(facts, Settings(ghosts, rules, rounds=60))
            runner, deadline = random_runner(seed), 60
            while not match.state.halted:
                match.announce()
                view, intent = match.view, match.intent
                assert intent.tree is facts.tree
                assert view.net.bag == set(intent.tree.bags[intent.node])
                assert view.pacman in view.net.territory
                if intent.phase in ("closing", "pincer"):
                    assert view.reachable <= view.net.territory - {intent.gap}
                if intent.gap:
                    gaps += 1
                    assert intent.gap in view.net.bag
                if intent.rounds_left is not None:
                    deadline = min(deadline, view.round + intent.rounds_left)
                match.finish_round(runner(view))
            assert match.state.round <= deadline
    assert gaps


def test_one_ghost_short_a_guard_shows_the_gap_before_it_leaves():
    match = match_of(studied("classic-small"), Settings(4, speed=3, rounds=200), "guide")
    before, opened = None, 0
    while not match.state.halted:
        ghosts = match.state.ghosts
        match.play_round()
        intent = match.intent
        if intent.phase == "open" and before.phase == "closing":
            opened += 1
            assert (before.gap, before.gap_state) == (intent.gap, "opening")
            assert intent.gap in ghosts
        before = intent
    assert opened
    assert match.state.outcome == "survived"


def test_guide_is_caught_by_the_threshold_and_copes_with_other_hunters():
    facts = studied("classic-small")
    assert match_of(facts, Settings(5, speed=3), "guide").play_out().outcome == "caught"
    settings = Settings(2, speed=3, rounds=40)
    players = make_hunter("chase", facts, settings), make_pacman("guide", facts, settings)
    assert Match(Engine(facts.board, settings), *players).play_out().outcome == "survived"


def test_an_energizer_breaks_the_net_and_it_forms_again():
    settings = Settings(4, speed=3, goal="clear", lives=9, rounds=400)
    match, phases = match_of(studied("classic-small"), settings, "bfs"), []
    while match.state.outcome is None:
        match.play_round()
        phases.append(match.intent.phase)
    assert ("fleeing", "forming") in pairwise(phases)
