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
GAME = (
    "import os, sys; sys.path[0] = os.environ['PYTHONPATH'];from pacman_tui.cli import main;main()"
)
HERE = Path(__file__).parents[2]
READY = "READY!"


def game(checkout, *arguments, **options):
    """Each checkout has stored files of its own."""
    home = Path(os.environ["PACMAN_TUI_HOME"], checkout.name)
    where = {"PYTHONPATH": str(checkout), "PACMAN_TUI_HOME": str(home)}
    return Terminal("play", *arguments, program=(sys.executable, "-c", GAME), **where, **options)


def await_game(terminal):
    """In a large window some versions spell the banner in pixels, so the goal will do too."""
    terminal.until(lambda: any(it in terminal.display.text for it in (READY, "Eat every dot")))


def first_time(terminal, text):
    """Seconds from the start until the text is written."""
    terminal.until(lambda: text.encode() in terminal.output)
    seen = b""
    times = (at for at, data in terminal.chunks if text.encode() in (seen := seen + data))
    return next(times) - terminal.started


def starts(checkouts, runs):
    bare, times = [], {checkout: [] for checkout in checkouts}
    for seed in range(1, runs + 1):
        with python(BARE) as terminal:
            bare.append(first_time(terminal, "bare app"))
        for checkout in checkouts:
            with game(checkout, "--seed", str(seed)) as terminal:
                times[checkout].append([first_time(terminal, it) for it in ("keys", READY)])
    unit = statistics.median(bare)
    print(f"start, medians of {runs} seeds: bare app {unit * 1000:.0f} ms")
    for checkout, rows in times.items():
        first, ready = map(statistics.median, zip(*rows, strict=True))
        print(
            f"  {checkout.name}: first frame {first * 1000:.0f} ms ({first / unit:.2f} times),"
            f" ready for keys {ready * 1000:.0f} ms ({ready / unit:.2f} times)"
        )


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def shuttle(terminal, seconds):
    """Run Pac-Man to and fro, so that he never stands. Enter starts a game that has ended."""
    dice, presses = random.Random(1), []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        key = (LEFT, RIGHT)[len(presses) % 2]
        presses.append((time.monotonic(), key))
        terminal.send(key)
        terminal.read(dice.uniform(0.2, 0.3))
        if time.monotonic() - terminal.chunks[-1][0] > 1:
            terminal.send("\r")
    return presses


def facing(display):
    """In a small window, Pac-Man's solid cells are behind the middle of his chin."""
    rows = (display.buffer[y] for y in range(1, display.lines - 2))
    yellow = [(x, cell.data) for row in rows for x, cell in row.items() if cell.bg == "ffff00"]
    solid = [x for x, sign in yellow if sign == " "]
    chin = [x for x, sign in yellow if sign in "▄▅"]
    lean = statistics.mean(solid) - statistics.mean(chin) if solid and len(chin) == 3 else 0
    return None if not 0 < abs(lean) <= 1 else LEFT if lean > 0 else RIGHT


def turn_delays(terminal, presses):
    """From a key to Pac-Man facing that way, for each key that turned him round.

    The output is replayed afterwards, so that this costs the game no time.
    """
    display, frames = Display(terminal.size), []
    for at, data in terminal.chunks:
        display.feed(data)
        frames.append((at, facing(display)))
    delays = []
    for (pressed, key), (then, _) in pairwise(presses):
        before = [way for at, way in frames if at < pressed][-1]
        turned = [at for at, way in frames if pressed <= at < then and way == key]
        if before not in (None, key) and turned:
            delays.append(turned[0] - pressed)
    return delays


def percentiles(delays):
    if len(delays) < 2:
        return "too few to tell"
    median, high = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    return f"median {median * 1000:.1f} ms, 95th percentile {high * 1000:.1f} ms of {len(delays)}"


def bare_keys(seconds):
    with python(BARE) as bare:
        bare.until("bare app")
        presses = shuttle(bare, seconds)
    delays = [next(at for at, _ in bare.chunks if at > pressed) - pressed for pressed, _ in presses]
    print(f"bare app: key to screen {percentiles(delays)}")


def play(checkout, arguments, size, seconds):
    with game(checkout, *arguments, size=size) as terminal:
        await_game(terminal)
        terminal.read(seconds / 20)
        began, cpu, written = time.monotonic(), cpu_seconds(terminal.process), len(terminal.output)
        presses = shuttle(terminal, seconds)
        took = time.monotonic() - began
        load = (cpu_seconds(terminal.process) - cpu) / took
        rate = (len(terminal.output) - written) / took / 1000
        memory = sum(process.memory_info().rss for process in terminal.family()) / 1e6
        terminal.send("p")
        terminal.read(seconds / 12)
        cpu = cpu_seconds(terminal.process)
        terminal.read(seconds / 4)
        paused = (cpu_seconds(terminal.process) - cpu) / (seconds / 4)
    print(
        f"  {checkout.name}: {load:.1%} of a core, {rate:.1f} kB/s;"
        f" paused {paused:.1%}; {memory:.0f} MB in all"
    )
    if size == (80, 24):
        print(f"    key to screen {percentiles(turn_delays(terminal, presses))}")


