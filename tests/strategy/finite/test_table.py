import csv
import math
from random import Random

import numpy as np
import pytest

from pacman_tui.errors import TooCostly
from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.finite import retrograde
from pacman_tui.strategy.finite.bit_slices import Placements, to_columns, to_slices
from pacman_tui.strategy.finite.problem import NEVER, Limits, Problem
from pacman_tui.strategy.finite.solving import ghosts_win, solve_table
from tests.strategy.finite.reference import DATA, capture_times, known, random_board

SPEEDS = [0.5, 2 / 3, 1, 1.5, 2, 3, math.inf]
EXPECTED = list(csv.DictReader((DATA / "expected.tsv").read_text().splitlines(), delimiter="\t"))


def check_against_the_attractor(board, ghosts, speed, post=None):
    problem, times = Problem(board, ghosts, speed, post), capture_times(board, ghosts, speed, post)
    assert ghosts_win(problem, Limits()) == all(times.values())
    table = solve_table(problem, Limits())
    assert table.ghosts_win == all(times.values())
    assert table.longest == max(time or 0 for time in times.values())
    for (phase, pacman, team), time in times.items():
        assert table.row(team, phase)[problem.numbers[pacman]] == (time or NEVER)


@pytest.mark.parametrize("seed", range(21))
def test_every_entry_agrees_with_the_attractor(seed):
    ghosts, tiles = [(1, 14), (2, 10), (2, 8), (3, 6)][seed % 4]
    check_against_the_attractor(random_board(Random(seed), tiles), ghosts, SPEEDS[seed % 7])


def test_rows_of_several_words_in_several_batches(monkeypatch):
    monkeypatch.setattr(retrograde, "_PUSH_WORDS", 1)
    monkeypatch.setattr(retrograde, "_CHECK_WORDS", 1)
    check_against_the_attractor(BoardSpec(seed=1, style="perfect", size=(6, 6)).load().board, 1, 2)


@pytest.mark.parametrize(
    "row", [row for row in EXPECTED if row["speed_1"]], ids=lambda r: r["file"]
)
def test_the_known_boards(row):
    board = known(row["file"].removesuffix(".txt"))
    for speed, column in ((1, "speed_1"), (2, "speed_2"), (3, "speed_3"), (math.inf, "walking")):
        needed = int(row[column])
        for ghosts in range(max(needed - 1, 1), needed + 1):
            assert ghosts_win(Problem(board, ghosts, speed), Limits()) == (ghosts == needed)


def test_two_ghosts_on_classic():
    board = BoardSpec(maze="classic").load().board
    assert [ghosts_win(Problem(board, 2, speed), Limits()) for speed in (1, 2)] == [True, False]


@pytest.mark.parametrize("seed", range(7))
def test_with_a_guard_that_never_moves(seed):
    board = random_board(Random(seed), 10)
    check_against_the_attractor(board, 1 + seed % 2, SPEEDS[seed], post=board.pacman)


def test_what_will_not_fit_is_refused_before_any_work():
    board = BoardSpec(maze="classic").load().board
    limits = Limits(memory=4 * 10**9, progress=lambda *_: pytest.fail("work was begun"))
    with pytest.raises(TooCostly, match=r"4 ghosts at speed 4 would need 33\.8 GB"):
        ghosts_win(Problem(board, 4, 4), limits)
    with pytest.raises(TooCostly, match="over 1,000,000 GB"):
        solve_table(Problem(board, 999, 1.0001), limits)
    with pytest.raises(TooCostly, match="limit of 1 s"):
        ghosts_win(Problem(board, 3, 2), Limits(seconds=1))


def test_a_run_reports_progress_and_stops_when_its_time_is_up():
    stages = []

    def progress(problem, stage, done):
        stages.append(stage)
        assert 0 <= done < 1
        if stage == "pass 2":
            limits.seconds = 0

    limits = Limits(progress=progress)
    with pytest.raises(TooCostly, match="passed the time limit"):
        solve_table(Problem(known("ring"), 2, 1), limits)
    assert stages == ["setting up", "pass 1", "pass 2"]


def test_slices_hold_the_same_sets():
    rows = np.random.default_rng(1).integers(0, 2**64, (131, 3), np.uint64)
    slices = to_slices(rows)
    assert np.bitwise_count(slices[70]).sum() == (rows[:, 1] >> np.uint64(6) & np.uint64(1)).sum()
    assert (rows == to_columns(slices, 131).T).all()


def test_placements_are_numbered_without_gaps():
    placements = Placements(7, 4)
    team = placements.team(np.arange(placements.count))
    assert (placements.numbers(team[::-1]) == np.arange(210)).all()
    assert placements.number([6, 6, 6, 6]) == 209
