import math
from dataclasses import replace

import pytest

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import solve_table
from tests.players.staging import LOOPS, match_on
from tests.players.test_every_player import check_round
from tests.strategy.finite.reference import DATA, capture_times

PILLARS = (DATA / "four-pillars.txt").read_text()
TWO_LOOPS = (DATA / "two-loops.txt").read_text()


@pytest.mark.parametrize("speed", [0.5, 1, 1.5, math.inf])
def test_against_each_other_the_game_lasts_exactly_the_bound(speed):
    match = match_on(TWO_LOOPS, "optimal", "optimal", ghosts=2, speed=speed, rounds=99)
    times = capture_times(match.engine.board, 2, speed)
    bound = max(time for key, time in times.items() if key[::2] == (0, match.start.ghosts))
    assert match.hunter.bound == bound and not match.pacman.escapes
    for left in range(bound, 0, -1):
        match.play_round()
        assert match.hunter.intent.rounds_left == left
    assert match.state.outcome == "caught"


@pytest.mark.parametrize("pacman", ["evader", "random", "bfs"])
def test_the_hunter_keeps_its_bound(pacman):
    for seed in range(4):
        match = match_on(PILLARS, "optimal", pacman, seed, ghosts=2, speed=1, rounds=99)
        assert match.play_out().round <= match.hunter.bound


@pytest.mark.parametrize("hunter", ["optimal", "bags", "chase", "random"])
def test_pacman_escapes_a_team_that_is_too_small(hunter):
    match = match_on(PILLARS, hunter, "optimal", ghosts=2, speed=2, rounds=150)
    assert match.pacman.escapes and match.hunter.bound is None
    assert match.play_out().outcome == "survived" and match.pacman.escapes


def test_he_eats_while_he_is_safe():
    match = match_on(PILLARS, "optimal", "optimal", ghosts=1, speed=2, goal="clear", rounds=99)
    assert match.play_out().outcome == "cleared"


@pytest.mark.parametrize("hunter", ["optimal", "arcade"])
def test_energizers_do_not_tempt_him_out_of_safety(hunter):
    match = match_on(LOOPS, hunter, "optimal", ghosts=1, speed=2, goal="clear", rounds=200)
    frightened = False
    while not match.state.halted:
        frightened |= any(match.play_round().frightened)
        assert match.pacman.escapes and not any(match.state.away)
    assert frightened and match.state.outcome == "cleared"


def test_put_in_a_lost_position_he_stops_promising():
    match = match_on(PILLARS, "optimal", "optimal", ghosts=2, speed=2, rounds=99)
    match.state = replace(match.state, pacman=(1, 1), ghosts=((3, 1), (1, 3)))
    assert match.play_out().outcome == "caught" and not match.pacman.escapes


def test_when_lost_he_runs_for_an_energizer():
    match = match_on(
        "##############\n#G.....o.P...#\n##############",
        *("optimal", "optimal"),
        ghosts=1,
        speed=1,
        goal="clear",
    )
    match.state = match.engine.start()
    while not (match.state.fright or match.state.halted):
        match.play_round()
    assert match.state.fright


@pytest.mark.parametrize("speed", [0.5, 1, 2.5, math.inf])
def test_they_keep_the_rules_among_energizers(speed):
    frights = 0
    for seed in range(3):
        settings = {"ghosts": 2, "speed": speed, "goal": "clear", "rounds": 60, "lives": 3}
        match = match_on(LOOPS, "optimal", "optimal", seed, **settings)
        while match.state.outcome is None:
            harmless = any(match.state.frightened) or any(match.state.away)
            check_round(match)
            assert not (harmless and match.hunter.intent.rounds_left)
            frights += harmless
            if match.state.dying:
                match.respawn()
    assert frights or speed in (0.5, math.inf)


def test_a_costly_table_is_asked_for_and_then_used(monkeypatch):
    monkeypatch.setattr("pacman_tui.players.optimal.QUICK_SECONDS", 0)
    with pytest.raises(TooCostly, match=r"2 ghosts at speed 4/3 .* the solve command"):
        match_on("ring", "optimal", None, ghosts=2, speed=4 / 3)
    solve_table(Problem(match_on("ring", None, None, ghosts=2).engine.board, 2, 4 / 3), Limits())
    assert match_on("ring", "optimal", None, ghosts=2, speed=4 / 3).hunter.bound


def test_what_they_cannot_play():
    with pytest.raises(TooCostly, match="would not fit in memory"):
        match_on("classic", None, "optimal", ghosts=5, speed=3)
    with pytest.raises(InputError, match="only walking ghosts"):
        match_on("ring", "optimal", None, ghosts=2, rules="flying")
