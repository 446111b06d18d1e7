import json
import math
import os
import re
import shlex
import sys

import networkx as nx
import numpy as np
import pytest

from pacman_tui.api import solving
from pacman_tui.cli import main
from pacman_tui.errors import InputError, TooCostly
from pacman_tui.strategy.finite import certifying
from pacman_tui.strategy.finite.problem import CoarseProblem, Limits, Problem
from pacman_tui.strategy.finite.solving import ghosts_win
from pacman_tui.strategy.finite.staircase import _gallop
from tests.strategy.finite.reference import DATA, known

BRAID = f"--maze {shlex.quote(str(DATA / 'small-braid.txt'))}"


@pytest.fixture
def solve(capsys):
    def run(line):
        main(["solve", *shlex.split(line)])
        return capsys.readouterr()

    return run


@pytest.fixture
def at_most(monkeypatch):
    """Put teams above a size out of reach."""

    def limit(ghosts):
        def admit(limits, problem, *, table):
            if problem.ghosts > ghosts or len(problem.steps) > 1:
                raise TooCostly(f"{problem} is too much")

        monkeypatch.setattr(Limits, "admit", admit)

    return limit


@pytest.mark.parametrize(
    ("line", "winner"),
    [
        (f"{BRAID} --ghosts 2 --speed 2", "ghosts"),
        (f"{BRAID} --ghosts 2 --speed 3", "pacman"),
        (f"{BRAID} --ghosts 999 --speed 1.0001", "ghosts"),
        ("--maze ring --ghosts 1 --speed 3/4", "ghosts"),
        ("--maze ring --ghosts 1 --speed 0.99999", "ghosts"),
        ("--maze ring --ghosts 1 --speed 1", "pacman"),
        ("--maze classic --ghosts 4 --speed 0.99", "ghosts"),
        ("--maze classic --ghosts 4 --speed 4.5", "ghosts"),
        ("--maze classic --ghosts 4 --speed 280", "pacman"),
        ("--maze classic --ghosts 4 --speed inf", "pacman"),
        ("--maze classic --ghosts 5 --speed inf", "ghosts"),
    ],
)
def test_the_winner(solve, line, winner):
    out, err = solve(f"{line} --json")
    assert (json.loads(out), err) == ({"winner": winner}, "")


def test_out_of_reach_is_unknown_and_says_why(solve):
    line = "--maze classic --ghosts 4 --speed 9 --memory 0.01"
    assert json.loads(solve(f"{line} --json").out) == {"winner": "unknown"}
    assert "would need 33.8 GB of memory, and the limit is 0.01 GB" in solve(line).out


@pytest.mark.parametrize(
    ("speed", "winner"), [("1.9", "ghosts"), ("2.5", "unknown"), ("3.1", "pacman")]
)
def test_a_fraction_out_of_reach_lies_between_whole_speeds(solve, at_most, speed, winner):
    at_most(2)
    assert json.loads(solve(f"{BRAID} --ghosts 2 --speed {speed} --json").out)["winner"] == winner


def test_the_report_offers_the_game(solve):
    out = solve("--maze ring --ghosts 2 --speed 1").out
    assert "The ghosts win" in out and "210 placements" in out
    assert "watch --maze ring --ghosts 2 --speed 1 --hunter optimal --pacman optimal" in out


def test_a_table_that_cannot_be_saved(solve, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PACMAN_TUI_HOME", str(tmp_path / "file"))
    out, err = solve("--maze ring --ghosts 2 --speed 1")
    assert "The ghosts win" in out and "is saved" not in out and "could not be saved" in err


def test_a_certificate_is_written_and_checked(solve, tmp_path, capsys):
    file = shlex.quote(str(tmp_path / "proof.txt"))
    for option in "--certify", "--certificate":
        assert (
            "Proof: a certificate of" in solve(f"{BRAID} --ghosts 2 --speed 2 {option} {file}").out
        )
    text = (tmp_path / "proof.txt").read_text()
    for option, complaint in ("--certify", "Pac-Man escapes"), ("--certificate", "proves no win"):
        with pytest.raises(SystemExit, match="2"):
            solve(f"{BRAID} --ghosts 2 --speed 3 {option} {file}")
        assert complaint in capsys.readouterr().err
    assert (tmp_path / "proof.txt").read_text() == text


def test_a_coarse_game_proves_an_escape_that_is_out_of_reach(solve, monkeypatch):
    def admit(limits, problem, *, table):
        if problem.ghosts > 1 and not isinstance(problem, CoarseProblem):
            raise TooCostly(f"{problem} is too much")

    monkeypatch.setattr(Limits, "admit", admit)
    board = f"--maze {shlex.quote(str(DATA / 'small-tight.txt'))}"
    assert "a game that favours them" in solve(f"{board} --ghosts 2 --speed 30").out
    rows = json.loads(solve(f"{board} --staircase --json").out)["staircase"]
    assert rows[-2]["speed"] < 30 and (rows[-3]["lower"], rows[-2]["lower"]) == (2, 3)


def test_the_staircase_has_a_top_step_with_no_search(solve, at_most):
    at_most(0)
    *_, top, endless = json.loads(solve(f"{BRAID} --staircase --json").out)["staircase"]
    assert top["speed"] < 53 and top["lower"] == top["upper"] == endless["lower"] == 3


def test_the_staircase_uses_the_certificate_whatever_else_is_out_of_reach(solve):
    rows = json.loads(solve("--maze classic --staircase --memory 0.01 --json").out)["staircase"]
    assert [row["upper"] for row in rows[4:6]] == [4, 5]


def test_the_staircase(solve):
    rows = json.loads(solve(f"{BRAID} --staircase --json").out)["staircase"]
    needed = {1: 2, 2: 2, 3: 3, 4: 3, "inf": 3}
    assert rows == [{"speed": s, "lower": n, "upper": n} for s, n in needed.items()]
    out = solve(f"{BRAID} --staircase").out
    assert "1-2    2\n3+     3\ninf    3" in out and "?" not in out and out.isascii()


@pytest.mark.parametrize(("name", "reach"), [("two-loops", 0), ("four-pillars", 1)])
def test_bounds_out_of_reach_hold_the_truth(solve, at_most, name, reach):
    at_most(reach)
    line = f"--maze {shlex.quote(str(DATA / name))}.txt --staircase"
    rows = json.loads(solve(f"{line} --json").out)["staircase"]
    assert "Left open" in (out := solve(line).out) and "between" in out and "???" in out
    at_most(3)
    for row in rows:
        speed = float(row["speed"])
        truth = next(k for k in (1, 2, 3) if ghosts_win(Problem(known(name), k, speed), Limits()))
        assert row["lower"] <= truth <= row["upper"]


def test_an_interrupted_staircase_shows_what_it_has(solve, capsys, monkeypatch):
    def admit(limits, problem, *, table):
        if problem.ghosts == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Limits, "admit", admit)
    with pytest.raises(SystemExit, match="130"):
        solve(f"{BRAID} --staircase")
    assert "between 2 and 3" in capsys.readouterr().out


