import json

import pytest

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.storage.recording_file import read_recording


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "apart.txt").write_text("a b\nb c\nc a\nd e\n")

    def run(line):
        try:
            main(line.split())
        except SystemExit as end:
            return end.code, capfd.readouterr().err
        return 0, capfd.readouterr().out

    return run


def test_a_game_on_a_graph_is_flown_and_recorded_with_its_names(run):
    _, out = run("simulate --graph k33 --json --record game.json")
    assert json.loads(out)["games"][0]["outcome"] == "caught"
    recording = read_recording("game.json")
    assert recording.levels[0].board == BoardSpec(graph="k33").load().board
    assert "--graph k33 --ghosts 4 --rules flying" in recording.command


@pytest.mark.parametrize(("graph", "width"), [("petersen", 4), ("apart.txt", 2), ("grid-3x30", 3)])
def test_analyze_takes_any_graph(run, graph, width):
    _, out = run(f"analyze --graph {graph} --json")
    assert json.loads(out)["treewidth"] == {"lower": width, "upper": width}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("watch --graph apart.txt", "in 2 pieces"),
        ("duel --graph grid-3x30", "90 vertices, and a screen can draw 50"),
        ("watch --graph k4 --rules walking", "the ghosts fly"),
        ("simulate --graph k4 --speed 3", "the speed is inf"),
        ("duel --graph k4 --seed 1", "drop --seed"),
        ("simulate --graph apart.txt --record apart.txt", "cannot write apart.txt"),
    ],
)
def test_what_cannot_be_played_is_refused_in_a_line(run, line, cause):
    status, err = run(line)
    assert status == 2 and cause in err and err.count("\n") == 1
