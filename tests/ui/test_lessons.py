"""Duels, puzzles and the tour on a screen. What they do is tested in tests/modes."""

import pytest

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.learn import mode as tour
from pacman_tui.modes.learn.script import STEPS
from pacman_tui.modes.options import DuelOptions, LearnOptions, PuzzleOptions
from pacman_tui.modes.page import Words
from tests.modes.activities import facts_of
from tests.ui.harness import driving
from tests.ui.snapshots import assert_snapshot

CLASSIC = BoardSpec(maze="classic-small")


@pytest.fixture(autouse=True)
def shared_boards(monkeypatch):
    monkeypatch.setattr(tour, "facts_of", facts_of)


def assert_no_word_is_cut(game):
    shown = "".join("".join(line[44:].split()) for line in game.text().splitlines())
    for section in game.mode.page(game.mode.host.window).panel:
        if isinstance(section, Words):
            assert "".join(str(section.text).split()) in shown, game.text()


def test_every_story_and_moral_of_the_tour_fits_80x24():
    with driving(LearnOptions()) as game:
        for _ in STEPS:
            assert_no_word_is_cut(game)
            while not game.mode.over:
                game.act(game.mode.activity.hint)
                game.act(game.mode.activity.confirm)
            assert_no_word_is_cut(game)
            game.press("n")


@pytest.mark.parametrize(
    ("name", "options", "keys"),
    [
        ("duel-pacman", DuelOptions(CLASSIC), "t enter t"),
        ("duel-ghosts", DuelOptions(CLASSIC, side="ghosts"), "t enter t"),
        ("learn-8", LearnOptions(8), "right"),
        ("learn-13", LearnOptions(13), "right"),
        ("puzzle-catch", PuzzleOptions(CLASSIC), "t t"),
    ],
)
def test_snapshot(name, options, keys):
    with driving(options) as game:
        game.press(*keys.split())
        assert_no_word_is_cut(game)
        assert_snapshot(game.app, f"{name}-80x24")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("duel --side blinky", "--side"),
        ("duel --ghosts 0", "1 to 999 ghosts"),
        ("duel --maze ring", "needs a terminal"),
        ("learn --step 99", "steps 1 to 16"),
        ("learn", "needs a terminal"),
        ("puzzle --level 4", "--level"),
        ("puzzle --number 0", "--number"),
        ("puzzle --kind mate", "--kind"),
    ],
)
def test_bad_input_gets_one_line(arguments, words, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments.split())
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2 and words in line
