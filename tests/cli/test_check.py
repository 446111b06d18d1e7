import csv
import json
from pathlib import Path

import pytest

from pacman_tui.cli import main
from tests.theorem.boards import DATA


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The status and the output of a command, in a directory with two graphs."""
    monkeypatch.chdir(tmp_path)
    Path("towns.dot").write_text('graph { "New York" -- Rome -- "a,b" -- "New York"; "#1" -- x }')
    Path("from-0.txt").write_text("7 0\n0 3\n3 7\n3 12\n")

    def run(*arguments):
        try:
            main(arguments)
        except SystemExit as stop:
            return stop.code, capsys.readouterr().out
        return 0, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "board",
    [
        *(("--maze", name) for name in ("classic", "corridor", "ring", "slide", "torus")),
        *(("--graph", name) for name in ("petersen", "towns.dot", "from-0.txt")),
        ("--graph", str(DATA / "planar-11.gr")),
    ],
    ids=lambda board: Path(board[1]).name,
)
def test_all_that_analyze_writes_is_valid_and_optimal(run, board):
    Path("mine.td").write_text(run("analyze", *board, "--td")[1], "utf-8")
    report = run("analyze", *board)[1].partition("\n\nNeeded")[0]
    Path("mine.txt").write_text(report.rpartition("\n\n")[2], "utf-8")
    status, out = run("check", "mine.td", "mine.txt", *board, "--json")
    td, outline = json.loads(out)["results"]
    assert status == 0
    assert td | {"file": "mine.txt"} == outline
    assert (td["valid"], td["optimal"], td["fault"]) == (True, True, None)


def test_a_cycle_is_numbered_round_its_cycle(run):
    assert run("check", "--graph", "cycle-4", str(DATA / "answers/cycle-4.td"))[0] == 0


def test_each_file_gets_its_own_row(run):
    files = {"best": "A B C\n  B C D", "wide": "A B C D", "wrong": "A B C\n  A B D", "junk": "\0"}
    for name, text in files.items():
        Path(name).write_text(text)
    assert run("check", "--graph", "grid-2x2", "best", "wide")[0] == 0
    status, out = run("check", "--graph", "grid-2x2", *files, "lost")
    assert status == 1
    assert out.splitlines() == [
        "best   valid, width 2, optimal",
        "wide   valid, width 3, not optimal: the treewidth is 2",
        "wrong  not valid: no bag holds both C and D",
        "junk   unreadable: this is not a text file; if it should be, save it as UTF-8",
        "lost   unreadable: no such file",
    ]
    rows = json.loads(run("check", "--graph", "grid-2x2", "lost", "wrong", "--json")[1])["results"]
    assert [list(row.values()) for row in rows] == [
        ["lost", False, None, False, "no such file", False],
        ["wrong", False, 2, False, "no bag holds both C and D", True],
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["from-0.txt"],
        ["lost", "--maze", "ring"],
        ["from-0.txt", "--maze", "ring", "--time-limit", "-1"],
    ],
)
def test_bad_input_has_status_2(run, arguments):
    assert run("check", *arguments) == (2, "")


def test_a_folder_of_answers_becomes_one_table(run):
    def marks(maze):
        out = run("check", "--maze", maze, str(DATA / "answers"), "--csv")[1]
        return {Path(row.pop("file")).name: row for row in csv.DictReader(out.splitlines())}

    best = {"valid": "True", "width": "4", "optimal": "True", "fault": "", "readable": "True"}
    slide, pillars = marks("slide"), marks("four-pillars")
    for layout in "flat", "footer", "named", "numbered":
        assert slide[f"slide-{layout}.txt"] == best
    assert pillars["four-pillars-title.txt"] == best | {"width": "3"}
    wrong = pillars["four-pillars-bad-first-bag.txt"]
    assert (wrong["readable"], wrong["valid"]) == ("True", "False")
    assert wrong["fault"] == "line 1 holds U, which is not a vertex"
    assert slide["cycle-4.td"]["readable"] == "False"


def test_a_td_of_comments_lacks_its_first_line(run):
    Path("notes.td").write_text("c a comment\nc and another\n")
    (row,) = json.loads(run("check", "--graph", "k4", "notes.td", "--json")[1])["results"]
    assert not row["readable"] and "no line 's td" in row["fault"]
