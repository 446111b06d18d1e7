import random
import time

import pytest

import pacman_tui
from pacman_tui.errors import InputError
from pacman_tui.players import roster
from tests.players.staging import match_on

RING = pacman_tui.load("ring")
STAY = "def bot(view):\n    return view.pacman  # café\n"


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """Write a bot's file, and give the bot's name."""
    monkeypatch.chdir(tmp_path)

    def write(source, encoding="utf-8"):
        (tmp_path / "mine.py").write_bytes(source.encode(encoding))
        return "mine.py:bot"

    return write


def returning(expression):
    """A function that stands still for two rounds, and then answers with the expression."""
    source = (
        "import sys, networkx, numpy\n"
        "def bot(view):\n"
        f"    if view.round == 2: return {expression}\n"
        "    return view.ghosts if view.state.announced is None else view.pacman\n"
    )
    exec(compile(source, "notebook", "exec"), names := {})
    return names["bot"]


def play(hunter, pacman, seed=0):
    """Three rounds on the ring, where Pac-Man starts on (7, 5) and the ghost on (1, 1)."""
    (result,) = pacman_tui.simulate(
        RING, ghosts=1, hunter=hunter, pacman=pacman, speed=2, rounds=3, game_seed=seed, trace=True
    )
    return result


def end_tile(pacman, seed=0):
    return play("chase", pacman, seed).trace[-1].pacman


@pytest.mark.parametrize(
    "answer",
    [
        "(5, 5)",
        "[5, 5]",
        "[(6, 5), (5, 5)]",
        "([6, 5], [5, 5])",
        "numpy.array([5, 5])",
        "numpy.array([[6, 5], [5, 5]])",
        "((x, 5) for x in (6, 5))",
        "networkx.shortest_path(view.graph, view.pacman, (5, 5))",
    ],
)
def test_ways_to_write_a_move(answer):
    tile = end_tile(returning(answer))
    assert tile == (5, 5) and type(tile[0]) is int


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("None", "it returned None, not a tile"),
        ("'up'", "it returned 'up'"),
        ("(6.0, 5.0)", r"it returned \(6.0, 5.0\)"),
        ("(True, True)", "it returned"),
        ("{(6, 5)}", "it returned"),
        ("[(6, 5), None]", "it returned"),
        ("(0, 0)", r"\(0, 0\) is not in view.reachable"),
        ("(4, 5)", "is not in view.reachable"),
        ("[(5, 5)]", r"cannot step from \(7, 5\) to \(5, 5\)"),
        ("[(6, 5), (5, 5), (4, 5)]", "no steps left"),
        ("1 / 0", r"ZeroDivisionError: division by zero \(line 3\)"),
        ("(1 / 0 for _ in 'x')", "ZeroDivisionError"),
        ("sys.exit(0)", "it called sys.exit"),
        ("bot(view)", "RecursionError"),
        ("view.graph.remove_node(view.pacman)", "Frozen graph"),
    ],
)
def test_a_faulty_pacman_is_named_with_the_round(answer, cause):
    with pytest.raises(InputError, match=f"^the bot bot failed in round 2: .*{cause}"):
        play("chase", returning(answer))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("[]", "0 tiles announced for 1"),
        ("(1, 2)", "not a list with a tile for each ghost"),
        ("[(0, 0)]", "not an open tile"),
        ("[view.pacman]", "cannot walk"),
        ("[[1]]", "it returned"),
    ],
)
def test_a_faulty_hunter_is_named_with_the_round(answer, cause):
    with pytest.raises(InputError, match=f"^the bot bot failed in round 2: .*{cause}"):
        play(returning(answer), "bfs")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ndef bot(view:\n", r"before round 0: SyntaxError: .* \(line 2\)"),
        ("import no_such_thing\n", "before round 0: ModuleNotFoundError"),
        ("raise SystemExit\n", "before round 0: it called sys.exit"),
        ("def pacman(view): pass\n", r"no function bot \(it has pacman\)"),
        ("bot = 3\n", "no function bot"),
        ("def bot(): pass\n", "in round 0: TypeError"),
        ("async def bot(view): pass\n", "in round 0: it returned a coroutine"),
        ("def bot(view):\n    input()\n", r"in round 0: EOFError: .* \(line 2\)"),
        ("def bot(view):\n    breakpoint()\n", r"in round 0: .* no keyboard.* \(line 2\)"),
        ("def bot(view):\n    raise KeyboardInterrupt\n", "in round 0: it raised KeyboardI"),
        ("import os\ndef bot(view):\n    os._exit(0)\n", "in round 0: it ended its own process"),
    ],
)
def test_a_faulty_file(bot, source, cause):
    with pytest.raises(InputError, match=f"^the bot mine.py:bot failed .*{cause}"):
        play("chase", bot(source))


@pytest.mark.parametrize("name", ["mine.py", "mine.py:", ":bot", "absent.py:bot", ".:bot"])
def test_a_faulty_name(bot, name):
    bot(STAY)
    with pytest.raises(InputError, match=r"FILE.py:NAME|no such file|a directory"):
        roster.check_pacman(name)


def test_checking_a_name_runs_nothing(bot):
    assert roster.check_hunter(bot("raise SystemExit\n")) == "mine.py:bot"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(bot, encoding):
    assert play("chase", bot(STAY.replace("\n", "\r\n"), encoding)).outcome == "survived"


