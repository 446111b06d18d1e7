"""Running a PACE solver as a whole process, and checking what it prints."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from signal import SIGKILL
from threading import Timer
from time import perf_counter

from pacman_tui.treewidth import Decomposition, validate
from pacman_tui.treewidth.pace import parse_gr


@dataclass(frozen=True)
class Run:
    output: str | None  # None if the process failed or was stopped
    seconds: float
    cpu_seconds: float
    megabytes: float


def our_command(path, *options):
    return [sys.executable, "-m", "pacman_tui", "analyze", "--graph", str(path), *options]


def run(command, path, limit, scratch):
    """Run ``command`` with the graph on its standard input.

    Python keeps its bytecode in ``scratch``, so later runs start as an installed package does.
    """
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(scratch)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with Path(path).open() as graph:
        start = perf_counter()
        with subprocess.Popen(
            command, stdin=graph, stdout=subprocess.PIPE, env=environment, start_new_session=True
        ) as process:
            timer = Timer(limit, os.killpg, (process.pid, SIGKILL))
            timer.start()
            try:
                output = process.stdout.read().decode()
                _, status, usage = os.wait4(process.pid, 0)
            except KeyboardInterrupt:
                os.killpg(process.pid, SIGKILL)
                raise
            finally:
                timer.cancel()
            seconds = perf_counter() - start
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(None if status else output, seconds, usage.ru_utime + usage.ru_stime, megabytes)


def checked_width(path, bags, tree):
    """The width of a decomposition, which must be valid for the graph in ``path``."""
    size, edges = parse_gr(Path(path).read_text())
    decomposition = Decomposition(tuple(map(frozenset, bags)), tuple(map(tuple, tree)))
    validate(range(1, size + 1), edges, decomposition)
    return decomposition.width


def read_td(text):
    """The bags and the tree of a PACE .td file."""
    bags, tree = {}, []
    for first, *rest in filter(None, map(str.split, text.splitlines())):
        if first == "b":
            bags[int(rest[0])] = map(int, rest[1:])
        elif first.isdigit():
            tree.append((int(first) - 1, int(rest[0]) - 1))
    return [bags[number] for number in sorted(bags)], tree
