import math
import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pacman_tui.game.events import Round
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import solve_table
from pacman_tui.strategy.tactics import postmortem
from pacman_tui.strategy.tactics.postmortem import Evidence, PostMortem, post_mortem
from tests.players.staging import facts_of, match_on
from tests.strategy.finite.reference import DATA, forced

BRAID = (DATA / "small-braid.txt").read_text()
PANTRY = """
#########
#G  #  o#
# #   # #
#  .P  .#
#########
"""


@pytest.fixture
def no_table(monkeypatch):
    monkeypatch.setattr(postmortem, "_NODES", 10_000)
    monkeypatch.setattr(Evidence, "_table", None)


def careless_game(maze, seed, hunter="bags", **settings):
    """Pac-Man runs at random, but never into a ghost if he can help it."""
    match, rng = match_on(maze, hunter, None, seed, **settings), Random(seed)
    while match.state.outcome is None:
        if match.state.dying and match.respawn().halted:
            break
        state = match.announce()
        tiles = [t for t in match.engine.reachable(state) if t not in state.announced]
        if not match.run(rng.choice(tiles or [state.pacman])).halted:
            match.arrive()
    return match


def examine(maze, match):
    return post_mortem(match.engine, match.start, match.rounds, facts_of(maze))


def both_ends(engine, mistake):
    moves = mistake.played, mistake.alternative
    return [engine.finish_round(mistake.state, steps) for steps in moves]


@pytest.mark.parametrize("speed", [3, math.inf])
@pytest.mark.parametrize("with_table", [True, False])
def test_the_table_confirms_every_claim(speed, with_table, request):
    table = solve_table(Problem(facts_of(BRAID).board, 2, speed), Limits())
    if not with_table:
        request.getfixturevalue("no_table")
    seen = Counter()
    for seed in range(6 if with_table or speed == math.inf else 2):
        match = careless_game(BRAID, seed, ghosts=2, speed=speed, rounds=500)
        mistake, doomed = examine(BRAID, match)
        assert not doomed and match.rounds[mistake.state.round].steps == mistake.played
        played, other = (
            table.rounds(end.ghosts)[end.pacman] for end in both_ends(match.engine, mistake)
        )
        assert 0 < played <= mistake.within and other >= mistake.horizon
        assert other > table.longest or mistake.safety != "forever"
        seen[mistake.safety] += 1
    assert (seen["forever"] > 0) == (with_table or speed == math.inf)


@pytest.mark.parametrize("level", [1, 19])
def test_no_claim_is_falsified_by_an_energizer_or_the_last_dot(level):
    checked = 0
    for seed in range(15):
        match = careless_game(PANTRY, seed, ghosts=2, speed=1, goal="clear", level=level, rounds=60)
        if mistake := examine(PANTRY, match).mistake:
            caught = forced(match.engine)
            played, other = both_ends(match.engine, mistake)
            if mistake.within <= 3:
                assert caught(played, mistake.within)
                checked += 1
            assert not caught(other, min(mistake.horizon - 1, 2))
    assert checked >= 3


@pytest.mark.parametrize("ghosts", [1, 2])
def test_no_capture_is_called_forced_that_a_slip_could_undo(ghosts):
    """The brute force grants him the slip at once. Two ghosts are enough here, and leave none."""
    maze = "########\n#G. #o #\n# # # ##\n#  P.  #\n########"
    rules = {"goal": "clear", "net_rules": True, "slips": 1}
    engine = match_on(maze, None, None, ghosts=ghosts, speed=1, **rules).engine
    evidence, caught, dice = Evidence(engine, facts_of(maze)), forced(engine), Random(0)
    claims = Counter()
    for _ in range(150 // ghosts**2):
        pacman, *team = dice.sample(
            sorted(engine.board.tiles - engine.board.energizers), ghosts + 1
        )
        state = engine.start(pacman, team)
        state = replace(state, dots=state.dots if dice.random() < 0.7 else frozenset())
        evidence.nodes = 10_000
        claimed = evidence.search_capture(state, evidence.exits(state), 4 - ghosts)
        granted = engine.slip(state, min(state.dark)) if ghosts == 1 else state
        assert (
            caught(granted, 4 - ghosts) if claimed else ghosts == 1 or not caught(state, 4 - ghosts)
        )
        claims[claimed] += 1
    assert claims[True] and claims[False]


def scripted(maze, moves, **settings):
    match = match_on(maze, "chase", None, ghosts=1, speed=1, **settings)
    for move in moves:
        match.announce()
        if not match.run(move or match.state.pacman).halted:
            match.arrive()
    assert match.state.caught
    return examine(maze, match)


def test_an_energizer_in_reach_is_the_way_out():
    maze = "########\n#G..P.o#\n########"
    result = scripted(maze, [None] * 3, goal="clear")
    assert not result.doomed and result.mistake.state.round == 2
    assert result.mistake.alternative == ((5, 1),) and result.mistake.safety == "unknown"
    assert scripted(maze, [None] * 3).doomed


def test_the_last_dot_is_a_win():
    result = scripted("#######\n#G P. #\n#######", [None] * 2, goal="clear")
    assert result.mistake.safety == "clears"


def test_a_countdown_that_he_could_have_outlasted():
    maze = "#########\n#G..P...#\n#########"
    result = scripted(maze, [None] * 3, rounds=5)
    assert result.mistake.safety == "outlasts"
    result = scripted(maze, [None] * 3, rounds=6)
    assert result.doomed and result.mistake.safety == "delays"


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_against_the_threshold_he_was_lost_from_the_start(rules, no_table):
    facts = facts_of(BRAID)
    ghosts = facts.threshold(rules).upper
    match = careless_game(BRAID, 1, ghosts=ghosts, rules=rules, rounds=facts.bags_countdown(rules))
    result = examine(BRAID, match)
    assert result.doomed


def test_the_last_life_is_examined():
    match = careless_game(BRAID, 3, ghosts=2, speed=3, lives=3, rounds=2_000)
    result = examine(BRAID, match)
    assert result.mistake.state.lives == 1
    assert pickle.loads(pickle.dumps(result)) == result == examine(BRAID, match)


def test_a_game_without_a_capture():
    match = match_on("ring", None, None, ghosts=1)
    result = post_mortem(match.engine, match.start, [Round(match.start.ghosts)])
    assert result == PostMortem(None)


def test_frightened_ghosts_force_nothing():
    match = match_on("corridor", None, None, ghosts=1, speed=1)
    evidence = Evidence(match.engine, facts_of("corridor"))
    evidence.nodes = 10_000
    scared = replace(match.start, frightened=(True,), fright=40)
    for state, doomed in ((match.start, True), (scared, False)):
        assert bool(evidence.known_capture(state, frozenset())) == doomed
        assert evidence.search_capture(state, frozenset(), 30) == doomed
