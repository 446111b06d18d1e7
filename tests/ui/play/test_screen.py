import cProfile
import math
import pstats
from dataclasses import replace

import pytest
from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions
from pacman_tui.storage.recording_file import last_game_path, read_recording
from tests.ui.harness import driving
from tests.ui.play.games import Marching, way_to_food

RING = BoardSpec(maze="ring")
SMALL = BoardSpec(seed=1, style="braid", size=(3, 3))


def eat_everything(game):
    level, held = game.mode.game.settings.level, None
    for _ in range(2000):
        if game.mode.game.settings.level > level or game.mode.game.phase == "over":
            return
        if (way := way_to_food(game.mode.game)) and (
            way != held or game.mode.game.phase != "playing"
        ):
            game.press((held := way).name.lower())
        game.advance(1 / 16, step=1 / 16)


def test_a_level_is_won_by_keys_and_the_next_is_on_a_new_board():
    with driving(PlayOptions(SMALL, ghosts=1, speed=12)) as game:
        first = game.mode.game.facts.board
        eat_everything(game)
        play = game.mode.game
        assert (play.settings.level, play.settings.ghosts) == (2, 1)
        assert play.facts.board != first
        assert "seed 2" in game.text()
        assert "play --seed 1 --style braid --size 3x3 --ghosts 1 --speed 12" in game.text()
    assert len(read_recording(last_game_path()).levels) == 2, "quitting keeps the game"


def test_a_game_is_lost_scored_recorded_and_reviewed():
    with driving(PlayOptions(RING, ghosts=2)) as game:
        game.press("h")
        game.advance(40, step=0.1)
        state = game.mode.game.state
        assert (state.outcome, game.mode.moving) == ("caught", False)
        assert "new high score" not in game.text()  # there was none to beat
        assert "where did I go wrong?" in game.text()
        assert read_recording(last_game_path()).levels[0].end == state
        playing = game.mode
        game.press("v")
        assert game.mode is not playing
        game.press("escape", "enter")
        assert (game.mode, playing.game.phase) == (playing, "waiting")
        assert f"Best {state.score}" in game.text()
        game.press("-")
        assert "Best 0" in game.text(), "other games have their own tables"


def test_dash_is_one_key_away_and_the_threshold_decides_it():
    with driving(PlayOptions(RING)) as game:
        game.press("i", "t")
        for outcome in ("survived", "caught"):
            play = game.mode.game
            assert (play.settings.speed, play.settings.goal) == (math.inf, "survive")
            assert ("escape forever" in game.text()) == (outcome == "survived")
            while play.phase != "over":
                game.press("enter")
                game.advance(1, step=0.1)
                if play.phase != "over":
                    game.press("space")
                    game.advance(2, step=0.1)
            assert play.state.outcome == outcome
            game.press("+")
        game.press("i")
        assert (game.mode.game.settings.speed, game.mode.game.settings.goal) == (2.5, "clear")


def test_the_default_game_fits_80x24_with_one_ghost_too_few():
    with driving(PlayOptions(BoardSpec(maze="classic-small"))) as game:
        text = game.text()
        assert game.screen.stage.board.fits
        for words in ("Treewidth 4, so 5 ghosts", "only 4 ghosts", "Tree of bags", "q quit"):
            assert words in text
        assert "forever" not in text
        game.press("left")
        game.advance(6)
        intent, scene = game.mode.game.match.intent, game.screen.stage.board.scene
        assert intent.tree is game.mode.board.facts.tree and intent.node != intent.root
        assert scene.overlay.intent is intent and not scene.overlay.labels
        assert f"of {len(intent.tree.bags)} left" in game.text()
        assert not scene.overlay.path
        game.press("t")
        hint = game.screen.stage.board.scene.overlay.path
        assert hint[0] in scene.board.neighbours[game.mode.game.state.pacman]
        game.press("o")
        assert "Tree of bags" not in game.text()
        assert game.screen.stage.board.scene.overlay.intent is None


def test_keys_change_the_game_and_the_command_follows():
    with driving(PlayOptions(SMALL)) as game:
        game.press("c")
        assert game.mode.game.settings.speed == pytest.approx(76 / 71)
        game.press("+", ">", "g", "e", "4", "2", "enter")
        settings = game.mode.game.settings
        assert (settings.speed, settings.goal, game.mode.game.hunter) == (
            1.5,
            "survive",
            "arcade",
        )
        assert game.mode.options.command() == (
            f"pacman-tui play --seed 42 --style braid --size 3x3 --ghosts {settings.ghosts}"
            " --speed 1.5 --hunter arcade --goal survive"
        )
        game.settle()
        assert game.app.storage.last_settings().spec.seed == 42
        game.press("e", "[", "b", "]", "enter")
        assert game.notices == ["A seed is a whole number, not '[b]'"]
        assert game.mode.options.spec.seed == 42


@pytest.mark.parametrize("keys", [("left", "up"), ("a", "w"), ("h", "k")])
def test_three_sets_of_keys_steer(keys):
    with driving(PlayOptions(RING, speed=100)) as game:
        game.press(keys[0], keys[1])
        game.advance(0.93)
        assert game.mode.game.state.pacman == (1, 3)


def test_there_is_no_burst_of_speed_after_a_stall():
    with driving(PlayOptions(RING)) as game:
        game.press("left")
        game.advance(5, step=5)
        assert game.mode.game.state.pacman == (6, 5)
        assert game.mode.game.state.round == 0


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


def test_a_slip_of_the_finger_does_not_end_a_good_game():
    with driving(PlayOptions(RING)) as game:
        play = game.mode.game
        game.press("space")
        play.match.state = replace(play.state, score=5000)
        game.press("r")
        assert (game.mode.game, game.mode.paused) == (play, True)
        game.press("r")
        assert game.mode.game is not play


def test_frames_take_no_more_work_as_a_game_goes_on():
    """Counted in Python calls, which a busy machine does not change."""
    with driving(PlayOptions(BoardSpec(maze="corridor"), speed=1)) as game:
        play = game.mode.game
        play.match.hunter = Marching()
        game.press("space")
        costs = []
        for _ in range(2):
            with cProfile.Profile() as profile:
                game.call(lambda: [game.mode.advance(0.1) for _ in range(30)])
            costs.append(pstats.Stats(profile).total_calls)
            game.call(lambda: [play.advance(0.1) for _ in range(2000)])
        assert play.state.round > 3000
        assert costs[1] < 1.3 * costs[0]


def test_a_high_score_is_one_that_beats_a_game_on_any_seed():
    with driving(PlayOptions(BoardSpec(seed=3))) as game:
        game.press("left")
        game.advance(0.1)
        assert game.mode.game.state.score == 10
        game.press("e", "7", "enter")
        assert "Best 10" in game.text()
        game.press("left")
        game.advance(0.4, step=0.1)
        assert "HIGH SCORE" in game.text()
        while game.mode.game.phase != "over":
            game.mode.game.advance(1)
        game.call(game.screen.draw)
        assert "A new high score" in game.text()
