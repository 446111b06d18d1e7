import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pacman_tui.strategy.finite import solving
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import ghosts_win, is_saved, known_table, solve_table
from tests.strategy.finite.reference import known

CASE = Problem(known("ring"), 2, 1.5)
TEAM = (1, 1), (3, 1)


@pytest.fixture
def forget(monkeypatch):
    """Begin what amounts to another run."""
    return lambda: monkeypatch.setattr(solving, "_latest", {})


def test_another_run_finds_the_table(forget):
    built = solve_table(CASE, Limits())
    forget()
    found = solve_table(CASE, Limits(memory=0))
    assert found is not built and found.rounds(TEAM, 1) == built.rounds(TEAM, 1)
    assert ghosts_win(CASE, Limits(memory=0))
    assert known_table(replace(CASE, board=replace(CASE.board, dots=frozenset())))
    assert known_table(replace(CASE, speed=1.25)) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:-3] + bytes([data[-3] ^ 1]) + data[-2:],
        lambda data: data.replace(b"case 1", b"case 2"),
    ],
)
def test_a_damaged_file_is_solved_again(forget, damage):
    right = solve_table(CASE, Limits()).rounds(TEAM)
    for path in solving.cache_directory().iterdir():
        path.write_bytes(damage(path.read_bytes()))
    forget()
    assert known_table(CASE) is None
    assert ghosts_win(CASE, Limits())
    assert solve_table(CASE, Limits()).rounds(TEAM) == right and is_saved(CASE)


def test_a_file_under_another_name_is_not_believed():
    solving.write_cache("one", [b"ghosts"])
    (path,) = solving.cache_directory().iterdir()
    path.rename(path.with_name(path.name.replace("one", "other")))
    assert solving.read_cache("other") is None


def test_a_home_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PACMAN_TUI_HOME", str(tmp_path / "file"))
    table = solve_table(CASE, Limits())
    assert table.ghosts_win and known_table(CASE) is table and not is_saved(CASE)


def test_writers_at_once_leave_a_whole_file():
    def write_and_read(number):
        solving.write_cache("shared", [bytes([number]) * 50_000] * 4)
        return bytes(solving.read_cache("shared"))

    with ThreadPoolExecutor(4) as pool:
        for data in pool.map(write_and_read, range(24)):
            assert data == data[:1] * 200_000
    assert len(list(solving.cache_directory().iterdir())) == 1


def test_the_least_recently_used_files_make_room(monkeypatch):
    for age, name in enumerate(("old", "used")):
        solving.write_cache(name, [bytes(1_000)])
        os.utime(next(solving.cache_directory().glob(f"{name}*")), (9 - age, 9 - age))
    (draft := solving.cache_directory() / ".killed.tmp").touch()
    os.utime(draft, (0, 0))
    solving.read_cache("used")
    monkeypatch.setattr(solving, "_MOST_BYTES", 2_500)
    solving.write_cache("new", [bytes(1_000)])
    assert sorted(path.name.split(".")[0] for path in solving.cache_directory().iterdir()) == [
        "new",
        "used",
    ]
