"""One command grades a folder of mixed submissions into a table."""

import csv
import io
import shlex
from pathlib import Path

import pytest

from pacman_tui.cli import main
from pacman_tui.storage.recording_file import read_recording
from tests.benchmarks.exam import RIGHT

EXAM = "simulate --maze ring --rules flying --pacman examiner --rounds 25"
STILL = "def hunter(view):\n    return view.ghosts\n"


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()

    def run(line, *more):
        try:
            main([*shlex.split(line), *more])
        except SystemExit as end:
            return end.code, capfd.readouterr().out
        return 0, capfd.readouterr().out

    return run


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_hunters(run):
    handed_in = {
        "ann.py": (RIGHT + "print('hello')\n").encode(),
        "Lee, Bo [2].py": RIGHT.encode("utf-16"),
        "cy.py": STILL.encode(),
        "di.py": b"def hunter(view:\n",
        "ed.py": b"",
        "flo.py": b"def hunter(view):\n    return 1 / 0\n",
        "gus.docx": b"PK\3\4\0\0\xff\0\0\0\x80",
    }
    for name, data in handed_in.items():
        Path("in", name).write_bytes(data)
    status, out = run(f"{EXAM} --hunter in/*:hunter --keep-going --jobs 1 --csv")
    rows = {Path(row["hunter"].removesuffix(":hunter")).name: row for row in table(out)}
    assert status == 0 and rows.keys() == handed_in.keys()
    assert {name for name in rows if rows[name]["passed"] == "True"} == {"ann.py", "Lee, Bo [2].py"}
    assert rows["cy.py"]["uncleared"].startswith("corridor ") and not rows["cy.py"]["error"]
    for name in "di.py", "ed.py", "flo.py", "gus.docx":
        assert rows[name]["error"] and rows[name]["failed"] == rows[name]["games"] == "3"


def test_the_report_gives_a_command_that_records_the_game_that_was_lost(run):
    Path("still.py").write_text(STILL)
    *_, verdict, cause, command, replay = run(f"{EXAM} --hunter still.py:hunter")[1].splitlines()
    assert "FAILS" in verdict and "never cleared corridor " in cause
    assert cause in run(command.replace("pacman-tui", ""))[1]
    (level,) = read_recording(replay.split()[-1]).levels
    assert (level.pacman, level.end.outcome, level.end.round) == ("examiner", "survived", 25)


def test_part_of_an_exam_is_no_pass(run):
    assert "sat only part" in run(f"{EXAM} --games 1")[1]
    assert [table(run(f"{EXAM} --games {n} --csv")[1])[0]["passed"] for n in (2, 3)] == ["", "True"]


def test_mazes(run):
    Path("in/=ann.txt").write_text(run("generate --maze gate-open")[1])
    Path("in/bo.txt").write_text(run("generate --maze ring")[1], "utf-16")
    Path("in/cy.txt").write_text("I ran out of time.")
    Path("in/di").mkdir()
    status, out = run("analyze --csv in")
    assert status == 2
    rows = [(row["walking"], row["treewidth"], bool(row["error"])) for row in table(out)]
    assert rows == [("4", "3", False), ("2", "2", False), ("", "", True), ("", "", True)]


def test_a_number_that_is_not_proved_is_left_empty(run):
    Path("room.txt").write_text("\n".join(["#" * 14, *["#" + "." * 12 + "#"] * 12, "#" * 14]))
    (row,) = table(run("analyze room.txt --time-limit 0 --csv")[1])
    assert row["treewidth"] == "" and "treewidth between" in row["unproved"]
    (row,) = table(run("analyze --graph petersen --csv")[1])
    assert (row["file"], row["treewidth"], row["walking"]) == ("petersen", "4", "")
