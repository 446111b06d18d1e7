"""What generating and reading boards costs, in CPU time: python -m tests.benchmarks.mazes"""

import gc
import sys
from statistics import median
from time import process_time

from pacman_tui.maze.formats import hexadecimal, parse_board, text
from pacman_tui.maze.source import BoardSpec

TINY = "--tiny" in sys.argv
TENFOLD = [((5, 4), (20, 10))] if TINY else [((20, 20), (80, 50)), ((80, 50), (200, 200))]


def seconds(job, *arguments):
    gc.collect()
    start = process_time()
    job(*arguments)
    return process_time() - start


def solved(name, seeds, target, **options):
    seeds = 1 if TINY else seeds
    times = [seconds(BoardSpec(seed=seed, **options).load) for seed in range(seeds)]
    print(
        f"{name}, generated and solved, {seeds} seeds: "
        f"median {median(times):.3f} s, worst {max(times):.2f} s{target}"
    )


def braid_costs(size):
    spec = BoardSpec(seed=1, style="braid", size=size)
    board = spec.load().board
    jobs = {
        "generating": (spec.load,),
        "reading text": (parse_board, text.write(board)),
        "reading hex": (parse_board, hexadecimal.write(board)),
    }
    return {name: min(seconds(*job) for _ in range(3)) for name, job in jobs.items()}


def main():
    solved("default board", 100, " (targets 0.3 s and 2 s)")
    solved("arcade, threshold 6", 30, " (target: median 3 s)", threshold=6)
    solved("braid, threshold 6", 15, " (target: median 3 s)", threshold=6, style="braid")
    for small, large in TENFOLD:
        before, after = braid_costs(small), braid_costs(large)
        for name, cost in after.items():
            print(
                f"braid, {name}: {small[0]}x{small[1]} {before[name]:.3f} s, "
                f"{large[0]}x{large[1]} {cost:.3f} s, {cost / before[name]:.1f} times (target 15)"
            )


if __name__ == "__main__":
    main()