@pytest.mark.parametrize("fastest", [2, 3, 4, 5, 17, 38, 39, math.inf])
def test_galloping_finds_the_step(fastest):
    asked = {}
    _gallop(lambda speed: asked.setdefault(speed, speed <= fastest), 3, 40)
    assert max((speed for speed, won in asked.items() if won), default=2) == fastest
    assert (fastest + 1 if fastest < 39 else math.inf) in asked and len(asked) < 12


def test_progress_is_shown_on_a_terminal(solve, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    out, err = solve("--maze ring --ghosts 2 --speed 1 --json")
    assert json.loads(out) == {"winner": "ghosts"} and "2 ghosts at speed 1" in err


@pytest.mark.parametrize(
    "line",
    [
        "--maze ring",
        "--maze ring --ghosts 2",
        "--maze ring --ghosts 1 --speed 1.00001",
        "--maze ring --ghosts 1 --speed 0.99999 --table",
        "--maze ring --staircase --speed 2",
        "--maze ring --ghosts 0 --speed 1",
        "--maze ring --staircase --time-limit nan",
        "--maze ring --staircase --memory -1",
        "--maze classic --ghosts 4 --speed 4 --table",
        "--maze ring --staircase --certify proof.txt",
        "--maze ring --ghosts 2 --speed 1 --certify no/such/directory",
        "--maze ring --ghosts 2 --speed 1 --certificate no-such-file",
    ],
)
def test_bad_input_gets_one_line(solve, capsys, line):
    with pytest.raises(SystemExit, match="2"):
        solve(line)
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1


@pytest.mark.parametrize("name", ["two-loops", "four-pillars", "small-braid", "small-tight"])
@pytest.mark.parametrize("reach", [0, 1, 2])
def test_the_case_left_open_is_open(at_most, name, reach):
    at_most(reach)
    result = solving.solve(DATA / f"{name}.txt", staircase=True)
    assert bool(result.reason) != all(needed.exact for needed in result.staircase.values())
    if result.reason:
        ghosts, speed = map(int, re.match(r"(\d+) ghosts? at speed (\d+)", result.reason).groups())
        assert result.staircase[speed].lower <= ghosts < result.staircase[speed].upper


def test_a_certificate_replaces_only_a_certificate(tmp_path, monkeypatch):
    maze, proof = tmp_path / "maze.txt", tmp_path / "proof.txt"
    maze.write_bytes((DATA / "ring.txt").read_bytes())
    for speed in 1, 2:
        assert solving.solve(maze, ghosts=2, speed=speed, certify=proof).winner == "ghosts"
    before = maze.read_bytes(), proof.read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="no space left"):
        solving.solve(maze, ghosts=2, speed=3, certify=proof)
    monkeypatch.setattr(certifying, "certify", lambda *_: pytest.fail("it should not search"))
    for path in maze, tmp_path, maze / "proof.txt":
        with pytest.raises(InputError, match="cannot write"):
            solving.solve(maze, ghosts=2, speed=2, certify=path)
    assert (maze.read_bytes(), proof.read_bytes()) == before


def test_the_function_takes_numbers_of_any_kind():
    result = solving.solve("ring", ghosts=np.int64(1), speed="3/4", memory=np.float32(1))
    assert (result.winner, result.case, result.table_saved) == (
        "ghosts",
        "1 ghost at speed 0.75",
        True,
    )


@pytest.mark.parametrize(
    "change",
    [
        {"ghosts": 2.0},
        {"ghosts": "2"},
        {"ghosts": 0},
        {"speed": [1]},
        {"speed": 0},
        {"time_limit": "long"},
        {"memory": 0},
        {"progress": True},
        {"certify": 3},
        {"certificate": 3},
        {"board": nx.cycle_graph(4)},
    ],
)
def test_the_function_raises_input_errors(change):
    with pytest.raises(InputError):
        solving.solve(**{"board": "ring", "ghosts": 2, "speed": 1} | change)
