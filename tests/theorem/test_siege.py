"""`bags` with too few ghosts."""

import math
from dataclasses import replace

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from tests.theorem.boards import small_board, studied
from tests.theorem.trials import random_runner


def game(facts, settings, pacman, seed=0):
    hunter = make_hunter("bags", facts, settings, seed)
    return Match(Engine(facts.board, settings), hunter, make_pacman(pacman, facts, settings, seed))


def test_four_ghosts_catch_a_dot_eater_on_classic():
    settings = Settings(4, speed=3, rounds=1_000)
    ends = [game(studied("classic"), settings, "bfs", seed).play_out() for seed in range(10)]
    assert [end.outcome for end in ends].count("caught") >= 9


def test_two_ghosts_finish_him_in_a_corner_of_classic():
    facts, settings = studied("classic"), Settings(2)
    engine = Engine(facts.board, settings)
    start = engine.start(pacman=(1, 2), ghosts=[(1, 4), (4, 1)])
    match = Match(engine, make_hunter("bags", facts, settings), None, start)
    match.announce()
    promised = match.hunter.intent.rounds_left
    while not match.arrive().halted:
        match.announce()
    assert match.state.round <= promised <= 4


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_a_promised_capture_always_comes(rules):
    kept = 0
    for seed in range(60):
        facts = BoardFacts(small_board(seed, 45))
        ghosts = facts.threshold(rules).upper - 1
        if ghosts < 2:
            continue
        settings = Settings(ghosts, rules, rounds=60)
        match = Match(Engine(facts.board, settings), make_hunter("bags", facts, settings, seed))
        run, deadline = random_runner(seed), math.inf
        while not match.state.halted:
            match.announce()
            if (left := match.hunter.intent.rounds_left) is not None:
                deadline = min(deadline, match.state.round + left)
            match.run(run(match.view))
            assert match.arrive().round < deadline or match.state.outcome == "caught"
        kept += deadline < math.inf
    assert kept >= 3


@pytest.mark.parametrize(("speed", "pacman"), [(math.inf, "perfect"), (4, "evader")])
def test_nobody_parks_or_jitters(speed, pacman):
    match = game(studied("classic"), Settings(4, speed=speed, rounds=300), pacman)
    trail, phases = [match.state.ghosts], set()
    while not match.state.halted:
        trail.append(match.play_round().ghosts)
        intent = match.hunter.intent
        phases.add(intent.phase)
        ghosts = zip(*trail[-2:], intent.roles, intent.targets, strict=True)
        for before, after, role, target in ghosts:
            assert before != after or role == "guard" or after == target
    assert "stalled" in phases or speed != math.inf
    for way in zip(*trail, strict=True):
        assert all(len(set(way[at : at + 80])) > 1 for at in range(len(way) - 80))
        turns = [a == c != b for a, b, c in zip(way, way[1:], way[2:], strict=False)]
        assert all(sum(turns[at : at + 4]) < 3 for at in range(len(turns)))


def test_an_energizer_breaks_the_net_and_it_forms_again():
    facts, settings = studied("classic"), Settings(5, speed=3, goal="clear")
    engine = Engine(facts.board, settings)
    start = replace(engine.start(pacman=(1, 2)), energizers=frozenset({(1, 3)}))
    match = Match(engine, make_hunter("bags", facts, settings), None, start)
    phases = []
    while not match.state.halted:
        match.announce()
        phases.append(match.hunter.intent.phase)
        match.run([(1, 3)] if match.state.round == 12 else [])
        match.arrive()
    assert phases[12:14] == ["closing", "fleeing"]
    assert phases[-1] in ("closing", "pincer")


@pytest.mark.parametrize("rules", ["walking", "flying"])
@pytest.mark.parametrize("ghosts", [1, 2, 3, 4])
def test_sitting_still_is_no_escape(rules, ghosts):
    facts, settings = studied("classic"), Settings(ghosts, rules, rounds=70)
    hunter = make_hunter("bags", facts, settings)
    match = Match(Engine(facts.board, settings), hunter)
    while not match.state.halted:
        match.announce()
        match.arrive()
    assert match.state.outcome == "caught"
