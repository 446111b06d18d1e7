"""The editor on its screen: the mouse, a trial game, and a window that closes."""

import signal

import pytest
from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import EditOptions
from tests.ui.harness import cell_of, driving

SHUT = EditOptions(BoardSpec(maze="gate-shut"))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mouse(game, kind, tile):
    view = game.screen.stage.board
    x, y = view.region.offset + cell_of(view, tile)
    game.call(game.app.post_message, kind(None, x, y, 0, 0, 1, False, False, False))


@pytest.mark.parametrize("size", [(80, 20), (160, 50)])
def test_a_drag_is_one_stroke_under_which_the_board_stays_still(size):
    with driving(EditOptions(file="new.txt"), size) as game:
        editor, start = game.mode.editor, game.mode.editor.drawing
        game.press("up")
        corner = cell_of(game.screen.stage.board, (0, 0))
        mouse(game, events.MouseDown, (2, 5))
        assert cell_of(game.screen.stage.board, (0, 0)) == corner
        mouse(game, events.MouseMove, (18, 5))
        mouse(game, events.MouseUp, (18, 5))
        mouse(game, events.MouseMove, (9, 9))
        assert editor.drawing.rows == (*start.rows[:5], f"#{'.' * 19}#", *start.rows[6:])
        game.press("u")
        assert editor.drawing == start


@pytest.mark.parametrize("keys", [["w", "q"], ["p", "ctrl+c"], ["ctrl+c", "ctrl+c"]], ids="-".join)
def test_quitting_from_under_a_trial_or_a_question_keeps_the_work(keys):
    with driving(SHUT) as game:
        game.press(*["up"] * 6, "space", *keys)
        assert game.app.return_code == 0
    with driving(SHUT) as game:
        assert "unsaved" in game.text()
        assert game.mode.editor.drawing.board == BoardSpec(maze="gate-open").load().board


@pytest.mark.parametrize("ending", ["a closed window", "SIGTERM"])
def test_unsaved_work_outlasts_the_process(ending):
    pty = pytest.importorskip("tests.ui.pty", reason="pseudo-terminals are POSIX only")
    with pty.Terminal("edit", "--maze", "gate-shut") as terminal:
        terminal.until("draw")
        terminal.send("kkkkkk ")
        terminal.until("unsaved")
        terminal.child.send_signal(signal.SIGTERM) if ending == "SIGTERM" else terminal.hang_up()
        terminal.finish()
    with driving(SHUT) as game:
        assert game.mode.editor.drawing.board == BoardSpec(maze="gate-open").load().board
