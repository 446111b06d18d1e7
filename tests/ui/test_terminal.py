"""The installed program on a real pseudo-terminal."""

import io
import os
import random
import re
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from pacman_tui.cli import screen
from pacman_tui.errors import InputError
from pacman_tui.storage import preferences

pty = pytest.importorskip("tests.ui.pty", reason="pseudo-terminals are POSIX only")

READY = "READY!"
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
        game.until("PAUSED")

        game.resize((12, 4))
        game.until("small")
        game.resize((100, 30))
        game.until("PAUSED")

        family = game.family()
        game.send("q")
        game.until("y for yes")
        game.send("y")
        assert game.finish() == 0
        assert game.restored
        assert gone(family)


@pytest.mark.parametrize(
    ("ending", "status"), [("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_every_ending_restores_the_terminal_and_stops_the_solver(room, ending, status):
    with pty.Terminal("play", "--maze", room) as game:
        game.until("Solving")
        family = game.family()
        assert len(family) > 1
        game.send(ending) if isinstance(ending, str) else game.child.send_signal(ending)
        assert game.finish() == status
        assert game.restored
        assert gone(family)


@pytest.mark.parametrize("signalled", [True, False])
def test_closing_the_window_ends_everything_and_keeps_the_game(private_home, signalled):
    with pty.Terminal(*RING, own=signalled) as game:
        game.until(READY)
        game.send(pty.LEFT + pty.DOWN)
        game.until(lambda: has_scored(game))
        family = game.family()
        game.hang_up()
        game.until(lambda: gone(family))
    assert list(private_home.rglob("scores.json"))


def test_a_request_to_end_keeps_the_game(private_home):
    with pty.Terminal(*RING) as game:
        game.until(READY)
        game.send(pty.LEFT + pty.DOWN)
        game.until(lambda: has_scored(game))
        game.child.terminate()
        assert game.finish() == 143
    assert list(private_home.rglob("scores.json"))


def test_the_solver_dies_with_a_killed_game(room):
    with pty.Terminal("play", "--maze", room) as game:
        game.until("Solving")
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


@pytest.mark.parametrize(("key", "signals"), [("\x03", "1"), ("\x03", ""), ("q", "1")])
def test_a_users_hunter_that_cannot_be_interrupted_is_ended(tmp_path, key, signals):
    """Without signals Ctrl+C is only a key, as it is on Windows."""
    bot, sign = tmp_path / "bot.py", tmp_path / "stuck"
    bot.write_text(
        "import pathlib, time\n"
        "def hunt(view):\n"
        "    while view.round:\n"
        "        try:\n"
        f"            pathlib.Path({str(sign)!r}).touch(); time.sleep(0.05); input('a prompt')\n"
        "        except:\n"
        "            pass\n"
        "    return view.ghosts\n"
    )
    with pty.Terminal(*RING, "--hunter", f"{bot}:hunt", TEXTUAL_ALLOW_SIGNALS=signals) as game:
        game.until(READY)
        game.send(" ")
        game.until(sign.exists)
        family = game.family()
        game.send(key)
        assert game.finish() == 0
        assert game.restored and gone(family)
        assert b"Traceback" not in game.output and b"a prompt" not in game.output


def test_a_users_thread_does_not_outlast_q(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "import threading, time\n"
        "threading.Thread(target=time.sleep, args=[600]).start()\n"
        "def hunt(view):\n    return view.ghosts\n"
    )
    with pty.Terminal(*RING, "--hunter", f"{bot}:hunt") as game:
        game.until(READY)
        family = game.family()
        game.send("q")
        assert game.finish() == 0
        assert game.restored and gone(family)


def test_no_bytes_crash_a_game():
    rng = random.Random(15)
    # Left out: the signals, q in either case or as Cyrillic, and Ctrl+Q.
    noise = rng.randbytes(3000).translate(None, b"\x03\x1a\x1c\x11qQ\xd0")
    absurd = [
        b"\x1b[M \xe9\x25",  # an old-style mouse report, far to the right
        b"\x1b[<0;999;999M\x1b[<0;999;999m",
        b"\x1b[99999999999u",
        b"\x1b[48;0;0;0;0t\x1b[<0;5;5M\x1b[48;24;80;480;800t",
    ]
    with pty.Terminal(*RING) as game:
        game.until(READY)
        assert b"\x1b[>" not in game.output, "the kitty protocol is asked for"
        game.send(pty.LEFT)
        for chunk in [*absurd, *(noise[at : at + 100] for at in range(0, len(noise), 100))]:
            game.send(chunk)
            game.read(0.03)
        game.read(0.3)
        assert game.child.poll() is None

        def quits():
            for keys in (b"\x1b", b"\xe9Q", b"y"):  # Esc closes any question from the noise
                game.send(keys)
                game.read(0.3)
            return game.child.poll() is not None

        game.until(quits)
        assert game.finish() == 0
        assert b"\x1b[?1049l" in game.output and b"Traceback" not in game.output


def test_a_crash_in_reading_keys_is_no_success():
    code = (
        "from pacman_tui.cli import main; from pacman_tui.ui import driver;"
        "driver._SystemDriver._read = lambda _: 1 / 0; main(['play', '--maze', 'ring'])"
    )
    with pty.python(code) as game:
        game.send(" \n")
        assert game.finish() == 1
        assert game.restored and b"ZeroDivisionError" in game.output


def test_ctrl_z_in_the_middle_of_a_write_still_suspends():
    code = """
import queue, signal
from pacman_tui.cli import main
put, todo = queue.Queue._put, [signal.SIGTSTP]
def interrupted(self, item):
    put(self, item)
    if todo and "READY!" in str(item):
        signal.raise_signal(todo.pop())
queue.Queue._put = interrupted
main(["play", "--maze", "ring"])
"""
    with pty.python(code) as game:
        game.until(lambda: game.process.status() == psutil.STATUS_STOPPED)
        game.until(lambda: game.restored)


def test_a_terminal_with_wide_characters_gets_ascii():
    with pty.Terminal(*RING) as game:
        game.answer = b"\x1b[1;9R"
        game.until(lambda: "READY" in game.display.text and game.display.text.isascii())
        assert "###" in game.display.text


def test_a_terminal_that_never_answers_is_still_played_on():
    with pty.Terminal(*RING) as game:
        game.answer = b""
        game.until(READY)
        game.send(pty.LEFT + pty.DOWN)
        game.until(lambda: has_scored(game))


def test_gnu_screen_is_sent_no_rgb():
    with pty.Terminal(*RING, TERM="screen-256color", STY="1.pts") as game:
        game.until(READY)
        game.send("?")
        game.until("Esc closes")
        assert b"8;5;" in game.output and b"8;2;" not in game.output


def test_no_flash_is_remembered():
    with pty.Terminal(*RING, "--no-flash") as game:
        game.until(lambda: not preferences.load(print).flashing)
    with pty.Terminal(*RING, "--no-sound") as game:
        game.until(lambda: preferences.load(print).sound is False)
    assert not preferences.load(print).flashing


def test_a_dumb_terminal_gets_one_plain_line():
    with pty.Terminal(*RING, TERM="dumb") as game:
        assert game.finish() == 2
        assert b"\x1b" not in game.output and game.output.count(b"\n") == 1


def test_on_windows_the_screen_is_stdout(monkeypatch):
    terminal = SimpleNamespace(isatty=lambda: True)
    streams = {"stdin": terminal, "stdout": terminal, "stderr": io.StringIO()}
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(screen, "sys", SimpleNamespace(platform="win32", **streams))
    screen._check_terminal()
    screen.sys.stdout, screen.sys.stderr = screen.sys.stderr, screen.sys.stdout
    with pytest.raises(InputError, match="needs a terminal"):
        screen._check_terminal()


@pytest.mark.parametrize("split", [1, 2])
def test_an_arrow_key_that_arrives_in_two_parts_still_steers(split):
    with pty.Terminal(*RING) as game:
        game.until(READY)
        game.send(" " + pty.LEFT[:split])
        game.read(0.3)
        game.send(pty.LEFT[split:])
        game.until(lambda: has_scored(game))
        assert "PAUSED" not in game.display.text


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
for name in ("SIGHUP", "SIGQUIT", "SIGTSTP"):
    delattr(signal, name)
sys.modules.update(dict.fromkeys(("fcntl", "termios", "resource", "numpy", "networkx")))
import pacman_tui.cli.games, pacman_tui.ui.terminal
from pacman_tui.modes.options import PlayOptions
from pacman_tui.maze.source import BoardSpec
from tests.ui.harness import driving
from pacman_tui.modes.preparation import Requirements, ready_board
ready_board(BoardSpec(maze="ring"), Requirements(shortfall=1))  # an escape is sought only later
with driving(PlayOptions(BoardSpec(maze="ring"), ghosts=2)) as game:
    game.press("left")
    game.advance(1)
    assert game.mode.game.state.round > 0
"""
    root = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60, cwd=root)
