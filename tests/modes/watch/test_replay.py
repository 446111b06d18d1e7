import math
from dataclasses import replace
from pathlib import Path

import pytest

from pacman_tui.cli import main
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.matches.rules import settings_against
from pacman_tui.modes.options import ReplayOptions, ReviewOptions
from pacman_tui.modes.page import Bags
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.storage.recording_file import read_recording
from tests.modes.host import FakeHost
from tests.modes.watch.games import (
    facts_of,
    level_of,
    match_on,
    play_to_the_end,
    ring_level,
    store_last_game,
)

STORED = Path(__file__).parents[2] / "data" / "stored"


def replaying(*levels):
    store_last_game(*levels)
    return FakeHost(ReplayOptions())


def test_the_last_game_plays_to_its_recorded_end_with_the_net_drawn():
    host = replaying(ring_level())
    assert "Caught within" in host.text() and "pacman-tui play --maze ring" in host.text()
    host.press("right", "right", "left")
    assert host.scene.state.round == 1 and host.section(Bags).tree
    host.press("space")
    play_to_the_end(host)
    assert host.scene.state == ring_level().end and "catches Pac-Man" in host.text()


@pytest.mark.parametrize(("part", "number"), [("level", 2), ("game", 1)])
def test_levels_or_games_follow_one_another(part, number):
    second = level_of(match_on("corridor", 1, speed=1, bot="random", level=number))
    host = replaying(ring_level(), second)
    assert f"{part} 1 of 2" in host.text() and host.footer["< >"] == part
    assert len(host.footer) <= 6
    play_to_the_end(host)
    assert f"{part} 2 of 2" in host.text() and host.scene.state == second.end
    host.press("<", "<")
    assert f"{part} 1 of 2" in host.text() and host.scene.state.round == 0


@pytest.mark.parametrize(
    "path", sorted(STORED.rglob("*game.json")), ids=lambda path: path.parent.name
)
def test_a_recording_from_an_earlier_release_plays_to_its_own_end(path):
    host = FakeHost(ReplayOptions(str(path)))
    host.press(*"]]]]")
    play_to_the_end(host)
    assert host.scene.state == read_recording(path).levels[-1].end


def test_a_replay_shows_the_slip_that_lights_an_energizer():
    facts = facts_of("classic-small")
    rules = settings_against("tree", facts, Settings(4, speed=3, goal="clear", lives=3))
    match = Match(Engine(facts.board, rules), make_hunter("tree", facts, rules))
    match.pacman = make_pacman("guide", facts, rules)
    while not match.late_escapes:
        match.play_round()
    host = replaying(Level.of(match))
    assert host.scene.state.dark and "dots and 1 slip" in host.text()
    host.press("end", "left")
    assert "lights an energizer" in host.text() and host.scene.overlay.gap
    host.press("space")
    while host.mode.moving:
        host.advance(0.02, step=0.02)
        assert host.scene.state.slips <= match.state.slips
    assert host.scene.state == match.state and len(match.state.energizers) == 1


def test_a_life_lost_in_the_last_round_is_survived_as_it_was_in_the_game():
    lost = next(after for _, after in ring_level(lives=2).states() if after.dying)
    level = ring_level(lives=2, rounds=lost.round)
    host = replaying(level)
    host.press("end")
    assert level.end.outcome == "survived" and "Survived" in host.text()
    assert "He lost a life in the last one" in host.text()


def test_a_hunter_that_plays_otherwise_today_gets_no_reasons():
    level = level_of(match_on("ring", 2, speed=1, hunter="random", rounds=9))
    host = replaying(replace(level, hunter="bags"))
    assert "reasons are not known" in host.text() and "Caught within" not in host.text()
    host.press("end")
    assert host.scene.state == level.end


def test_a_bound_beyond_the_countdown_is_not_a_promise_of_capture():
    host = replaying(ring_level(rounds=2))
    assert "Caught within" not in host.text() and "They need at most" in host.text()
    host.press("end", "v")
    assert "lasted all 2 rounds" in host.text() and "no capture" in host.notices[0]


def test_a_game_with_no_rounds_can_be_shown():
    host = replaying(replace(ring_level(), rounds=()))
    host.press("right", "down", "left", "space", "end")
    assert "stops after 0 rounds" in host.text()


def test_v_looks_into_the_next_capture_or_else_the_last():
    level = level_of(match_on("ring", 2, speed=1, bot="random", lives=3))
    ends = [after.round for _, after in level.states() if after.caught]
    host = replaying(level, ring_level(rounds=2))
    host.press("v", *["right"] * (ends[0] + 1), "space", "v", ">", "v")
    assert [it.recording.levels[-1].end.round for it in host.visited] == ends


def test_the_net_is_shown_from_where_it_began_to_close():
    level = level_of(match_on("ring", 2, speed=math.inf, lives=2))
    lost = next(after.round for _, after in level.states() if after.dying)
    host = FakeHost(ReviewOptions(Recording((level,)), facts_of("ring"), net=True), visiting=True)
    assert host.scene.state.round == lost and not host.scene.state.halted
    for _ in range(3):  # Space is still held from the dash
        host.advance(0.3)
        host.press("space")
        assert host.mode.moving
    host.advance(1)
    host.press("space")
    assert not host.mode.moving
    host.press("escape")
    assert host.left


@pytest.mark.parametrize(
    ("content", "words"), [(None, "no game has been played"), ("hello", "game.json")]
)
def test_nothing_to_replay_is_one_line(content, words, tmp_path, capsys):
    path = tmp_path / "game.json"
    if content:
        path.write_text(content)
    with pytest.raises(SystemExit) as exit_:
        main(["replay", str(path)] if content else ["replay"])
    message = capsys.readouterr().err
    assert exit_.value.code == 2 and words in message and message.count("\n") == 1
