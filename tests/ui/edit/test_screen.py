"""The editor, driven by keys and by the mouse."""

import pytest
from textual import events

from pacman_tui.errors import InputError
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import EditOptions
from pacman_tui.ui.background import Job
from pacman_tui.worker import reports
from tests.ui.harness import InlinePool, cell_of, driving

SHUT = EditOptions(BoardSpec(maze="gate-shut"))
OPEN_THE_GATE = (*["up"] * 6, "space")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class HeldPool(InlinePool):
    """Keeps each job until it is told to finish the last."""

    def __init__(self):
        super().__init__()
        self.jobs = []

    def start(self, function, arguments, deliver):
        self.jobs.append((job := Job(), function, arguments, deliver))
        return job

    def finish(self):
        _, function, arguments, deliver = self.jobs[-1]
        for report in reports(function, arguments):
            deliver(report)


def mouse(game, kind, tile):
    view = game.screen.stage.board
    x, y = view.region.offset + cell_of(view, tile)
    game.call(game.app.post_message, kind(None, x, y, 0, 0, 1, False, False, False))


def test_opening_the_gate_costs_a_ghost_and_the_board_is_saved_and_played(tmp_path):
    with driving(SHUT) as game:
        editor = game.screen
        assert "Treewidth 2, so 3 ghosts" in game.text()
        game.press(*OPEN_THE_GATE)
        assert "Treewidth 3, so 4 ghosts" in game.text() and "unsaved" in game.text()
        game.press("s", *"mine.txt", "enter")
        assert (tmp_path / "mine.txt").read_text() == shipped()["gate-open"].read_text()
        game.press("p", "left")
        game.advance(2.5, step=0.1)
        played = game.screen.game
        assert played.facts.board == BoardSpec(maze="gate-open").load().board
        assert played.settings.ghosts == 3 and played.state.score > 0
        game.press("escape", "escape")
        assert game.screen is editor and "unsaved" not in game.text()
        game.press("u")
        assert "Treewidth 2, so 3 ghosts" in game.text()


@pytest.mark.parametrize("key", "pw")
def test_a_trial_has_no_command_is_not_remembered_and_loses_nothing(key):
    with driving(SHUT) as game:
        editor = game.screen
        game.press("space", key)
        assert "gate-shut, edited" in game.text() and "pacman-tui" not in game.text()
        assert game.app.storage.last_settings().mode is None
        game.press("q")
        assert "unsaved changes" in game.text()
        game.press("escape")
        game.call(game.app.refuse, InputError("no game"))
        assert game.screen is editor and editor.unsaved


@pytest.mark.parametrize("size", [(80, 20), (160, 50)])
def test_a_drag_is_one_stroke_under_which_the_board_stays_still(size):
    with driving(EditOptions(file="new.txt"), size) as game:
        editor, start = game.screen.editor, game.screen.editor.drawing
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


def test_keys_wait_for_no_job_and_start_none_while_one_runs(monkeypatch):
    monkeypatch.setattr("pacman_tui.ui.screens.edit.screen._REST", 1000)
    with driving(SHUT, workers=(pool := HeldPool())) as game:
        game.press("space", "s", "p")
        game.call(pool.finish)
        game.press(*OPEN_THE_GATE, *["space"] * 4)
        assert len(pool.jobs) == 2
        game.call(pool.finish)
        assert "Threshold ?" in game.text() and "KLM" not in game.text()
        game.call(pool.finish)
        assert "so 4 ghosts" in game.text() and len(pool.jobs) == 3
        game.press("x")
        game.call(pool.finish)
        assert "Trying the walls: " in game.text() or "No wall is proved" in game.text()


def test_it_asks_before_losing_work_or_replacing_a_file(tmp_path):
    (old := tmp_path / "a").write_text("precious")
    with driving(SHUT) as game:
        editor = game.screen
        game.press(*OPEN_THE_GATE, "escape", "s", "a", "enter")
        assert "Replace a?" in game.text()
        game.press("n")
        assert game.screen is editor and old.read_text() == "precious"
        game.press("ctrl+c", "s", "a", "enter", "y")
        assert old.read_text() == shipped()["gate-open"].read_text()
        assert game.app.return_code == 0


def test_a_failed_save_keeps_the_editor_open():
    with driving(SHUT) as game:
        game.press("space", "q", "s", *"ring", "enter")
        assert "shipped board" in game.notices[-1] and game.app.return_code is None
        game.press("q", "d")
        assert game.app.return_code == 0
