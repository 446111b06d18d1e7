import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from pacman_tui.cli import main
from pacman_tui.cli.simulate_report import wilson
from pacman_tui.matches import tournament
from pacman_tui.storage import json_file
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
def endless(view):
    __import__("time").sleep(600)
def broken(view):
    raise ValueError("two\\nlines \\x1b[31m")
"""


@pytest.fixture
def simulate(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


def test_a_promised_capture_is_played_to_its_end_unless_rounds_are_given(simulate, monkeypatch):
    monkeypatch.setattr(tournament, "ROUNDS", 3)
    report = json.loads(simulate("--maze slide --json --record game.json"))
    assert report["games"][0]["outcome"] == "caught" and report["games"][0]["rounds"] > 3
    assert read_recording("game.json").levels[0].end.outcome == "caught"
    for options in "--rounds 3", "--ghosts 1":
        (game,) = json.loads(simulate(f"--maze slide --json {options}"))["games"]
        assert (game["outcome"], game["rounds"]) == ("survived", 3)


def test_a_life_lost_in_the_last_round_ends_as_its_replay_does(simulate):
    common = "--maze ring --hunter chase --pacman bfs --speed 0.5 --goal clear --record game.json"
    simulate(common)
    states = read_recording("game.json").levels[0].states()
    death = next(end.round for _, end in states if end.caught)
    (game,) = json.loads(simulate(f"{common} --rounds {death} --json"))["games"]
    assert game["outcome"] == read_recording("game.json").levels[0].end.outcome == "survived"


def test_clearing_against_tree_has_the_rules_of_play(simulate):
    simulate("--maze slide --goal clear --hunter tree,chase --rounds 1 --record game.json")
    tree, chase = (level.settings for level in read_recording("game.json").levels)
    assert tree.net_rules and tree.slips == 1 and not chase.net_rules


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
    assert lines[at - 1].split()[:6] == ["perfect", "tree", "1", "·" * 10, "0%", "0-28%"]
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
    assert wilson(caught / games, games) == pytest.approx(interval, abs=1e-4)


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


def test_a_recording_that_replay_would_refuse_is_not_written(simulate, capfd, monkeypatch):
    simulate("--maze ring --record game.json")
    earlier = Path("game.json").read_text()
    monkeypatch.setattr(json_file, "MOST_MEGABYTES", 0)
    with pytest.raises(SystemExit, match="2"):
        simulate("--maze ring --record game.json --json")
    out, err = capfd.readouterr()
    assert json.loads(out)["games"] and "cannot write game.json: it would be over" in err
    assert Path("game.json").read_text() == earlier


def test_the_trace_has_the_end_of_every_round(simulate):
    common = "--maze ring --pacman bfs --speed 0.5 --goal clear --hunter chase --record game.json"
    (game,) = json.loads(simulate(f"{common} --json --trace"))["games"]
    ends = [end for _, end in read_recording("game.json").levels[0].states()]
    assert len(ends) == game["rounds"] and any(end.dying for end in ends)
    assert game["trace"] == [
        {"pacman": list(it.pacman), "ghosts": list(map(list, it.ghosts)), "bag": None, "gap": None}
        for it in ends
    ]


def test_the_trace_names_the_bags_that_analyze_lists_and_a_bot_sees_the_net(simulate, capfd):
    Path("spy.py").write_text(
        "import json\n"
        "def pacman(view):\n"
        "    net = view.net\n"
        "    assert net is None or net.guards <= set(view.ghosts)\n"
        "    with open('seen', 'a') as file:\n"
        "        print(json.dumps(net and [sorted(net.bag), net.gap]), file=file)\n"
        "    return []\n"
    )
    main(["analyze", "--maze", "classic-small", "--json"])
    graph = json.loads(capfd.readouterr().out)["junction_graph"]
    bags = [sorted(graph["vertices"][letter] for letter in bag) for bag in graph["bags"]]
    common = "--maze classic-small --hunter tree --ghosts 4 --rounds 60 --json --trace"
    (game,) = json.loads(simulate(f"{common} --pacman spy.py:pacman"))["games"]
    seen = list(map(json.loads, Path("seen").read_text().splitlines()))
    traced = [it["bag"] is not None and [bags[it["bag"]], it["gap"]] for it in game["trace"]]
    assert [it or None for it in traced] == seen
    assert len({it["bag"] for it in game["trace"]}) > 1 and any(it["gap"] for it in game["trace"])


def test_bots_keep_their_own_helper_of_the_same_name(simulate):
    choices = {
        "sitter": "return view.pacman",
        "runner": "safe = sorted(view.reachable - set(view.announced)) or [view.pacman]\n"
        "    return next((tile for tile in safe if tile in view.dots), safe[0])",
    }
    for name, choice in choices.items():
        Path(name).mkdir()
        Path(name, "helper.py").write_text(f"def choose(view):\n    {choice}\n")
        Path(name, "bot.py").write_text("from helper import choose as pacman\n")
    report = simulate(
        "--maze classic-small --ghosts 2 --hunter chase --speed 3 --rounds 60 --games 4 --json"
        " --pacman sitter/bot.py:pacman,runner/bot.py:pacman --jobs 1"
    )
    assert [it["capture_rate"] for it in json.loads(report)["matchups"]] == [1, 0.25]


@pytest.mark.parametrize(
    "names",
    [
        ["bot.py:pacman", "random"],
        ["random", "bot.py:pacman", "bfs"],
        ["random", "Lee, Ann.py:pacman", "bot.py:pacman"],
    ],
)
def test_a_list_of_bots_in_any_order(simulate, names):
    Path("Lee, Ann.py").write_text(CHATTY)
    report = simulate(f"--maze ring --rounds 1 --json --jobs 1 --pacman '{','.join(names)}'")
    assert [it["pacman"] for it in json.loads(report)["matchups"]] == names


def test_twenty_bots_of_which_three_are_broken_give_twenty_rows(simulate):
    bodies = ["return []"] * 20
    bodies[2], bodies[7], bodies[11] = "1 / 0", "while True: pass", "input()"
    Path("all.py").write_text("".join(f"def b{n}(v):\n    {it}\n" for n, it in enumerate(bodies)))
    names = [f"all.py:b{n}" for n in range(20)]
    common = "--maze ring --ghosts 1 --hunter chase --rounds 3 --keep-going --move-limit 1 --jobs 1"
    text = simulate(f"{common} --pacman {','.join(names)}")
    rows = [line.split() for line in text.splitlines() if line.startswith("all.py")]
    assert [row[0] for row in rows] == names
    lost = [(row[0], row[4], row[-1]) for row in rows if (row[4], row[-1]) != ("0%", "-")]
    assert lost == [(names[n], "100%", "1") for n in (2, 7, 11)]
    assert all(it in text for it in ("ZeroDivisionError", "more than 1 s", "EOFError"))


def test_a_bot_that_fails_loses_that_game_alone(simulate):
    Path("typo.py").write_text("def hunter(view:\n")
    Path("moody.py").write_text(
        "import random\nbad = random.random() < 0.5\n"
        "def pacman(view):\n    return None if bad and view.round == 2 else []\n"
    )
    report = simulate(
        "--maze ring --ghosts 1 --hunter chase,typo.py:hunter,absent.py:hunter --rounds 4 --games 6"
        " --pacman moody.py:pacman --record game.json --json --keep-going --jobs 1"
    )
    moody, typo, absent = json.loads(report)["matchups"]
    ends = [(it["outcome"], it["rounds"], it.get("failed")) for it in moody["games"]]
    assert set(ends) == {("survived", 4, None), ("failed", 2, "pacman")}
    assert moody["capture_rate"] == ends.count(("failed", 2, "pacman")) / 6
    for matchup, cause in ((typo, "SyntaxError"), (absent, "no such file")):
        assert matchup["capture_rate"] == 0
        assert all(it["failed"] == "hunter" and cause in it["error"] for it in matchup["games"])
    rounds = [len(level.rounds) for level in read_recording("game.json").levels]
    assert rounds == [end[1] for end in ends] + [0] * 12


def test_the_current_directory_is_not_imported_and_a_bots_thread_is_not_waited_for(tmp_path):
    for module in ("signal", "random", "pickle", "shared"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('the current directory')\n")
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann/bot.py").write_text(
        "import importlib.util, sys, threading, time\n"
        "assert importlib.util.find_spec('shared') is None and not sys.stdin.read()\n"
        "threading.Thread(target=time.sleep, args=[600]).start()\n"
        "def pacman(view):\n    return []\n"
    )
    arguments = "simulate --maze ring --pacman ann/bot.py:pacman --games 2 --jobs 2 --json"
    command = [sys.executable, "-m", "pacman_tui", *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, input=b"typed", capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(json.loads(done.stdout)["games"]) == 2


def test_a_bots_open_log_is_flushed_at_the_end(tmp_path):
    (tmp_path / "bot.py").write_text(
        "log = open('log', 'w')\n"
        "def pacman(view):\n    print(view.round, file=log)\n    return []\n"
    )
    arguments = "simulate --maze ring --hunter chase --pacman bot.py:pacman --rounds 2"
    command = [sys.executable, "-m", "pacman_tui", *arguments.split()]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=60)
    assert (tmp_path / "log").read_text() == "0\n1\n"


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
        ("--record nowhere/game.json", "no such file or directory"),
        ("--record game.json --maze classic --games 900000", "would be over 256 MB"),
        ("--move-limit 0", "seconds above 0"),
        ("--move-limit nan", "seconds above 0"),
        ("--trace", "needs --json"),
        ("--pacman absent.py:pacman", "no such file"),
        ("--pacman bot.py --keep-going", "FILE.py:NAME"),
        ("--pacman bot.py:endless --move-limit 0.1", "in round 0: it took more than 0.1 s"),
        ("--record .", "it is a folder"),
        ("--pacman bot.py:pacman --record bot.py", "one of the inputs"),
        ("--record bot.py", "exists and is not a recording"),
        ("--csv --json", "choose one"),
        ("--hunter none/*.py:hunter", "no file matches"),
        ("--pacman examiner --speed 3", "at speed inf"),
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
