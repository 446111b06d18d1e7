"""How soon the editor shows a new threshold: python -m tests.benchmarks.editor

On default boards, with real worker processes, from the key that toggles a wall to the new number,
and to the new tree. --tiny makes one edit.
"""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict

from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import EditOptions
from pacman_tui.ui.app import PacmanApp

SEEDS, EDITS = (range(1), 1) if "--tiny" in sys.argv else (range(5), 10)


async def until(holds):
    while not holds():
        await asyncio.sleep(0.004)


async def measure(seed, times):
    app, dice = PacmanApp(EditOptions(BoardSpec(seed=seed))), random.Random(seed)
    async with app.run_test(size=(80, 24)):
        mode = app.screen.mode
        survey = mode.survey
        await until(lambda: survey.thresholds and survey.thresholds.final)
        editor, start = mode.editor, mode.editor.drawing
        walls = [
            w for w in start.showing("#") if [start[t] for t in start.around(w)].count("#") < 3
        ]
        for wall in dice.sample(sorted(walls), EDITS):
            editor.undo()
            editor.move_to(wall)
            began = time.perf_counter()
            app.post_message(events.Key("space", " "))
            await until(lambda: editor.drawing != start and survey.thresholds)
            times["threshold"].append(time.perf_counter() - began)
            await until(lambda: survey.thresholds.tree)
            times["tree"].append(time.perf_counter() - began)
            await until(lambda: survey.thresholds.final)


if __name__ == "__main__":
    times = defaultdict(list)
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as os.environ["PACMAN_TUI_HOME"]:
            asyncio.run(measure(seed, times))
    for name, seconds in times.items():
        print(f"{name:13} median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s")
