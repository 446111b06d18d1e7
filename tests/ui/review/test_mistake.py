import math
import random
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.modes.options import ReviewOptions
from pacman_tui.modes.watch.replay import until_capture
from tests.modes.host import FakeHost
from tests.ui.review.recordings import frame, replaying, ring_level
from tests.ui.snapshots import assert_snapshot
from tests.ui.watch.games import facts_of, level_of, match_on


@cache
def dawdler():
    """One ghost can never catch him on a ring, but he stands still until it does."""
    board = facts_of("ring").board
    match = Match(Engine(board, Settings(1, speed=math.inf)))
    while not match.state.halted:
        match.announce(board.path(match.state.ghosts[0], match.state.pacman)[:1])
        match.arrive()
    return Level.of(match, "ring")


@contextmanager
def reviewing(level, **options):
    with replaying(level, **options) as game:
        game.press("v")
        game.settle()
        yield game


def report(game):
    return game.screen.mode.page(game.screen.host.window).panel[1].text.plain


def test_it_rewinds_to_the_mistake_and_shows_a_move_that_is_proved_safe():
    with reviewing(dawdler()) as game:
        mistake, overlay = game.screen.mode.mistake, game.screen.stage.board.scene.overlay
        assert mistake.index == len(dawdler().rounds) - 1
        assert frame(game).before == mistake.state and game.screen.mode.viewer.paused
        assert f"round {mistake.index + 1} " in game.text().splitlines()[0]
        assert f"Round {mistake.index + 1}:" in report(game) and "proved safe" in game.text()
        assert overlay.path == mistake.alternative
        assert (overlay.marks[-1].tile, overlay.marks[-1].text) == (mistake.alternative[-1], "ok")


def test_both_moves_can_be_played_out():
    with reviewing(dawdler()) as game:
        mistake = game.screen.mode.mistake
        game.press("enter")
        seen = set()
        while game.screen.mode.moving:
            game.advance(0.1, step=0.1)
            seen.add(game.screen.stage.board.scene.state.pacman)
        assert mistake.alternative[-1] in seen and frame(game).before == mistake.state
        game.press("space")
        game.advance(4, step=0.1)
        assert frame(game).is_capture and "Caught by red" in game.text()
        game.press("v")
        assert frame(game).before == mistake.state and "proved safe" in game.text()
        game.press("escape")
        assert "REPLAY" in game.text()


@pytest.mark.parametrize(
    ("safety", "words"),
    [("horizon", "not refuted"), ("unrefuted", "not refuted"), ("delays", "only a delay")],
)
def test_a_move_that_is_not_proved_safe_is_not_called_so(safety, words):
    with reviewing(dawdler()) as game:
        finding = game.screen.mode.finding
        mistake = replace(finding.mistake, safety=safety)
        game.screen.mode.finding = replace(finding, explanation="", mistake=mistake)
        game.press("v")
        assert words in report(game) and "proved safe" not in report(game)
        assert game.screen.stage.board.scene.overlay.marks[-1].text == "?"


def test_against_the_threshold_he_was_lost_from_the_start():
    with reviewing(ring_level()) as game:
        assert "lost from the start" in report(game) and "proved safe" not in report(game)


def test_the_next_capture_is_the_one_looked_into():
    level = level_of(match_on("ring", 2, speed=1, bot="random", lives=3))
    ends = [after.round for _, after in level.states() if after.halted]
    recording = Recording((level, ring_level(rounds=2)))
    asked = [(0, 0), (0, ends[0] - 1), (0, ends[0]), (1, 0)]
    found = [until_capture(recording, *moment).levels[-1].end.round for moment in asked]
    assert found == [ends[0], ends[0], ends[1], ends[2]]


def test_a_game_with_no_capture_is_replayed():
    assert FakeHost(ReviewOptions(Recording((ring_level(rounds=2),)))).mode.name == "REPLAY"


def test_random_keys_raise_nothing():
    rng = random.Random(3)
    keys = [*"p[]ov", "space", "enter", "left", "right", "up", "down", "home", "end"]
    with reviewing(dawdler()) as game:
        for _ in range(200):
            game.press(rng.choice(keys))
            game.advance(0.3, step=0.1)
        game.press("v")
        assert frame(game).before == game.screen.mode.mistake.state


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=str)
def test_snapshots(size):
    with reviewing(dawdler(), size=size) as game:
        assert_snapshot(game.app, f"review-{size[0]}x{size[1]}")
