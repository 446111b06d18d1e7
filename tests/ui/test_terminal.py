"""The installed program on a real pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

pty = pytest.importorskip("tests.ui.pty", reason="pseudo-terminals are POSIX only")

READY = "Eat every dot"
RING = ("play", "--maze", "ring")


@pytest.fixture
def room(tmp_path):
    """A board on which the solver works for a long time."""
    path = tmp_path / "room.txt"
    path.write_text("\n".join(["#" * 42, *["#" + "." * 40 + "#"] * 40, "#" * 42]))
    return str(path)


def gone(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


def has_scored(game):
    return re.search("Score [1-9]", game.display.row(0))


def test_a_game_is_played_resized_suspended_and_quit():
    with pty.Terminal(*RING) as game:
        game.until(READY)
        assert not game.restored
        start = len(game.output)
        game.send(pty.LEFT + pty.DOWN)
        game.until(lambda: has_scored(game))
        assert b"\x1b[2J" not in game.output[start:], "clearing the screen flickers"

        game.send("\x1a")
        game.until(lambda: game.process.status() == psutil.STATUS_STOPPED)
        game.until(lambda: game.restored)
        game.child.send_signal(signal.SIGCONT)
        game.until("Paused")

        game.resize((12, 4))
        game.until("small")
        game.resize((100, 30))
        game.until("Paused")

        family = game.family()
        game.send("q")
        assert game.finish() == 0
        assert game.restored
        assert gone(family)


@pytest.mark.parametrize(
    ("ending", "status"), [("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_every_ending_restores_the_terminal_and_stops_the_solver(room, ending, status):
    with pty.Terminal("play", "--maze", room) as game:
        game.until("room.txt ·")
        family = game.family()
        assert len(family) == 2
        game.send(ending) if isinstance(ending, str) else game.child.send_signal(ending)
        assert game.finish() == status
        assert game.restored
        assert gone(family)


@pytest.mark.parametrize("signalled", [True, False])
def test_closing_the_window_ends_everything_and_keeps_the_game(private_home, signalled):
    if not signalled and sys.platform == "darwin":
        pytest.skip("macOS cannot poll a terminal")
    with pty.Terminal(*RING, own=signalled) as game:
        game.until(READY)
        game.send(pty.LEFT + pty.DOWN)
        game.until(lambda: has_scored(game))
        family = game.family()
        game.hang_up()
        game.until(lambda: gone(family))
    assert list(private_home.rglob("scores.json"))


def test_the_solver_dies_with_a_killed_game(room):
    with pty.Terminal("play", "--maze", room) as game:
        game.until("room.txt ·")
        family = game.family()
        game.child.kill()
        game.until(lambda: gone(family))


def test_a_crash_restores_the_terminal():
    code = (
        "from pacman_tui.cli import main; from pacman_tui.modes.play.session import *;"
        "PlaySession.advance = lambda *_: 1 / 0; main(['play', '--maze', 'ring'])"
    )
    with pty.python(code) as game:
        game.until(READY)
        family = game.family()
        game.send(pty.LEFT)
        assert game.finish() == 1
        assert b"ZeroDivisionError" in game.output
        assert game.restored
        assert gone(family)


def test_a_fault_in_a_users_hunter_is_one_line(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def hunt(view):\n    return view.ghosts if view.round < 1 else 1 / 0\n")
    with pty.Terminal(*RING, "--hunter", f"{bot}:hunt") as game:
        game.until(READY)
        game.send(" ")
        assert game.finish() == 2
        assert game.restored
        after = re.split(r"\x1b\[[?\d]*\w", game.output.decode())[-1]
        assert after.startswith("pacman-tui: ")
        assert "round 1" in after
        assert after.count("\n") == 1


def test_ctrl_c_ends_a_users_hunter_that_never_returns(tmp_path):
    bot, sign = tmp_path / "bot.py", tmp_path / "stuck"
    bot.write_text(
        "import pathlib, time\n"
        "def hunt(view):\n"
        "    while view.round:\n"
        f"        pathlib.Path({str(sign)!r}).touch(); time.sleep(0.05)\n"
        "    return view.ghosts\n"
    )
    with pty.Terminal(*RING, "--hunter", f"{bot}:hunt") as game:
        game.until(READY)
        game.send(" ")
        game.until(sign.exists)
        game.send("\x03")
        assert game.finish() == 0
        assert game.restored
        assert b"Traceback" not in game.output


@pytest.mark.parametrize("split", [1, 2])
def test_an_arrow_key_that_arrives_in_two_parts_still_steers(split):
    with pty.Terminal("play", "--maze", "corridor", "--speed", "100") as game:
        game.until(READY)
        game.send(" " + pty.UP[:split])
        game.read(0.3)
        game.send(pty.UP[split:])
        game.until(lambda: "▲" in game.display.row(0))
        assert "speed 100" in game.display.row(0)
        assert "Paused" not in game.display.text


def test_without_a_terminal_it_refuses_in_one_line():
    done = subprocess.run(
        [pty.PROGRAM, "play"], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "terminal" in done.stderr


def test_starting_needs_nothing_posix_and_no_heavy_library():
    code = """
import signal, sys
import textual.drivers.linux_driver  # Textual picks another on Windows
for name in ("SIGHUP", "SIGQUIT", "SIGTSTP", "SIGKILL"):
    delattr(signal, name)
sys.modules.update(dict.fromkeys(("fcntl", "termios", "resource", "numpy", "networkx")))
import pacman_tui.cli.play, pacman_tui.ui.terminal
from pacman_tui.modes.options import PlayOptions
from pacman_tui.maze.source import BoardSpec
from tests.ui.harness import driving
with driving(PlayOptions(BoardSpec(maze="ring"))) as game:
    game.press("left")
    game.advance(1)
    assert game.screen.game.state.round > 0
"""
    root = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60, cwd=root)
