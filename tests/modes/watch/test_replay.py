import math
from dataclasses import replace

import pytest

from pacman_tui.cli import main
from pacman_tui.matches.recording import Recording
from pacman_tui.modes.options import ReplayOptions, ReviewOptions
from pacman_tui.modes.page import Bags
from tests.modes.host import FakeHost
from tests.modes.watch.games import (
    facts_of,
    level_of,
    match_on,
    play_to_the_end,
    ring_level,
    store_last_game,
)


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
