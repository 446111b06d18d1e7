"""What the screen does for a game: its clock, its pauses and its questions."""

from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions
from pacman_tui.storage import preferences
from pacman_tui.storage.recording_file import read_recording
from tests.storage.recordings import last_game_path
from tests.ui.harness import driving

RING = BoardSpec(maze="ring")


def test_there_is_no_burst_of_speed_after_a_stall():
    with driving(PlayOptions(RING)) as game:
        game.press("left")
        game.advance(5, step=5)
        assert (game.mode.game.state.pacman, game.mode.game.state.round) == ((6, 5), 0)


def test_whatever_hides_the_game_pauses_it_and_loses_nothing():
    with driving(PlayOptions(RING, speed=100)) as game:
        play = game.mode

        def shrink():
            for size in ((1, 1), (200, 3), (80, 24)):
                game.resize(*size)

        for interruption in (
            lambda: game.press("p"),
            lambda: game.press("escape"),
            lambda: game.press("?", "escape"),
            lambda: game.press("q", "q"),
            lambda: game.press("r", "enter"),
            lambda: game.call(game.app.post_message, events.AppBlur()),
            shrink,
        ):
            game.press("space")
            state, clock = play.game.state, play.game.clock
            assert not play.paused
            interruption()
            game.advance(1, step=0.1)
            assert (game.mode, play.paused) == (play, True)
            assert (play.game.state, play.game.clock) == (state, clock)


def test_y_gives_up_a_game_and_the_end_of_the_program_keeps_it():
    with driving(PlayOptions(RING)) as game:
        first = game.mode.game
        game.press("left", "r")
        assert "Start again: give up this game?" in game.text()
        game.press("y", "left")
        game.advance(0.5)
        assert (second := game.mode.game) is not first
    assert read_recording(last_game_path()).levels[0].end.score == second.state.score > 0


def test_the_review_comes_back_to_the_game():
    with driving(PlayOptions(RING, ghosts=2)) as game:
        play = game.mode
        game.press("h")
        game.advance(40, step=0.1)
        game.press("v")
        assert game.mode is not play
        game.press("escape")
        assert game.mode is play and play.over


def test_m_turns_the_sound_off_for_good(monkeypatch):
    monkeypatch.setattr("pacman_tui.sound.installed", lambda: True)
    with driving(PlayOptions(RING)) as game:
        game.press("m")
        assert game.notices == ["The sound is off."]
    assert preferences.load(print).sound is False


def test_a_game_that_cannot_be_stored_on_quitting_is_reported_after_the_screen(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with driving(PlayOptions(RING)) as game:
        game.press("left")
        monkeypatch.setattr("pacman_tui.storage.store.write_atomically", full)
        game.press("q", "y")
    assert "No space left" in game.app.last_notices[0]
