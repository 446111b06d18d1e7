"""Race any exact PACE solver against ours, on the junction graphs of braid mazes.

    python -m tests.benchmarks.rival_solver 'COMMAND THAT READS .gr AND PRINTS .td'

Both are timed as whole processes, after one run each to warm up, and both answers are checked.
"""

import argparse
import shlex
import sys
from itertools import count, islice
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.source import BoardSpec
from pacman_tui.treewidth.pace import format_gr
from tests.benchmarks.pace_runs import checked_width, our_command, read_td, run


def junction_graphs(directory):
    """Files of 80 to 200 vertices: every maze in that range, from consecutive seeds."""
    for seed in count(1):
        side = 19 + seed % 12
        board = BoardSpec(seed=seed, style="braid", size=(side, side)).load().board
        graph = JunctionGraph.of(board)
        number = {vertex: index for index, vertex in enumerate(graph.vertices, 1)}
        if 80 <= len(number) <= 200:
            path = Path(directory, f"{side}x{side}-{seed}.gr")
            path.write_text(format_gr(len(number), [map(number.get, ends) for ends in graph.edges]))
            yield path, len(number)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "command", nargs="?", help="the other solver; it gets the graph on standard input"
    )
    parser.add_argument("--graphs", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60, help="the limit for each run")
    parser.add_argument("--tiny", action="store_true", help="race ours against itself, once")
    options = parser.parse_args()
    if not (options.command or options.tiny):
        parser.error("give the other solver's command")
    pairs = []
    print(f"{'maze':12} vertices treewidth     ours    rival")
    with TemporaryDirectory() as scratch:
        for path, size in islice(junction_graphs(scratch), 1 if options.tiny else options.graphs):
            own = our_command(path, "--td")
            commands = own, own if options.tiny else shlex.split(options.command)
            for _ in range(1 if pairs else 2):
                ours, rival = (run(command, path, options.seconds, scratch) for command in commands)
            if ours.output is None or "not proved" in ours.output or rival.output is None:
                sys.exit(f"{'the rival' if rival.output is None else 'ours'} failed on {path.stem}")
            width, other = (checked_width(path, *read_td(each.output)) for each in (ours, rival))
            if width != other:
                sys.exit(f"on {path.stem} our width is {width} and the rival's is {other}")
            pairs.append((ours, rival))
            print(f"{path.stem:12} {size:8} {width:9} {ours.seconds:6.2f} s {rival.seconds:6.2f} s")
    for label, field in ("wall time", "seconds"), ("CPU time", "cpu_seconds"):
        ours, rival = (geometric_mean(getattr(pair[i], field) for pair in pairs) for i in (0, 1))
        print(
            f"{label}, geometric mean: ours {ours:.3f} s, rival {rival:.3f} s, "
            f"{rival / ours:.1f} times as fast"
        )
    ours, rival = (max(pair[i].megabytes for pair in pairs) for i in (0, 1))
    print(f"peak memory: ours {ours:.0f} MB, rival {rival:.0f} MB")


if __name__ == "__main__":
    main()
