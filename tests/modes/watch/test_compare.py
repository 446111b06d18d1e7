from contextlib import suppress

import pytest

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import WatchOptions
from pacman_tui.ui import terminal
from pacman_tui.worker import WorkerPool
from tests.modes.host import FakeHost


def comparing(**options):
    return FakeHost(WatchOptions(compare=True, **options))


def moments(host, seconds):
    """The two scenes and the two captions, every tenth of a second."""
    for _ in range(10 * seconds):
        host.advance(0.1, step=0.1)
        yield host.mode.scenes(), [str(caption) for caption in host.page.captions]


def test_on_the_default_board_one_net_closes_and_he_slips_the_other_within_half_a_minute():
    host = comparing()
    full, short = (scene.state for scene in host.mode.scenes())
    assert (len(full.ghosts), len(short.ghosts)) == (4, 3) and full.pacman == short.pacman
    assert full.ghosts[:3] == short.ghosts
    assert "a net with no gap takes 4 ghosts" in host.text()
    story = list(moments(host, 30))
    (left, right), (left_words, _) = story[-1]
    assert left.state.caught and "he is caught" in left_words and not right.state.caught
    assert not any(scenes[0].overlay.gap for scenes, _ in story)
    assert any(scenes[1].overlay.gap and "slips" in words[1] for scenes, words in story)


@pytest.mark.parametrize(
    "options",
    [
        {"spec": BoardSpec(maze="ring")},
        {"spec": BoardSpec(maze="slide")},
        {"spec": BoardSpec(graph="petersen")},
        {"rules": "flying"},
        {"spec": BoardSpec(maze="four-pillars"), "speed": 2, "pacman": "random"},
    ],
    ids=str,
)
def test_every_way_out_is_said_to_have_a_guard_only_when_it_has(options):
    host, said = comparing(**options), 0
    for scenes, captions in moments(host, 40):
        for scene, caption in zip(scenes, captions, strict=True):
            if "They guard every way out" in caption:
                reach = scene.board.distances([scene.state.pacman], set(scene.state.ghosts))
                assert reach.keys() <= scene.overlay.intent.territory
                said += 1
    assert said


def test_space_pauses_both_sides_and_r_begins_them_again():
    host = comparing()
    host.advance(5)
    host.press("space")
    assert not host.mode.moving and "paused" in host.text()
    host.press("space")
    assert all(viewer.moving for viewer in host.mode.parts)
    host.press("r")
    assert [scene.state.round for scene in host.mode.scenes()] == [0, 0]


@pytest.mark.parametrize(("flags", "fits"), [([], True), (["--maze", "classic-small"], False)])
def test_the_command_takes_a_board_that_fits_or_says_what_window_it_needs(flags, fits, monkeypatch):
    hosts = []
    monkeypatch.setattr("pacman_tui.cli.screen._check_terminal", lambda: None)
    monkeypatch.setattr(WorkerPool, "start_early", lambda *_: None)
    monkeypatch.setattr(terminal, "run", lambda options, *_, **__: hosts.append(FakeHost(options)))
    with suppress(SystemExit):
        main(["watch", "--compare", *flags])
    assert (hosts[0].scene.board.width <= 13) == fits
    assert ("82x27" in hosts[0].text()) != fits


def test_a_board_that_takes_one_ghost_has_nothing_to_compare():
    assert "no smaller team" in str(comparing(spec=BoardSpec(maze="corridor")).refusal)
