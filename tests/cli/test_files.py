"""Other people's boards and graphs, through the commands."""

import json
import shlex
import time
from dataclasses import replace

import pytest

from pacman_tui.cli import analyze, main
from pacman_tui.errors import InputError, OutOfTime
from pacman_tui.maze.analysis import analyze as analysis_of
from pacman_tui.maze.analysis import counts, rough_treewidth
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.title.choices import Choices
from pacman_tui.storage.last_settings import LAST_SETTINGS, LastSettings
from pacman_tui.storage.progress import fingerprint
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.treewidth import decomposition
from tests.maze.test_grids import FILES
from tests.theorem.boards import small_board

OPEN = BoardSpec(maze=str(FILES / "borderless.txt"), legend="wall=#,pacman=S", tunnels=False)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr().out

    return run


def test_the_options_survive_the_shown_command_and_a_recording(run, tmp_path):
    assert json.loads(run("analyze", *OPEN.arguments(), "--json"))["treewidth"]["upper"] == 2
    report = run("simulate", *OPEN.arguments(), "--games", 1, "--record", tmp_path / "game")
    assert shlex.join(OPEN.arguments()) in report
    assert read_recording(tmp_path / "game").levels[0].board == OPEN.load().board


def test_the_options_are_remembered():
    stored = json.loads(json.dumps(LAST_SETTINGS.fields(LastSettings(spec=OPEN))))
    assert LAST_SETTINGS.parse(stored).spec == OPEN


def test_the_title_keeps_the_options_with_their_file():
    away = Choices.of("play", {"spec": OPEN}).turned("maze", 1, None)
    assert away.spec.tunnels is None and away.turned("maze", -1, None).spec == OPEN


def test_a_stored_board_and_its_fingerprint_follow_the_edges():
    apart = OPEN.load().board
    boards = apart, replace(apart, cuts=frozenset()), replace(apart, links={((0, 0), (2, 2))})
    assert len(set(map(fingerprint, boards))) == 3


def test_the_options_need_a_file():
    with pytest.raises(InputError, match="--no-tunnels is for a board from a file"):
        BoardSpec(seed=1, tunnels=False)


def test_a_graph_keeps_its_names(run, tmp_path):
    path = tmp_path / "graph.dot"
    path.write_text("graph { b -- a -- c -- b }")
    assert json.loads(run("analyze", "--graph", path, "--json"))["bags"] == [["a", "b", "c"]]
    assert run("analyze", "--graph", path, "--td").startswith("c vertex 1 is b\n")


def test_a_deadline_stops_work_that_reads_no_clock():
    with pytest.raises(OutOfTime), analyze.deadline(0.01):
        while True:
            time.sleep(0.001)


def test_out_of_time_before_the_solver_answers_there_are_still_bounds(run, monkeypatch):
    def late(*_):
        raise OutOfTime

    monkeypatch.setattr("pacman_tui.api.report.refine", late)
    result = json.loads(run("analyze", "--maze", "classic", "--json"))
    assert (result["treewidth"], result["bags"]) == ({"lower": 2, "upper": 29}, None)
    assert "treewidth between 2 and 29" in run("analyze", "--maze", "classic")


def test_a_decomposition_that_is_too_large_leaves_the_bounds(run, monkeypatch):
    monkeypatch.setattr(decomposition, "MAX_ENTRIES", 10)
    result = json.loads(run("analyze", "--maze", "classic", "--json"))
    assert (result["treewidth"], result["bags"]) == ({"lower": 4, "upper": 4}, None)


def test_estimates_agree_with_the_solver():
    for board in [*map(small_board, range(60)), BoardSpec(maze="torus").load().board]:
        analysis, rough, found = analysis_of(board), rough_treewidth(board), counts(board)
        assert rough.lower <= analysis.treewidth.lower <= rough.upper
        degrees = [degree for _, degree in board.graph.degree]
        assert found["junctions"] == sum(degree > 2 for degree in degrees)
        assert found["dead_ends"] == degrees.count(1)
        assert found["loops"] == len(board.graph.edges) - len(degrees) + 1
