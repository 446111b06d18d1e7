"""Check that each seed still gives its board. Needs only the standard library, on any Python:

python -m tests.maze.fingerprints
"""

import csv
import sys
from hashlib import sha256
from pathlib import Path

from pacman_tui.maze.formats import text
from pacman_tui.maze.source import BoardSpec


def stored():
    """Each pinned request, with the fingerprint of its board."""
    with Path(__file__).with_suffix(".tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            spec = BoardSpec(
                seed=int(row["seed"]),
                style=row["style"] or None,
                size=tuple(map(int, row["size"].split("x"))) if row["size"] else None,
                threshold=int(row["threshold"]) if row["threshold"] else None,
                forty_two=bool(row["42"]),
            )
            yield spec, row["fingerprint"]


def fingerprint(spec):
    return sha256(text.write(spec.load().board).encode()).hexdigest()[:16]


if __name__ == "__main__":
    pinned = list(stored())
    changed = [spec for spec, expected in pinned if fingerprint(spec) != expected]
    for spec in changed:
        print("changed:", *spec.arguments())
    print(f"Python {sys.version.split()[0]}: {len(pinned) - len(changed)} of {len(pinned)} agree")
    sys.exit(bool(changed))
