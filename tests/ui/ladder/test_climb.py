import shlex

import pytest

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import ClimbOptions, LadderOptions
from pacman_tui.players.roster import make_pacman
from tests.ui.harness import driving


def steer_as_guide(game):
    """Play a rung by keys: an arrow for each step of `guide`, and Space to stand or wait."""
    session = game.mode.game
    guide, board = make_pacman("guide", session.facts, session.settings), session.facts.board

    def press(key):
        game.now += 1 if session.dash else 0  # so that no key is taken for a held one
        game.press(key)

    while session.phase in ("waiting", "playing"):
        number = session.state.round
        for tile in guide(session.match.view):
            if session.phase in ("waiting", "playing"):
                way = board.direction(session.state.pacman, tile).name.lower()
                press(f"shift+{way}" if session.dash else way)
            while session.phase == "playing" and session.state.pacman != tile:
                session.advance(1 / 64)
        while session.phase in ("waiting", "playing") and session.state.round == number:
            if session.dash or session.phase == "waiting" or session.motion.steering.heading:
                press("space")
            session.advance(0.3 if session.dash else 1 / 64)


def test_the_ladder_is_climbed_by_keys_and_progress_is_kept():
    with driving(ClimbOptions()) as game:
        for number in (1, 3, 5):
            assert f"Rung {number} of 6" in game.text() and "Slip out of 3 nets" in game.text()
            steer_as_guide(game)
            game.act(game.mode.advance, 2)
            assert "Passed!" in game.text() and "forever" in game.mode.table().text
            game.press("enter")
            assert "no gap will come" in game.text()
            session = game.mode.game
            while session.phase != "over":
                game.now += 1
                game.press("space")
                game.act(game.mode.advance, 2)
            assert "No gap came" in game.text()
            game.press("enter")
        assert f"Best {session.state.round} rounds" in game.text()
    with driving(ClimbOptions()) as game:
        assert (game.mode.number, game.mode.passed) == (1, {1, 3, 5})


def test_any_rung_can_be_skipped_and_is_then_not_passed():
    with driving(ClimbOptions(start=2)) as game:
        game.press("-", "-", "space")
        while game.mode.game.phase != "over":
            game.act(game.mode.advance, 5)
        assert "Enter tries again" in game.text()
        game.press("v")
        assert game.screen.mode.name == "REVIEW"
        game.press("escape", "+")
        assert "Rung 2 of 6" in game.text()
    with driving(ClimbOptions(start=5)) as game:
        game.press("t", "enter")
        assert game.mode.game.phase == "waiting", "Enter runs nobody to the haven"
        game.press("+", "+")
        assert "Rung 6 of 6" in game.text() and not game.mode.passed
        game.press("escape", "enter")
        assert game.app.options.mode == "play"


@pytest.mark.parametrize(
    "options",
    [
        ClimbOptions(),
        ClimbOptions(3),
        LadderOptions(rungs="dash"),
        LadderOptions(BoardSpec(seed=1)),
    ],
)
def test_a_board_or_a_kind_of_rung_asks_for_the_ladder_on_one_board(options, monkeypatch):
    launched = []
    monkeypatch.setattr("pacman_tui.cli.ladder.launch", lambda asked, _: launched.append(asked))
    main(shlex.split(options.command())[1:])
    assert launched == [options]