def slow_link(checkout, pauses):
    """Pause at random moments of a game whose output reaches the terminal at 16 kB/s."""
    dice, delays = random.Random(2), []
    for first in range(0, pauses, 3):
        with game(checkout, "--seed", str(7 + first), size=(160, 48)) as terminal:
            await_game(terminal)
            terminal.read(0.3)
            terminal.rate = 16_000
            for _ in range(min(pauses - first, 3)):
                shuttle(terminal, dice.uniform(0.5, 2))
                pressed, seen = time.monotonic(), len(terminal.output)
                terminal.send("p")
                terminal.until(lambda t=terminal, n=seen: b"paused" in t.output[n:].lower())
                delays.append(terminal.chunks[-1][0] - pressed)
                terminal.read(0.5)
                terminal.send("p")
    middle, longest = statistics.median(delays), max(delays)
    print(f"  {checkout.name}: median {middle:.2f} s, longest {longest:.2f} s of {len(delays)}")


def interruptions(checkout, runs):
    """Ctrl+C at a random instant, from the start of the program on, among other keys."""
    dice, times, ends = random.Random(3), [], []
    for _ in range(runs):
        with game(checkout, "--maze", "ring") as terminal:
            end = time.monotonic() + dice.uniform(0, 1.5)
            while time.monotonic() < end:
                terminal.send(dice.choice([LEFT, RIGHT, "p", "?"]))
                terminal.read(dice.expovariate(100))
            terminal.send(LEFT)
            time.sleep(dice.uniform(0, 0.004))
            pressed = time.monotonic()
            terminal.send("\x03")
            while terminal.child.poll() is None and time.monotonic() < pressed + 5:
                terminal.read(0.005)
            ends.append(time.monotonic() - pressed)
            terminal.read(0.02)
            back = max((at for at, data in terminal.chunks if b"?25h" in data), default=pressed)
            good = terminal.restored and terminal.child.poll() is not None
            times.append(back - pressed if good else float("inf"))
    good = sum(took <= 1 for took in times)
    print(f"  {checkout.name}: {good} of {runs} within a second, the slowest in {max(times):.2f} s")
    print(f"    the program ended within {max(ends):.2f} s")


def peak_memory(name, arguments):
    """The most that the game and its solver hold together, for as long as the solver may run."""
    with game(HERE, *arguments) as terminal:
        end, peak = time.monotonic() + TIME_LIMIT + 10, 0
        while time.monotonic() < end:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in terminal.family()))
            terminal.read(0.05)
    print(f"{name}: at most {peak / 1e6:.0f} MB in all until the solver stops")


def measure(options, home):
    checkouts = [HERE, *([options.beside.resolve()] if options.beside else [])]
    # An installed program has its bytecode, so each program gets to write its own first.
    os.environ |= {"PACMAN_TUI_HOME": home} | (
        {} if options.tiny else {"PYTHONPYCACHEPREFIX": home}
    )
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for checkout in [] if options.tiny else checkouts:
        for terminal, text in ((python(BARE), "bare app"), (game(checkout), READY)):
            with terminal:
                terminal.until(text)
    room = Path(home, "room.txt")
    room.write_text("\n".join(["#" * 21, *["#" + "." * 19 + "#"] * 19, "#" * 21]))
    hard = ["--maze", str(room), "--ghosts", "4"]
    cases = [("default game", ["--seed", "7"], (80, 24))]
    if not options.tiny:
        cases += [("big sprites", ["--maze", "classic"], (160, 50))]
        cases += [("an open room, while the solver runs", hard, (80, 24))]
    if options.starts:
        starts(checkouts, options.starts)
    if options.seconds:
        bare_keys(options.seconds / 2)
    for name, arguments, size in cases if options.seconds else []:
        print(f"{name}, {size[0]}x{size[1]}")
        for checkout in checkouts:
            play(checkout, arguments, size, options.seconds)
    for title, trial, runs in (
        ("a pause shows over 16 kB/s at 160x48", slow_link, options.pauses),
        ("Ctrl+C restores the terminal", interruptions, options.interruptions),
    ):
        if runs:
            print(title)
            for checkout in checkouts:
                trial(checkout, runs)
    if options.hard:
        peak_memory("an open room", hard)
        peak_memory("arcade 30x20", ["--seed", "1", "--style", "arcade", "--size", "30x20"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout, to measure in turn")
    parser.add_argument("--seconds", type=float, default=16, help="of play in each case")
    parser.add_argument("--starts", type=int, default=9)
    parser.add_argument("--pauses", type=int, default=12, help="over a slow link")
    parser.add_argument("--interruptions", type=int, default=0, help="runs ended by Ctrl+C")
    parser.add_argument("--hard", action="store_true", help="also sit out the solver's time limit")
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    if options.tiny:
        vars(options).update(seconds=0.6, starts=1, pauses=1, interruptions=1)
    with tempfile.TemporaryDirectory() as home:
        measure(options, home)


if __name__ == "__main__":
    main()
