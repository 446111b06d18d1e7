"""`names.txt` has a line for each module that the first release promised, with its public names."""

from importlib import import_module
from pathlib import Path


def test_every_released_name_still_imports():
    lines = Path(__file__).with_name("names.txt").read_text().splitlines()
    missing = []
    for module, *names in map(str.split, lines):
        found = import_module(module)
        missing += [f"{module}.{name}" for name in names if not hasattr(found, name)]
    assert missing == []
