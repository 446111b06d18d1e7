import json
import shlex
import sys

import pytest

from pacman_tui.cli import main
from pacman_tui.game.settings import Settings
from pacman_tui.players.tournament.games import GameResult, Matchup
from pacman_tui.players.tournament.tally import Tally
from pacman_tui.storage.recording_file import read_recording

CHATTY = """
import random
print("loading")
calls = 0
def pacman(view):
    global calls
    calls += 1
    print("thinking")
    return random.choice(sorted(view.reachable)) if calls % 3 else view.pacman
def broken(view):
    raise ValueError("two\\nlines \\x1b[31m")
"""


@pytest.fixture
def simulate(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "bot.py").write_text(CHATTY)

    def run(arguments):
        main(["simulate", *shlex.split(arguments)])
        return capfd.readouterr().out

    return run


def test_by_default_the_threshold_catches_the_perfect_pacman(simulate):
    report = json.loads(simulate("--maze ring --json"))
    (game,) = report["games"]
    assert set(report) == {"bound", "games"} and set(game) == {"outcome", "rounds", "score"}
    assert game["outcome"] == "caught" and game["rounds"] <= report["bound"]


@pytest.mark.parametrize("arguments", ["--ghosts 1", "--ghosts 2 --rules flying"])
def test_one_ghost_fewer_promises_nothing(simulate, arguments):
    report = json.loads(simulate(f"--maze ring {arguments} --rounds 200 --json"))
    assert report["bound"] is None
    assert [(it["outcome"], it["rounds"]) for it in report["games"]] == [("survived", 200)]


def test_nothing_is_promised_against_energizers_and_spare_lives(simulate):
    assert json.loads(simulate("--maze ring --goal clear --json"))["bound"] is None


def test_games_differ_and_each_can_be_played_alone(simulate):
    common = "--maze ring --hunter random --pacman random --speed 1 --json"
    games = json.loads(simulate(f"{common} --games 6 --game-seed 10"))["games"]
    assert len({game["rounds"] for game in games}) > 1
    assert json.loads(simulate(f"{common} --game-seed 14"))["games"] == [games[4]]


def test_processes_and_prints_change_nothing(simulate):
    common = "--maze ring --hunter random,chase --pacman bot.py:pacman --games 5 --json"
    assert json.loads(simulate(f"{common} --jobs 2")) == json.loads(simulate(f"{common} --jobs 1"))


def test_the_table_shows_the_drop_at_the_threshold(simulate):
    lines = simulate("--maze ring --ghosts 1-2 --ghosts 3 --games 10 --rounds 50").splitlines()
    at = next(index for index, line in enumerate(lines) if "── threshold 2 ─" in line)
    assert lines[at - 1].split()[:6] == ["perfect", "bags", "1", "·" * 10, "0%", "0-28%"]
    assert lines[at + 1].split()[:4] == ["2", "█" * 10, "100%", "72-100%"]
    assert max(map(len, lines)) <= 80


def test_a_comparison_as_json(simulate):
    report = json.loads(simulate("--maze ring --ghosts 2,1 --games 2 --rounds 50 --json"))
    assert report["threshold"] == {"lower": 2, "upper": 2}
    assert [(it["ghosts"], it["capture_rate"]) for it in report["matchups"]] == [(1, 0), (2, 1)]


@pytest.mark.parametrize(
    ("caught", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_the_interval_is_wilsons(caught, games, interval):
    outcomes = ["caught"] * caught + ["survived"] * (games - caught)
    results = [GameResult(outcome, 1, 0, None, False, "", None) for outcome in outcomes]
    tally = Tally(Matchup("bfs", "chase", Settings(1)), results)
    assert tally.interval == pytest.approx(interval, abs=1e-4)


def test_a_drawn_seed_is_shown(simulate):
    common = "--style perfect --size 3x3 --ghosts 1 --hunter chase --pacman bfs --json"
    report = json.loads(simulate(common))
    assert json.loads(simulate(f"{common} --seed {report['seed']}")) == report


def test_every_game_is_recorded(simulate):
    common = "--maze ring --pacman bfs --speed 1.5 --goal clear --record game.json --json"
    games = json.loads(simulate(f"{common} --games 3"))["games"]
    ends = [level.end for level in read_recording("game.json").levels]
    assert [{"outcome": e.outcome, "rounds": e.round, "score": e.score} for e in ends] == games
    alone = simulate(f"{common} --game-seed 2")
    command = read_recording("game.json").command.removeprefix("pacman-tui simulate")
    assert simulate(f"{command} --json") == alone


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ghosts 0", "1 to 999 ghosts"),
        ("--ghosts 2,x", "not 'x'"),
        ("--ghosts 1-5000", "1 to 999 ghosts"),
        ("--games 0", "whole number from 1"),
        ("--games 2000000", "at most 1,000,000 games"),
        ("--rounds -5", "whole number from 1"),
        ("--speed nan", "a speed is a number"),
        ("--rules flying --speed 3", "the speed is inf"),
        ("--hunter bags,nobody", "no hunter is called 'nobody'"),
        ("--record nowhere/game.json", "no such directory"),
        ("--record .", "the name of a file"),
        ("--pacman bot.py:pacman --record bot.py", "would overwrite bot.py"),
        ("--pacman bot.py:broken", r"bot.py:broken failed in round 0: ValueError: two lines \x1b"),
        ("--pacman bot.py:broken --games 4 --jobs 2", "bot.py:broken failed in round 0"),
    ],
)
def test_bad_input_gets_one_line(simulate, capfd, arguments, message):
    with pytest.raises(SystemExit) as stop:
        simulate(f"--maze ring {arguments}")
    out, err = capfd.readouterr()
    (line,) = err.replace("loading", "").strip().splitlines()
    assert stop.value.code == 2 and out == "" and message in line
