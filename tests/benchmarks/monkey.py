"""Thousands of random keys and resizes on every screen. Any exception is a failure."""

import argparse
import os
import sys
import tempfile
import traceback

from tests.ui.monkey import MODES, rattle

ACTIONS = 250


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="*", default=MODES, metavar="MODE")
    parser.add_argument("--runs", type=int, default=4, help=f"of {ACTIONS} actions in each mode")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    if options.tiny:
        options.modes, options.runs = ["puzzle"], 1
    failures = 0
    for mode in options.modes:
        met = set()
        for seed in range(options.seed, options.seed + options.runs):
            with tempfile.TemporaryDirectory() as os.environ["PACMAN_TUI_HOME"]:
                try:
                    met |= rattle(mode, ACTIONS, seed)
                except Exception:
                    failures += 1
                    print(f"{mode}, seed {seed}:\n{traceback.format_exc(limit=-6)}")
        print(f"{mode}: {options.runs * ACTIONS} actions on {', '.join(sorted(met))}", flush=True)
    print(f"{failures} failures")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
