"""With one ghost fewer, `perfect` is never caught."""

from dataclasses import replace
from random import Random

import networkx as nx
import pytest

from pacman_tui.errors import TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.analysis import refine
from pacman_tui.maze.formats import parse_board
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven import haven as havens
from pacman_tui.strategy.haven.checker import BrokenHaven, check_haven
from pacman_tui.strategy.haven.haven import haven_reason
from pacman_tui.strategy.haven.search import ZoneGame
from pacman_tui.treewidth.budget import Budget
from tests.theorem.boards import known, small_board, studied
from tests.theorem.test_thresholds import room
from tests.theorem.trials import HUNTERS, check_every_ghost_move, check_zones, escape
from tests.treewidth import brute

both_rules = pytest.mark.parametrize("rules", ["walking", "flying"])


@both_rules
def test_every_move_of_the_ghosts_on_small_boards(rules):
    checked = 0
    for seed in range(80):
        facts = BoardFacts(small_board(seed))
        for ghosts in range(1, facts.threshold(rules).lower):
            check_zones(facts, rules, ghosts)
            check_every_ghost_move(facts, rules, ghosts)
            checked += 1
    assert checked > 60


@both_rules
def test_the_checker_passes_the_havens_of_known_boards(rules):
    for facts in [studied("classic"), *(BoardFacts(board) for board, _ in known())]:
        for ghosts in range(1, facts.threshold(rules).upper):
            check_zones(facts, rules, ghosts)
        assert facts.haven(rules, facts.threshold(rules).upper) is None


@both_rules
def test_the_checker_refuses_a_haven_against_enough_ghosts(rules):
    game = studied("classic").haven(rules, 4).game
    with pytest.raises(BrokenHaven):
        check_haven(game.zones, game.corridors, 5, game.sliding, game.safe_zones)


def test_a_haven_on_sixty_four_zones_is_not_too_costly():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(8, 8))
    game = ZoneGame(len(grid), list(grid.edges), 7, True, Budget(work=500_000))
    assert game.safe_zones([]) == set(grid)
    assert game.safe_zones([1, 8]) == set(grid) - {0, 1, 8}


def test_the_checker_knows_that_sliding_helps():
    complete = [(one, other) for one in range(4) for other in range(one)]

    def anywhere(held):
        return set(range(4)) - set(held)

    check_haven(4, complete, 3, False, anywhere)
    check_haven(4, complete * 2, 3, True, anywhere)
    with pytest.raises(BrokenHaven):
        check_haven(4, complete, 3, True, anywhere)


@both_rules
@pytest.mark.parametrize("hunter", HUNTERS)
def test_no_hunter_catches_him(rules, hunter):
    escape(studied("classic"), rules, 4, hunter, 120)
    for seed in range(10):
        facts = BoardFacts(small_board(seed, 30))
        if ghosts := facts.threshold(rules).lower - 1:
            escape(facts, rules, ghosts, hunter, 40, seed)


@both_rules
def test_he_clears_the_board_through_energizers(rules):
    facts, settings = studied("classic"), Settings(4, rules, goal="clear", rounds=2_000)
    players = make_hunter("bags", facts, settings), make_pacman("perfect", facts, settings)
    assert Match(Engine(facts.board, settings), *players).play_out().outcome == "cleared"


def test_he_picks_another_start_when_the_file_s_is_lost():
    facts = BoardFacts(parse_board("#######\n#PG...#\n###.#.#\n###...#\n#######").board)
    settings = Settings(1, rounds=30)
    bot = make_pacman("perfect", facts, settings)
    match = Match(Engine(facts.board, settings), make_hunter("bags", facts, settings), bot)
    assert match.start.pacman != facts.board.pacman
    assert match.play_out().outcome == "survived"


def test_he_refuses_where_nothing_is_proved():
    board = room(9)
    facts = BoardFacts(board, next(refine(board)))
    with pytest.raises(TooCostly, match="between"):
        make_pacman("perfect", facts, Settings(facts.threshold("flying").lower, "flying"))


