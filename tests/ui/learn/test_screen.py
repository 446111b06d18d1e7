import pytest

from pacman_tui.modes.learn import material
from pacman_tui.modes.learn.script import STEPS
from pacman_tui.modes.options import LearnOptions
from pacman_tui.ui.widgets.text import Note, wrap
from tests.ui.duel.studies import facts_of
from tests.ui.harness import driving
from tests.ui.snapshots import assert_snapshot

BY_HAND = {
    "A corridor": ["right"] * 8,
    "A ring": ["right"] * 6 + ["down"] * 4 + ["left"] * 6 + ["up"] * 4,
    "A guard": ["tab", *["down"] * 4, *["right"] * 6, *["up"] * 4, *["left"] * 5],
    "A bag is a cut": ["enter", "down", "enter", "down", "enter"],
    "The first rule": ["down", "enter", "left", "enter"],
    "The second rule": ["down", "down", "enter"],
    "The third rule": ["down", "down", "right", "enter"],
}


@pytest.fixture(autouse=True)
def shared_studies(monkeypatch):
    monkeypatch.setattr(material, "facts_of", facts_of)


def from_step(number):
    return LearnOptions(number)


def assert_nothing_is_cut(game):
    text = game.text()
    for note in game.screen.query(Note):
        if note.display:
            assert wrap(note.plain, 34)[-1].plain.strip() in text, text


def test_the_whole_tour_by_keys():
    with driving(LearnOptions()) as game:
        for step in STEPS:
            assert step.title in game.text() and "Goal" in game.text()
            assert_nothing_is_cut(game)
            game.press(*BY_HAND.get(step.title, ()))
            while step.title not in BY_HAND and game.screen.mode.activity.status == "open":
                game.press("t")
                if game.screen.mode.activity.motion is None and step.title == "Down the tree":
                    assert_nothing_is_cut(game)
                game.press("enter")
            game.press("enter")
            assert step.title in game.text() and "Done" in game.text()
            assert_nothing_is_cut(game)
            if step is STEPS[-1]:
                assert len(game.screen.mode.passed) == len(STEPS)
            game.advance(1, step=0.1)
            game.press("enter")
        assert game.app.options.mode == "ladder"


def test_skip_back_retry_and_losing():
    with driving(from_step(9)) as game:
        game.press("n", "n", "b")
        assert "learn --step 10" in game.text()
        while game.screen.mode.activity.status == "open":
            game.press("enter")
        assert "Not yet" in game.text()
        game.advance(1)
        game.press("enter", "t", "enter")
        assert "Round 2 of 6" in game.text()
        game.press("r")
        assert "Round 1 of 6" in game.text()
        assert not game.screen.mode.passed


@pytest.mark.parametrize(("size", "height"), [((80, 24), 21), ((80, 34), 21), ((100, 34), 31)])
def test_the_real_classic_board_is_used_where_it_fits(size, height):
    with driving(from_step(11), size=size) as game:
        assert game.screen.mode.activity.board.height == height


@pytest.mark.parametrize(("number", "size"), [(8, (80, 24)), (11, (80, 24)), (9, (160, 50))])
def test_snapshot(number, size):
    with driving(from_step(number), size=size) as game:
        game.press("right")
        game.settle()
        assert_snapshot(game.app, f"learn-{number}-{size[0]}x{size[1]}")
