import sys

import pytest

from pacman_tui.errors import InputError
from pacman_tui.players import roster
from tests.players.staging import match_on

STAY = "def bot(view):\n    return view.pacman  # café\n"


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """Write a bot's file, and give the bot's name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(source, encoding="utf-8"):
        (tmp_path / "mine.py").write_bytes(source.encode(encoding))
        return "mine.py:bot"

    return write


def returning(expression):
    """A bot that stands still for two rounds, and then answers with the expression."""
    return (
        "import sys, networkx, numpy\n"
        "def bot(view):\n"
        f"    if view.round == 2: return {expression}\n"
        "    return view.ghosts if view.state.announced is None else view.pacman\n"
    )


def play(hunter, pacman, seed=0):
    """Three rounds on the ring, where Pac-Man starts on (7, 5) and the ghost on (1, 1)."""
    return match_on("ring", hunter, pacman, seed, ghosts=1, speed=2, rounds=3).play_out()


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
def test_ways_to_write_a_move(bot, answer):
    end = play("chase", bot(returning(answer)))
    assert end.pacman == (5, 5) and type(end.pacman[0]) is int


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
def test_a_faulty_pacman_is_named_with_the_round(bot, answer, cause):
    with pytest.raises(InputError, match=f"^the bot mine.py:bot failed in round 2: .*{cause}"):
        play("chase", bot(returning(answer)))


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
def test_a_faulty_hunter_is_named_with_the_round(bot, answer, cause):
    with pytest.raises(InputError, match=f"^the bot mine.py:bot failed in round 2: .*{cause}"):
        play(bot(returning(answer)), "bfs")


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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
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
    first, again = ([play("chase", name, seed).pacman for seed in range(6)] for _ in range(2))
    assert first == again and len(set(first)) > 1
