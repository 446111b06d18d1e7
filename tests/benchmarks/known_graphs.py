"""Solve a directory of PACE graphs whose treewidths are known, each as a whole process.

    python -m tests.benchmarks.known_graphs DIRECTORY

The directory's expected.tsv has the columns `file` and `treewidth`.
"""

import argparse
import csv
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pacman_tui.treewidth import Bounds
from tests.benchmarks.pace_runs import checked_width, our_command, run


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("directory", type=Path, nargs="?")
    parser.add_argument("--tiny", action="store_true", help="one graph of the tests")
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each graph")
    options = parser.parse_args()
    if options.tiny:
        options.directory = Path(__file__).parents[1] / "data"
        rows = [{"file": "planar-11.gr", "treewidth": 3}]
    elif options.directory:
        with (options.directory / "expected.tsv").open() as table:
            rows = [
                it for it in csv.DictReader(table, delimiter="\t") if it["file"].endswith(".gr")
            ]
    else:
        parser.error("give a directory")
    exact, wrong, runs = 0, 0, []
    with TemporaryDirectory() as scratch:
        for row in rows:
            path = options.directory / row["file"]
            command = our_command(path, "--json", "--time-limit", str(options.seconds))
            result = run(command, path, options.seconds + 30, scratch)
            if result.output is None:
                sys.exit(f"the solver failed on {path}")
            answer = json.loads(result.output)
            bounds = Bounds(**answer["treewidth"])
            width = checked_width(path, answer["bags"], answer["tree"])
            right = bounds.lower <= int(row["treewidth"]) <= bounds.upper == width
            exact += right and bounds.exact and result.seconds <= options.seconds
            wrong += not right
            runs.append(result)
            print(
                f"{row['file']:36} {bounds!s:>18} {len(answer['zones']):3} zones "
                f"{result.seconds:6.2f} s{'' if right else '  WRONG'}"
            )
    print(f"exact within {options.seconds:g} s: {exact} of {len(rows)}; wrong: {wrong}")
    if runs:
        print(
            f"slowest {max(each.seconds for each in runs):.2f} s "
            f"({max(each.cpu_seconds for each in runs):.2f} s of CPU), "
            f"peak memory {max(each.megabytes for each in runs):.0f} MB"
        )
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