def test_he_refuses_where_the_haven_costs_too_much(monkeypatch):
    monkeypatch.setattr(havens, "_WORK", 1)
    facts = BoardFacts(studied("classic").board, studied("classic").analysis)
    with pytest.raises(TooCostly, match="too costly"):
        make_pacman("perfect", facts, Settings(4))


def test_he_claims_no_escape_at_a_finite_speed_or_at_the_threshold():
    facts, settings = studied("classic"), Settings(4)
    slow = make_pacman("perfect", facts, replace(settings, speed=3))
    assert slow.caveat
    assert not slow.escapes
    assert not make_pacman("perfect", facts, replace(settings, ghosts=5)).escapes


@both_rules
def test_he_slips_through_the_gap_that_the_missing_ghost_leaves(rules):
    facts, settings = studied("classic"), Settings(4, rules, rounds=150)
    hunter = make_hunter("bags", facts, settings)
    match = Match(Engine(facts.board, settings), hunter, make_pacman("perfect", facts, settings))
    gaps, slipped = set(), set()
    while not match.state.halted:
        match.play_round()
        gaps.add(hunter.intent.gap)
        slipped |= {hunter.intent.gap} & set(match.rounds[-1].steps)
    assert len(slipped) >= len(gaps - {None}) / 2 >= 1


@pytest.mark.parametrize("sliding", [False, True])
def test_on_any_multigraph_a_haven_exists_just_below_the_search_number(sliding):
    for seed in range(60):
        random = Random(seed)
        size = random.randint(4, 8)
        edges = [(zone, random.randrange(zone)) for zone in range(1, size)]
        edges += [tuple(random.sample(range(size), 2)) for _ in range(random.randint(2, 3 * size))]
        enough = brute.searchers(brute.multigraph(range(size), edges), sliding)
        for ghosts in range(1, enough):
            game = ZoneGame(size, edges, ghosts, sliding, Budget())
            check_haven(size, edges, ghosts, sliding, game.safe_zones)
        assert not ZoneGame(size, edges, enough, sliding, Budget()).safe_zones([])


@pytest.mark.parametrize("name", ["gate-open", "islands", "ring"])
def test_against_enough_flying_ghosts_he_lasts_their_whole_bound(name):
    facts = studied(name)
    settings = Settings(facts.threshold("flying").upper, "flying")
    players = make_hunter("bags", facts, settings), make_pacman("perfect", facts, settings)
    assert Match(Engine(facts.board, settings), *players).play_out().round == players[0].bound


@pytest.mark.parametrize(("rules", "zones"), [("walking", [1, 3, 4, 7]), ("flying", [1, 3, 4, 6])])
def test_a_smaller_team_is_shown_fewer_zones(rules, zones):
    havens = [studied("classic").haven(rules, ghosts) for ghosts in (1, 2, 3, 4)]
    assert [len(haven.zones) for haven in havens] == zones
    assert len(havens[0].zones[0]) == 18 and "pillar" in haven_reason(1, havens[0])


def test_a_loop_with_no_wall_inside_is_not_called_a_pillar():
    assert "this loop" in haven_reason(1, BoardFacts(room(3)).haven("walking", 1))


@both_rules
def test_where_the_reason_counts_neighbours_every_free_zone_is_safe(rules):
    counted = 0
    for facts in [studied("classic"), *(BoardFacts(small_board(seed, 30)) for seed in range(40))]:
        for ghosts in range(2, facts.threshold(rules).lower):
            if "neighbours" in haven_reason(ghosts, haven := facts.haven(rules, ghosts)):
                game, counted = haven.game, counted + 1
                zones = set(range(game.zones))
                check_haven(game.zones, haven.joined, game.ghosts, game.sliding, zones.difference)
    assert counted >= 3


@both_rules
def test_against_one_ghost_he_is_seen_to_keep_to_the_pillar(rules):
    facts, settings = studied("classic"), Settings(1, rules, rounds=60)
    players = make_hunter("chase", facts, settings), make_pacman("perfect", facts, settings)
    match = Match(Engine(facts.board, settings), *players)
    while not match.state.halted:
        assert match.play_round().pacman in facts.haven(rules, 1).zones[0]
