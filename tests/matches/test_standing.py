"""Nothing that is said of a game in progress is false."""

import json
from copy import copy
from dataclasses import replace
from pathlib import Path

import pytest

from pacman_tui.game.settings import Settings
from pacman_tui.matches.standing import Standing, dots_in_reach
from pacman_tui.players.roster import make_pacman
from tests.benchmarks.cliff import facts_of, refereed, settings_for
from tests.matches import referee
from tests.matches.test_net_rules import match_on


def replayed(name):
    """A game in which the release said something false, a round at a time, under its rules."""
    game = json.loads((Path(__file__).parent / "games" / f"{name}.json").read_text())
    settings = Settings(game["ghosts"], speed=2.5, goal="clear", lives=3, fright=5)
    match = match_on(facts_of(seed=game["seed"]), settings)
    standing = Standing(match)
    for steps in game["steps"]:
        if match.state.dying:
            match.respawn()
        match.announce()
        yield match, standing, match.state.round == game["round"]
        match.finish_round([tuple(tile) for tile in steps])


def test_no_capture_is_promised_to_one_who_can_still_eat_the_last_dot():
    for match, standing, at_fault in replayed("cleared-seed4-5ghosts"):
        if at_fault:
            assert match.intent.rounds_left and standing.capture is None
    assert match.state.outcome == "cleared" and match.state.round == 157


def test_a_gap_outside_the_territory_is_not_shown():
    shown = [
        (m.intent.gap, it.gap) for m, it, at_fault in replayed("gap-outside-seed1") if at_fault
    ]
    assert len(shown) == 1 and shown[0][0] and shown[0][1] is None


@pytest.mark.parametrize("name", ["wayout-seed7", "wayout-seed9"])
def test_a_missed_way_out_is_one_that_the_real_ghosts_allow(name):
    hunters = {}
    for match, standing, at_fault in replayed(name):
        hunters[match.state.round] = copy(match.hunter)
        if at_fault:
            wrong_round, last_life = match.state.round, standing
    missed = last_life.missed_way_out()
    assert match.state.caught and missed.state.round < wrong_round
    end = referee.play_line(match.engine, hunters[missed.state.round], missed.state, missed.line)
    assert referee.has_got_out(end[0]) and referee.can_last(match.engine, *end, referee.AFTERMATH)


@pytest.mark.parametrize(("short", "kind"), [(0, "capture countdown"), (1, "gap countdown")])
def test_a_referee_finds_nothing_false_in_a_models_game(short, kind):
    judged = refereed(facts_of(seed=7), short, seed=1, every=100)
    assert not judged.faults and judged.checked[kind]


@pytest.mark.parametrize("maze", ["four-pillars", "gate-shut"])
def test_the_dots_in_reach_are_those_that_some_run_gets_to(maze):
    """Against every run of one life. Without the net rules no ghost chases, which is supposed."""
    facts = facts_of(maze=maze)
    settings = replace(settings_for(facts, 0), net_rules=False, slips=0)
    match = match_on(facts, settings)
    engine, reached = match.engine, set()
    positions = [(match.hunter, referee.bare(match.announce()))]
    while positions:
        reached.update(*(engine.reachable(state) for _, state in positions))
        runs = (run for it in positions for run in referee.successors(engine, *it))
        positions = list({(tile, twin.net): (twin, after) for tile, twin, after in runs}.values())
    assert dots_in_reach(facts, settings, match.start) == reached & match.start.dots
    assert match.start.dots - reached


def test_medals_go_by_the_share_of_the_dots_in_reach():
    facts = facts_of(maze="gate-shut")
    match = match_on(facts, settings_for(facts, 0))
    standing, medals = Standing(match), []
    dots = sorted(dots_in_reach(facts, match.engine.settings, match.start))
    for share in (0.4, 0.6, 0.8, 1):
        eaten = dots[: round(share * len(dots))]
        match.state = replace(match.start, dots=match.start.dots.difference(eaten))
        medals.append(standing.medal)
    assert medals == [None, "bronze", "silver", "gold"] and match.state.dots


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_at_infinite_speed_a_gap_is_shown_only_if_he_can_run_through_it_now(rules):
    facts, settings = facts_of(maze="classic-small"), Settings(4, rules, rounds=60)
    match, shown = match_on(facts, settings), 0
    match.pacman, standing = make_pacman("perfect", facts, settings), Standing(match)
    while not match.state.halted:
        state = match.announce()
        if gap := standing.gap:
            shown += 1
            end = referee.play_line(match.engine, match.hunter, state, gap.line)
            assert len(gap.line) == 1 and referee.has_got_out(end[0])
        match.finish_round()
    assert shown
