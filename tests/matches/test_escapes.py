"""The net as a scoring game."""

import json
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.escapes import DOTS_EATEN, ScoredMatch, is_doomed
from pacman_tui.matches.playback import playback
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.play import captions
from pacman_tui.modes.play.picture import picture
from pacman_tui.modes.play.session import PlaySession, harder
from pacman_tui.modes.watch.frames import frames_of
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.storage.recording_file import read_recording, write_recording
from pacman_tui.strategy.facts import BoardFacts
from tests.benchmarks.model_player import ModelPlayer
from tests.modes.test_play_game import run_until

CLEAR = Settings(4, speed=3, goal="clear", lives=3)


@cache
def facts():
    chosen = BoardSpec(seed=7).load()
    return BoardFacts(chosen.board, chosen.analysis)


def scored(settings, hunter="tree"):
    match = ScoredMatch(Engine(facts().board, settings), make_hunter(hunter, facts(), settings))
    match.pacman = make_pacman("guide", facts(), settings)
    return match


@cache
def guided():
    match = scored(replace(CLEAR, rounds=150, score=9_000, fright=2))
    match.play_out()
    return match


def scene(game):
    return picture(game, strategy=True, banner="", banner_tone="text")


def test_a_smaller_territory_and_a_longer_run_pay_more():
    match = scored(CLEAR)
    while not match.offer("gap").late:
        match.play_round()
    tiles, prices = sorted(facts().board.tiles), []
    for size in (120, 90, 60, 20):
        match.intent = replace(match.intent, territory=frozenset(tiles[:size]))
        prices.append(match.offer("gap").price)
    assert prices == [100, 200, 400, 800]
    match.run_length = 2
    assert match.offer("gap").points == match.offer("energizer").points == 2_400
    match.run_length = 40
    assert match.offer("gap").run == 5


def test_escapes_are_paid_on_top_of_the_released_score():
    match = guided()
    assert any(escape.points for escape in match.escapes)
    level = Level.of(match)
    plain = replace(level, rounds=tuple(replace(moves, bonus=0) for moves in level.rounds))
    assert match.state.score - plain.end.score == sum(e.points for e in match.escapes)


def test_a_recording_with_bonuses_replays_to_the_same_score_and_lives(tmp_path):
    match, path = guided(), tmp_path / "game.json"
    write_recording(path, Recording((Level.of(match),)))
    assert json.loads(path.read_text())["version"] == 2
    (level,) = read_recording(path).levels
    assert match.state.score > 10_000
    assert level.end == match.state
    assert list(frames_of(playback(level), len(level.rounds)))[-1].after == match.state


def test_other_hunters_pay_nothing_and_keep_version_1(tmp_path):
    match, path = scored(replace(CLEAR, rounds=40), "bags"), tmp_path / "game.json"
    match.play_out()
    write_recording(path, Recording((Level.of(match),)))
    assert not match.escapes
    assert json.loads(path.read_text())["version"] == 1
    assert "fright" not in path.read_text()


def test_slips_cannot_be_farmed_without_eating():
    match = scored(replace(CLEAR, goal="survive", rounds=120))
    match.state = replace(match.state, dots=frozenset(sorted(match.state.dots)[:DOTS_EATEN]))
    match.play_out()
    assert len(match.escapes) > 3
    assert sum(escape.points > 0 for escape in match.escapes) == 1


def test_stepping_back_in_and_out_again_is_no_new_escape():
    match = scored(replace(CLEAR, speed=9))
    while not match.escapes:
        match.announce()
        for tile in match.steps_for():
            inside = match.state.pacman
            if match.step(tile).steps >= 2 and match.escapes:
                match.run([inside, tile])
                break
        else:
            match.escapes.clear()
            match.arrive()
    assert len(match.escapes) == 1


@pytest.mark.parametrize("ghosts", [4, 5])
def test_a_certain_capture_is_quick_and_then_the_way_out_is_shown(ghosts):
    game = PlaySession(facts(), replace(CLEAR, ghosts=ghosts), "tree", "")
    game.take_keys()
    run_until(game, lambda: is_doomed(game.match))
    doomed = game.clock
    assert "no energizer" in captions.commentary(game, True).plain
    run_until(game, lambda: game.phase == "death")
    assert game.clock - doomed < 4
    run_until(game, lambda: game.phase == "missed")
    shown, way = scene(game), game.missed.path
    assert way[-1] == shown.overlay.intent.gap or way[-1] in shown.state.energizers
    assert all(b in facts().board.neighbours[a] for a, b in pairwise([shown.state.pacman, *way]))
    assert [popup.tile for popup in shown.popups] == [way[-1]]
    assert captions.interlude(game).plain.startswith("Your way out was")
    game.skip()
    assert game.phase == "ready"


def test_capture_is_not_certain_while_an_energizer_or_the_last_dot_is_in_reach():
    game = PlaySession(facts(), replace(CLEAR, ghosts=5), "tree", "")
    game.take_keys()
    run_until(game, lambda: is_doomed(game.match))
    match, state = game.match, game.state
    near = frozenset({min(match.intent.territory)})
    match.state = replace(state, energizers=near)
    assert not is_doomed(match)
    match.state = replace(state, dots=near, energizers=frozenset())
    assert not is_doomed(match)


def test_frightened_ghosts_run_and_soon_recover():
    game = PlaySession(facts(), CLEAR, "tree", "")
    game.take_keys()
    start = game.state
    game.match.state = replace(start, fright=16, frightened=(True,) * 4)
    run_until(game, lambda: not any(game.state.frightened))
    away = facts().board.distances([start.pacman])
    assert game.clock < 3.3
    assert all(
        away[now] > away[was] + 6 for was, now in zip(start.ghosts, game.state.ghosts, strict=True)
    )


def test_each_level_is_harder_and_only_against_tree():
    levels = [harder(CLEAR, level) for level in range(1, 10)]
    assert all(a.speed > b.speed > 1 and a.fright >= b.fright > 0 for a, b in pairwise(levels))
    for hunter, speed in (("tree", 2.5), ("bags", 3)):
        game = PlaySession(facts(), CLEAR, hunter, "")
        game.next_level(facts(), "")
        assert (game.settings.level, game.settings.speed) == (2, speed)


def test_a_slip_flashes_and_shows_its_points_at_the_step_that_makes_it():
    game = PlaySession(facts(), CLEAR, "tree", "")
    model = ModelPlayer(facts().board, CLEAR.speed, 1 / 8, 0, reads_net=True)
    game.take_keys()
    while not any(escape.points for escape in game.match.escapes):
        assert not scene(game).flash and not game.state.halted
        if key := model.key(game.state, game.match.intent):
            game.motion.steer(key, game.clock)
        game.advance(1 / 8)
    shown, escape = scene(game), game.match.escapes[-1]
    assert shown.flash >= 0.5
    assert (shown.popups[-1].tile, shown.popups[-1].text) == (game.state.pacman, escape.cheer)