def test_running_into_a_ghost_is_legal_and_fatal(bot):
    name = bot("def bot(view):\n    return view.board.path(view.pacman, view.ghosts[0])\n")
    assert match_on("ring", "chase", name, ghosts=1).play_out().outcome == "caught"


def test_nothing_is_left_over_from_another_game(bot, tmp_path):
    (tmp_path / "memory_of_mine.py").write_text("calls = []\n")
    name = bot(
        "from __future__ import annotations\n"
        "import dataclasses, memory_of_mine\n"
        "@dataclasses.dataclass\n"
        "class Count:\n"
        "    calls: int = 0\n"
        "count = Count()\n"
        "def bot(view):\n"
        "    marks = view.graph.graph.setdefault('marks', [])\n"
        "    assert count.calls == len(memory_of_mine.calls) == len(marks) == view.round\n"
        "    count.calls += 1; memory_of_mine.calls.append(0); marks.append(0)\n"
        "    return []\n"
        "if __name__ == '__main__':\n"
        "    raise SystemExit\n"
    )
    assert [play("chase", name).outcome for _ in range(2)] == ["survived"] * 2


@pytest.mark.parametrize("draw", ["random.randrange", "numpy.random.randint"])
def test_the_game_seeds_the_random_modules(bot, draw):
    name = bot(
        f"import {draw.split('.')[0]}\n"
        f"def bot(view):\n    return sorted(view.reachable)[{draw}(len(view.reachable))]\n"
    )
    first, again = ([end_tile(name, seed) for seed in range(6)] for _ in range(2))
    assert first == again and len(set(first)) > 1


def test_functions_are_seeded_and_the_callers_random_is_left_as_it_was():
    def wander(view):
        return random.choice(sorted(view.reachable))

    before = random.getstate()
    first, again = ([end_tile(wander, seed) for seed in range(6)] for _ in range(2))
    assert first == again and len(set(first)) > 1 and random.getstate() == before


def test_a_function_sees_the_net():
    nets = []
    play("tree", lambda view: nets.append(view.net) or [])
    assert all(net.bag for net in nets) and len(nets) == 3


def test_functions_are_played_in_this_process_whatever_the_jobs():
    seen = []
    pacman_tui.simulate(
        RING, pacman=lambda view: seen.append(view.round) or [], rounds=2, games=3, jobs=2
    )
    assert seen == [0, 1] * 3


def test_a_files_bot_meets_the_dots_in_the_order_that_a_function_does(bot):
    source = "def bot(view):\n    return view.board.path(view.pacman, next(iter(view.dots)))[:3]\n"
    exec(source, names := {})
    bots = [bot(source), names["bot"]]
    of_file, of_function = pacman_tui.simulate(
        "classic-small", ghosts=1, hunter="random", pacman=bots, speed=3, rounds=60, trace=True
    )
    assert of_file.trace == of_function.trace and of_file.score > 100


def test_the_two_sides_of_one_game_share_no_module(tmp_path):
    for side, answer in (("hunter", "view.ghosts"), ("pacman", "[]")):
        (folder := tmp_path / side).mkdir()
        (folder / "helper.py").write_text(f"def choose(view):\n    return {answer}\n")
        (folder / "bot.py").write_text(
            "def bot(view):\n    import helper\n    return helper.choose(view)\n"
        )
    result = play(f"{tmp_path}/hunter/bot.py:bot", f"{tmp_path}/pacman/bot.py:bot")
    assert result.outcome == "survived"


def test_no_thread_is_left_over_from_another_game(bot):
    name = bot(
        "import threading, time\n"
        "assert not [it for it in threading.enumerate() if it.name == 'mine']\n"
        "threading.Thread(target=time.sleep, args=[600], name='mine', daemon=True).start()\n" + STAY
    )
    assert [play("chase", name).outcome for _ in range(2)] == ["survived"] * 2


def test_games_reuse_a_process_even_when_they_fail(bot):
    name = bot("import os\ndef bot(view):\n    raise ValueError(os.getpid())\n")
    games = pacman_tui.simulate(RING, pacman=name, games=5, keep_going=True, jobs=1)
    assert len({game.error for game in games}) == 1


@pytest.mark.parametrize("in_a_file", [True, False])
def test_a_bot_sees_the_tree_the_score_and_the_lives_and_failing_scores_nothing(bot, in_a_file):
    source = (
        "def bot(view):\n"
        "    if view.round == 2:\n"
        "        tree = len(view.tree), max(map(len, view.tree))\n"
        "        raise ValueError(view.score, view.lives, *tree)\n"
        "    return min(view.reachable)\n"
    )
    exec(source, names := {})
    for board, size in (RING, 3), (pacman_tui.load("slide"), 5):
        pacman = bot(source) if in_a_file else names["bot"]
        (game,) = pacman_tui.simulate(
            board, ghosts=1, hunter="chase", pacman=pacman, speed=1, goal="clear", keep_going=True
        )
        assert f"(20, 3, {len(board.facts.tree.bags)}, {size})" in game.error
        assert (game.outcome, game.score) == ("failed", 0)


def test_a_late_function_fails():
    with pytest.raises(InputError, match=r"more than 0\.001 s"):
        pacman_tui.simulate(RING, pacman=lambda view: time.sleep(0.01) or [], move_limit=0.001)
