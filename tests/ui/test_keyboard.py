import pytest
from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions, TitleOptions
from pacman_tui.ui.keyboard import Keyboard
from tests.ui.harness import driving

RING = BoardSpec(maze="ring")


@pytest.mark.parametrize(
    ("sent", "bound"),
    [
        ("Q P shift+w", "q p w"),
        ("й З ц ф ы і в", "q p w a s s d"),
        ("х ъ б ю", "left_square_bracket right_square_bracket comma full_stop"),
        ("ctrl+с ctrl+ц", "ctrl+c ctrl+w"),
        ("add subtract", "plus minus"),
        ("1 left_shift caps_lock iso_level3_shift 2", "1 2"),
        ("shift+up shift+tab é", "shift+up shift+tab é"),
        ("left_square_bracket A escape O D", "left_square_bracket up escape o left"),
        ("O A", "o a"),
    ],
)
def test_the_names_that_screens_bind(sent, bound):
    assert list(filter(None, map(Keyboard().rename, sent.split()))) == bound.split()


@pytest.mark.parametrize("pause", ["P", "з"])
def test_a_game_takes_capitals_and_cyrillic(pause):
    with driving(PlayOptions(RING)) as game:
        game.press("Ф", pause)
        assert game.mode.paused


def test_text_is_taken_as_it_is_typed():
    answers = []
    with driving(PlayOptions(RING)) as game:
        game.call(game.screen.host.ask, "Which file?", answers.append)
        game.press(*"QйЗ[A", "enter")
    assert answers == ["QйЗ[A"]


def test_shift_does_not_clear_a_seed_that_is_being_typed():
    with driving(TitleOptions()) as game:
        while game.mode.row != "seed":
            game.press("down")
        for digit in "42":
            game.call(game.app.post_message, events.Key("left_shift", None))
            game.press(digit)
        assert game.mode.choices.spec.seed == 42


@pytest.mark.parametrize("key", ["shift+up", "ctrl+w"])
def test_a_single_step_in_dash(key):
    with driving(PlayOptions(RING, speed=float("inf"))) as game:
        x, y = game.mode.game.state.pacman
        game.press(key)
        game.advance(1)
        assert game.mode.game.state.pacman == (x, y - 1)
