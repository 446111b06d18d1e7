"""What the game costs on a real pseudo-terminal, beside a bare Textual app in the same run."""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil

from pacman_tui.modes.preparation import TIME_LIMIT
from tests.ui.pty import LEFT, RIGHT, Display, Terminal, python

BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("bare app")

    def on_key(self, event):
        self.query_one(Static).update(f"bare app {event.key}")

Bare().run()
"""
TIMED = """
import os, sys, time
os.environ["TEXTUAL_FPS"] = "240"  # as the game sets it, before Textual is imported
from pacman_tui.cli import main
from pacman_tui.ui.bases.screen import BaseScreen

log, tick = open(os.environ["FRAME_LOG"], "w", buffering=1), BaseScreen.tick

def timed_tick(screen):
    tick(screen)
    print(time.monotonic(), int(screen.moving() and not screen.paused), file=log)

BaseScreen.tick = timed_tick
main(sys.argv[1:])
"""
"""The game, noting when each frame ends: a frame in which no cell changes writes nothing."""
NOT_PLAYING = ("Caught!", "go wrong?", "Cleared!", "Get ready", "Eat every dot", "Your way out")


def first_time(terminal, text):
    """Seconds from the start until the bytes are written."""
    terminal.until(lambda: text in terminal.output)
    seen = b""
    return (
        next(at for at, data in terminal.chunks if text in (seen := seen + data)) - terminal.started
    )


def starts(runs):
    rows = []
    for seed in range(1, runs + 1):
        with python(BARE) as bare:
            row = [first_time(bare, b"bare app")]
        with Terminal("play", "--seed", str(seed)) as game:
            row += [first_time(game, text) for text in (b"quit", "· · ·".encode(), b"READY!")]
        rows.append(row)
    bare, *ours = map(statistics.median, zip(*rows, strict=True))
    print(f"start, medians of {runs} seeds: bare app {bare * 1000:.0f} ms")
    for name, seconds in zip(("first frame", "board shown", "ready to play"), ours, strict=True):
        print(f"  {name:14}{seconds * 1000:5.0f} ms  {seconds / bare:.2f} times the bare app")


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def shuttle(terminal, seconds):
    """Run Pac-Man to and fro, so that he never stands. Enter starts a lost game again."""
    dice, presses = random.Random(1), []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        key = (LEFT, RIGHT)[len(presses) % 2]
        presses.append((time.monotonic(), key))
        terminal.send(key)
        terminal.read(dice.uniform(0.2, 0.3))
        if b"go wrong?" in b"".join(
            data for at, data in terminal.chunks[-20:] if at > presses[-1][0]
        ):
            terminal.send("\r")
    return presses


def replay(terminal, since):
    """The screen after each piece of output. This is done afterwards, so it costs no time."""
    display = Display(terminal.size)
    for at, data in terminal.chunks:
        display.feed(data)
        if at >= since:
            yield at, display


def responses(terminal, presses):
    """Delays from key to screen, and gaps between changes on screen, while Pac-Man is in play.

    A key has been answered when the top line shows its turn, or Pac-Man faces that way.
    """
    frames = []
    for at, display in replay(terminal, presses[0][0]):
        text = display.text
        board = "".join(line[: terminal.size[0] - 36] for line in text.splitlines()[1:-2])
        shows = {
            LEFT: "◄" in display.row(0) or "► ▌" in board or "►  ▌" in board,
            RIGHT: "►" in display.row(0) or "▐ ◄" in board or "▐  ◄" in board,
        }
        frames.append((at, not any(word in text for word in NOT_PLAYING), shows))
    delays = []
    for (pressed, key), (then, _) in pairwise(presses):
        before = [frame for frame in frames if frame[0] < pressed][-1:]
        during = [frame for frame in frames if pressed <= frame[0] < then]
        if before and not before[0][2][key] and all(playing for _, playing, _ in before + during):
            delays.append(next((at for at, _, shows in during if shows[key]), then) - pressed)
    gaps = [b[0] - a[0] for a, b in pairwise(frames) if a[1] and b[1]]
    return delays, gaps


def percentiles(delays):
    median, high = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    return (
        f"median {median * 1000:.0f} ms, 95th percentile {high * 1000:.0f} ms ({len(delays)} keys)"
    )


def bare_keys():
    with python(BARE) as bare:
        bare.until("bare app")
        presses = shuttle(bare, 6)
    delays = [next(at for at, _ in bare.chunks if at > pressed) - pressed for pressed, _ in presses]
    print(f"bare app: key to screen {percentiles(delays)}")


def play(name, arguments, size, seconds, ready="Eat every dot"):
    log = Path(os.environ["PACMAN_TUI_HOME"], "frames")
    timed = {"program": (sys.executable, "-c", TIMED), "FRAME_LOG": str(log)}
    with Terminal("play", *arguments, size=size, **timed) as game:
        game.until(ready)
        game.read(0.5)
        began, cpu, written = time.monotonic(), cpu_seconds(game.process), len(game.output)
        presses = shuttle(game, seconds)
        took = time.monotonic() - began
        load = (cpu_seconds(game.process) - cpu) / took
        rate = (len(game.output) - written) / took / 1000
        memory = sum(process.memory_info().rss for process in game.family()) / 1e6
        played = len(game.chunks)
        game.send("p")
        game.read(1)
        cpu = cpu_seconds(game.process)
        game.read(4)
        paused = (cpu_seconds(game.process) - cpu) / 4
    del game.chunks[played:]
    delays, gaps = responses(game, presses)
    print(f"{name}, {size[0]}x{size[1]}")
    print(f"  {load:.1%} of a core, {rate:.1f} kB/s; paused {paused:.1%}; {memory:.0f} MB in all")
    frames = [tuple(map(float, line.split())) for line in log.read_text().splitlines()]
    gap = max(b - a for (a, moving), (b, _) in pairwise(frames) if moving)
    print(f"  longest gap between frames {gap * 1000:.0f} ms")
    print(f"  longest time with no cell changed {max(gaps) * 1000:.0f} ms")
    if size == (80, 24):
        print(f"  key to screen {percentiles(delays)}")


def peak_memory(name, arguments):
    """The most that the game and its solver hold together, for as long as the solver may run."""
    with Terminal("play", *arguments) as game:
        game.until("Solving")
        end, peak = time.monotonic() + TIME_LIMIT + 5, 0
        while time.monotonic() < end:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in game.family()))
            game.read(0.05)
    print(f"{name}: at most {peak / 1e6:.0f} MB in all until the solver stops")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=12, help="of play in each case")
    parser.add_argument("--starts", type=int, default=9)
    parser.add_argument("--hard", action="store_true", help="also sit out the solver's time limit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so both programs get to write theirs first.
        os.environ |= {"PACMAN_TUI_HOME": home, "PYTHONPYCACHEPREFIX": home}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for terminal, text in ((python(BARE), "bare app"), (Terminal("play"), "Eat every dot")):
            with terminal:
                terminal.until(text)
        room = Path(home, "room.txt")
        room.write_text("\n".join(["#" * 21, *["#" + "." * 19 + "#"] * 19, "#" * 21]))
        hard = ["--maze", str(room), "--ghosts", "4"]
        if options.starts:
            starts(options.starts)
        if options.seconds:
            bare_keys()
            play("default game", ["--seed", "7"], (80, 24), 2 * options.seconds)
            play("big sprites", ["--maze", "classic"], (160, 50), options.seconds)
            play("an open room, while the solver runs", hard, (80, 24), options.seconds, "Solving")
        if options.hard:
            peak_memory("an open room", hard)
            peak_memory("arcade 30x20", ["--seed", "1", "--style", "arcade", "--size", "30x20"])


if __name__ == "__main__":
    main()
