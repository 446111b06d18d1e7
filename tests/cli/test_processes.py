"""What a command leaves behind: no process, and a terminal with a cursor."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX ones")

STUCK = """
import os, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
sys.stderr.write(f"{os.getpid()} {child.pid}\\n")
def pacman(view):
    max(range(10**13))
"""


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ("--move-limit 0.5", None),
        ("", "SIGINT"),
        ("", "SIGKILL"),
        ("--games 2 --jobs 2", "SIGKILL"),
    ],
)
def test_no_bot_or_child_of_one_outlives_the_command(tmp_path, options, ending):
    (tmp_path / "bot.py").write_text(STUCK)
    arguments = f"simulate --maze ring --pacman bot.py:pacman {options}".split()
    with subprocess.Popen(
        [sys.executable, "-m", "pacman_tui", *arguments],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        pids = {*map(int, command.stderr.readline().split())}
        pids.update(child.pid for child in psutil.Process(command.pid).children(recursive=True))
        if ending:
            command.send_signal(getattr(signal, ending))
        command.wait(60)
    deadline = time.monotonic() + 30
    while (left := [*filter(is_running, pids)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    for pid in left:
        os.kill(pid, signal.SIGKILL)
    assert len(pids) >= 2 and not left


def test_a_progress_bar_never_hides_the_cursor():
    reader, writer = os.openpty()
    command = [sys.executable, "-m", "pacman_tui", "simulate", "--maze", "ring"]
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=writer, env=environment, check=True)
    shown = os.read(reader, 1 << 16)
    os.close(reader), os.close(writer)
    assert b"Preparing" in shown and b"\x1b[?25l" not in shown
