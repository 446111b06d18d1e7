"""Time and memory of ``solve``, whole process, each case from an empty cache.

python -m tests.benchmarks.tables [--long]

``--long`` adds three and four ghosts on classic: a quarter of an hour and 3 GB.
It needs a POSIX system.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pacman_tui.maze.source import BoardSpec

CLASSIC = BoardSpec(maze="classic")
HUNDRED_TILES = BoardSpec(seed=1, style="braid", size=(7, 7))
CASES = [
    *((CLASSIC, 2, speed, "--table") for speed in ("1", "2")),
    *((HUNDRED_TILES, 3, speed, "--table") for speed in ("1", "3", "inf")),
    (CLASSIC, 4, "5"),
]
LONG_CASES = [
    *((CLASSIC, 3, speed) for speed in ("3", "4")),
    *((CLASSIC, 4, speed) for speed in ("40", "14", "12")),
    (CLASSIC, 3, "3", "--table"),
    (CLASSIC, 4, "5", "--memory", "8", "--certify", os.devnull),
]


def measure(spec, ghosts, speed, *more):
    options = [*spec.arguments(), "--ghosts", str(ghosts), "--speed", speed, *more, "--json"]
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "pacman_tui", "solve", *options],
            stdout=subprocess.PIPE,
            env=os.environ | {"PACMAN_TUI_HOME": home},
        ) as process:
            output = process.stdout.read()
            *_, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        stored = sum(path.stat().st_size for path in Path(home).rglob("*.solved"))
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{len(spec.load().board.tiles):5} {ghosts:6} {speed:>5} {json.loads(output)['winner']:>7}"
        f" {wall:7.1f} {usage.ru_utime + usage.ru_stime:6.1f} {peak / 1e6:8.0f}"
        f" {stored / 1e6:8.1f}  {' '.join([*spec.arguments(), *more])}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--tiny", action="store_true")
    options = parser.parse_args()
    cases = [(BoardSpec("ring"), 2, "1")] if options.tiny else CASES + LONG_CASES * options.long
    print("tiles ghosts speed  winner  wall s  CPU s  peak MB  file MB  board")
    for case in cases:
        measure(*case)


if __name__ == "__main__":
    main()
