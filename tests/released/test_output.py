"""What scripts were written against: each command's output, as the first release printed it.

`output.json` maps each command to what it printed. It is never regenerated. The changelog's
upgrade step is applied: `simulate` is given the hunter that was its default.
"""

import json
import shlex
from pathlib import Path

import pytest

from pacman_tui.cli import main

PINNED = json.loads((Path(__file__).parent / "output.json").read_text(encoding="utf-8"))


def released_part(now, then):
    """A later release may add fields to an object, and nothing else."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: released_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [released_part(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("command", PINNED)
def test_a_released_command_prints_what_it_did(command, capsys):
    was_the_default = command.startswith("simulate") and "--hunter" not in command
    main(shlex.split(command) + ["--hunter", "bags"] * was_the_default)
    printed, pinned = capsys.readouterr().out, PINNED[command]
    if "--json" in command:
        assert released_part(json.loads(printed), json.loads(pinned)) == json.loads(pinned)
    else:
        assert printed == pinned
