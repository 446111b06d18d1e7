"""The searches, bounds and certificates of ``solve`` against the exhaustive tables.

python -m tests.benchmarks.agreement [--boards 200]
"""

import argparse
import os
import tempfile
from collections import Counter

from tests.strategy.finite.agreement import compare


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--tiny", dest="boards", action="store_const", const=1)
    counts = Counter()
    for seed in range(parser.parse_args().boards):
        with tempfile.TemporaryDirectory() as home:
            os.environ["PACMAN_TUI_HOME"] = home
            counts += compare(seed)
        counts["boards"] += 1
        print(f"\r{seed + 1}", end="", flush=True)
    print("\rNo disagreement.")
    for name, count in sorted(counts.items()):
        print(f"{count:6,} {name}")


if __name__ == "__main__":
    main()
