import pytest

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import DuelOptions
from pacman_tui.ui.widgets.board import BoardView
from tests.ui.harness import cell_of, driving
from tests.ui.snapshots import assert_snapshot

RING, CLASSIC = BoardSpec(maze="ring"), BoardSpec(maze="classic-small")


def take_hints(game):
    while game.screen.mode.game.duel.status == "open":
        game.press("t", "enter")


def click(game, tile):
    game.click(BoardView, cell_of(game.screen.stage.board, tile))


def test_pacman_wins_by_the_hints_and_loses_to_one_more_ghost():
    with driving(DuelOptions(CLASSIC)) as game:
        assert "4 ghosts" in game.text()
        take_hints(game)
        game.press("enter")
        game.advance(1)
        assert "You win" in game.text() and "SURVIVED" in game.text()
        game.press("+")
        take_hints(game)
        game.advance(1)
        assert "You lose" in game.text() and "u undo" in game.text()
        assert "pacman-tui duel --maze classic-small --ghosts 5" in game.text()
        game.press("u")
        assert "You are Pac-Man" in game.text()
        take_hints(game)
        game.advance(1)
        game.press("enter")
        assert "Round 1 of" in game.text()


def test_pacman_runs_by_keys_and_by_clicks():
    with driving(DuelOptions(RING)) as game:
        duel = game.screen.mode.game.duel
        assert "Stop here" in game.text()
        game.press("up", "shift+left")
        assert duel.input.spot[0] == 7
        assert duel.input.spot[1] < 5
        click(game, (1, 5))
        assert (duel.input.spot, duel.state.round) == ((1, 5), 0)
        click(game, (1, 5))
        assert (duel.state.pacman, duel.state.round) == ((1, 5), 1)
        assert game.screen.mode.moving
        game.advance(1)
        assert not game.screen.mode.moving


def test_the_ghosts_are_placed_by_keys_and_by_clicks():
    with driving(DuelOptions(RING, side="ghosts")) as game:
        duel = game.screen.mode.game.duel
        game.press("up", "space")
        first = duel.input.cursor
        assert first in duel.labels
        click(game, (4, 5))
        click(game, (4, 5))
        assert set(duel.state.ghosts) == {(1, 1), first, (4, 5)}
        assert duel.input.cursor == duel.state.pacman
        click(game, first)
        game.press("enter")
        assert "Move the cursor" in game.text()
        take_hints(game)
        assert "You win" in game.text()


def test_two_people_take_turns_and_undo_goes_back_one_of_them():
    with driving(DuelOptions(RING)) as game:
        game.press("c", "c")
        assert "Ghosts to move" in game.text() and "--side both" in game.text()
        game.press("enter")
        assert "Pac-Man to move" in game.text()
        game.press("enter")
        assert "The ghosts win" in game.text()
        game.press("u")
        assert "Pac-Man to move" in game.text()
        game.press("u")
        assert "Ghosts to move" in game.text()


def test_a_window_with_no_panel_still_has_the_message():
    with driving(DuelOptions(RING), size=(50, 14)) as game:
        assert "You can reach" in game.text()


@pytest.mark.parametrize(
    ("side", "size"), [("pacman", (80, 24)), ("ghosts", (80, 24)), ("ghosts", (160, 50))]
)
def test_snapshot(side, size):
    with driving(DuelOptions(CLASSIC, side=side), size=size) as game:
        game.press("t", "enter", "t")
        game.settle()
        assert_snapshot(game.app, f"duel-{side}-{size[0]}x{size[1]}")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("duel --side blinky", "--side"),
        ("duel --ghosts 0", "1 to 999 ghosts"),
        ("duel --maze ring", "needs a terminal"),
        ("learn --step 99", "steps 1 to 14"),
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
