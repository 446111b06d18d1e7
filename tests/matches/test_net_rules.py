"""The rules of ``clear`` against `tree`."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.matches import rules
from pacman_tui.matches.match import Match
from pacman_tui.matches.playback import playback, recover_intents
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.matches.standing import Standing
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.storage.recording_file import read_recording
from tests.benchmarks.cliff import Farmer, bot_plays, facts_of, nearest_dot, settings_for
from tests.storage.recordings import write_recording

ROOT = Path(__file__).parents[2]
SHIPPED = sorted(path.stem for path in (ROOT / "mazes").glob("*.txt"))


def match_on(facts, settings, hunter="tree"):
    return Match(Engine(facts.board, settings), make_hunter(hunter, facts, settings), facts=facts)


def nearest_dot_plays(facts, short, **changes):
    settings = replace(settings_for(facts, short), **changes)
    return bot_plays(facts, settings, lambda game: nearest_dot(game.match.view))


@cache
def farmed():
    facts = facts_of(seed=7)
    settings = replace(settings_for(facts, 1), rounds=500, score=9_000)
    return bot_plays(facts, settings, Farmer(facts, settings))


@pytest.mark.parametrize("maze", SHIPPED)
def test_each_short_team_can_be_beaten_on_a_shipped_board_and_no_full_one(maze):
    facts = facts_of(maze=maze)
    teams = range(facts.threshold("walking").upper)
    assert [nearest_dot_plays(facts, short).cleared for short in teams] == [s > 0 for s in teams]


def test_five_ghosts_light_nothing_and_catch_one_who_ate_every_dot():
    facts = facts_of(seed=7)
    match = match_on(facts, settings_for(facts, 0, lives=1))
    last_dot = facts.board.neighbours[facts.board.pacman][0]
    match.state = replace(match.state, dots=frozenset({last_dot}))
    while not match.state.halted:
        match.announce()
        match.finish_round(nearest_dot(match.view))
    assert (match.state.outcome, match.state.dots) == ("caught", frozenset())
    assert match.state.dark == facts.board.energizers and not match.state.energizers


def test_a_slip_after_the_last_dot_clears_the_board():
    facts = facts_of(seed=7)
    settings = settings_for(facts, 1)
    match = match_on(facts, settings)
    match.pacman, match.state = (
        make_pacman("guide", facts, settings),
        replace(match.state, dots=frozenset()),
    )
    assert match.play_out().outcome == "cleared"
    kinds = [event.kind for event in match.take_events()]
    assert kinds[0] == "escape" and kinds[-1] == "cleared"


def test_each_late_slip_lights_an_energizer_until_none_is_dark():
    game = farmed()
    lit = [event.tile for event in game.events if event.kind == "lit"]
    assert sorted(lit) == sorted(game.match.engine.board.energizers)
    late = iter(escape.late for escape in game.match.escapes)
    kinds = [event.kind for event in game.events if event.kind in ("escape", "lit")]
    lights = [(next(late), then == "lit") for kind, then in pairwise(kinds) if kind == "escape"]
    assert all(is_late for is_late, has_lit in lights if has_lit)


def test_slips_cannot_be_farmed():
    escapes = farmed().match.escapes
    paid = [escape.points for escape in escapes if escape.late]
    assert len(paid) > rules.PAID_SLIPS and all(paid[: rules.PAID_SLIPS])
    assert sum(escape.points for escape in escapes) <= 50 + 4 * 400


def test_other_hunters_and_goals_keep_the_arcades_energizers():
    facts, clear = facts_of(seed=7), Settings(4, speed=3, goal="clear")
    assert rules.settings_against("arcade", facts, clear) == clear
    assert rules.settings_against("tree", facts, Settings(4)) == Settings(4)
    assert Engine(facts.board, clear).start().energizers == facts.board.energizers


def test_each_level_is_harder():
    levels = [rules.harder(Settings(4, speed=SPEED), level) for level in range(1, 10)]
    assert all(a.speed > b.speed > 1 and a.fright >= b.fright > 0 for a, b in pairwise(levels))


@pytest.mark.parametrize("spec", [{"seed": 1}, {"seed": 7}, {"maze": "classic"}])
def test_the_ghosts_start_apart(spec):
    facts = facts_of(**spec)
    ghosts = Engine(facts.board, settings_for(facts, 0)).start().ghosts
    assert all(len(facts.board.path(*pair)) >= 3 for pair in combinations(ghosts, 2))


def test_a_ghost_that_no_bag_needs_chases():
    facts, chased = facts_of(seed=7), 0
    for start in sorted(facts.board.dots)[::25]:
        match = match_on(facts, settings_for(facts, 0))
        match.state = replace(match.state, pacman=start)
        near = facts.board.distances([start])
        while not match.state.halted:
            state, intent = match.announce(), match.intent
            for role, here, there in zip(intent.roles, state.ghosts, state.announced, strict=True):
                if role == "chase":
                    chased += 1
                    assert near[there] < near[here] and len(intent.bag) < len(state.ghosts)
            match.arrive()
    assert chased


def test_one_ghost_runs_down_a_slower_pacman_within_its_bound():
    facts, settings = facts_of(maze="classic-small"), Settings(1, speed=0.9, rounds=1_000)
    match = match_on(facts, settings)
    match.pacman = make_pacman("evader", facts, settings)
    assert match.play_out().caught and match.state.round <= match.hunter.bound


def slips_by_dancing(facts, settings):
    """He runs to the first gap, stays within two steps of it, and crosses it whenever he can."""
    match = match_on(facts, replace(settings, lives=99))
    standing, spot = Standing(match), None
    while match.state.round < 300 and not (spot and match.state.dying):
        if match.state.dying:
            match.respawn()
        state, gap = match.announce(), standing.gap
        if spot is None and gap:
            match.finish_round(list(gap.line[0]))
            spot = facts.board.distances([gap.tile], limit=2) if match.escapes else None
            continue
        near = [t for t in match.view.reachable if t in (spot or ()) and t not in state.announced]
        inside = match.intent.territory
        near.sort(
            key=lambda tile: (tile in inside, abs(spot[tile] - 1), tile != state.pacman, tile)
        )
        match.finish_round(near[0] if near else [])
    return len(match.escapes)


def test_to_dance_across_the_gap_does_not_stall_the_net():
    facts = facts_of(seed=2)
    assert slips_by_dancing(facts, Settings(4, speed=SPEED)) > 10
    assert 0 < slips_by_dancing(facts, settings_for(facts, 1)) <= 3


def test_the_ghosts_hurry_only_when_he_has_nothing_left_to_eat():
    facts = facts_of(seed=7)
    match, hurried = match_on(facts, settings_for(facts, 0)), []
    while not match.state.halted:
        state = match.announce()
        assert match.hurried == match.intent.territory.isdisjoint(state.dots) == (state.steps == 1)
        hurried.append(match.hurried)
        match.finish_round(nearest_dot(match.view))
    assert hurried == sorted(hurried) and hurried[-1] and not hurried[0]


def test_a_life_lost_in_the_last_round_is_survived_in_the_replay_too():
    facts = facts_of(seed=7)
    first_life = nearest_dot_plays(facts, 0, lives=1).match.state.round
    match = nearest_dot_plays(facts, 0, rounds=first_life).match
    assert (match.state.outcome, match.state.lives) == ("survived", 2)
    assert Level.of(match).end == match.state


def test_a_recording_replays_to_the_same_state_and_events(tmp_path):
    game, path = farmed(), tmp_path / "game.json"
    write_recording(path, Recording((Level.of(game.match),)))
    assert json.loads(path.read_text())["version"] == 3
    (level,) = read_recording(path).levels
    again = playback(level, recover_intents(level, facts_of(seed=7)))
    for _ in level.rounds:
        again.play_round()
    assert level.end == again.state == game.match.state and again.intent.tree
    assert again.take_events() == game.events
    assert "extra life" in [event.kind for event in game.events]


def test_a_recording_keeps_the_round_that_was_under_way(tmp_path):
    facts, path = facts_of(seed=7), tmp_path / "game.json"
    match = match_on(facts, Settings(4))
    match.announce()
    match.run(facts.board.path(match.state.pacman, max(facts.board.dots)))
    write_recording(path, Recording((Level.of(match),)))
    (level,) = read_recording(path).levels
    assert level.end == match.state and level.end.score > 0
    shown = playback(level).play_round()
    assert (shown.pacman, shown.ghosts) == (match.state.pacman, match.state.ghosts)


@pytest.mark.parametrize("slip", [{"step": 99}, {"step": 1, "lit": [1, 1]}])
def test_a_recording_with_an_impossible_slip_is_refused(tmp_path, slip):
    path = tmp_path / "game.json"
    write_recording(path, Recording((Level.of(farmed().match),)))
    document = json.loads(path.read_text())
    document["levels"][0]["rounds"][0]["slip"] = slip
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"in round 0, .*slip"):
        read_recording(path)


def test_a_win_against_five_recorded_under_the_old_rules_is_still_a_win():
    (level,) = read_recording(ROOT / "tests/data/stored/b99ed6b/energizers-game.json").levels
    assert (level.settings.ghosts, level.end.outcome, level.end.score) == (5, "cleared", 2870)
    assert recover_intents(level, facts_of(seed=3))


def test_a_speed_just_below_1_is_slower_than_the_ghosts_but_in_an_old_recording(tmp_path):
    facts, path = facts_of(maze="ring"), tmp_path / "game.json"
    match = match_on(facts, Settings(1, speed=0.99999))
    assert match.announce().steps == 0 and match.hunter.runs_down
    write_recording(path, Recording((Level.of(match),)))
    assert read_recording(path).levels[0].engine.steps_in(0) == 0
    path.write_text(path.read_text().replace("0.9999", "0.99999"))
    assert read_recording(path).levels[0].engine.steps_in(0) == 1
