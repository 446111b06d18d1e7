"""How soon the editor shows a new threshold: python -m tests.benchmarks.editor

On default boards, with real worker processes, from the key that toggles a wall to the gauge's
number. A hurried edit is an undo made just then, while the tree is being chosen.
The CPU time is that of the screen and of the solver, each for the same edits.
"""

import asyncio
import random
import statistics
import time
from collections import defaultdict
from itertools import cycle

from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.edit.survey import solve
from pacman_tui.modes.options import EditOptions
from pacman_tui.ui.app import PacmanApp

SEEDS, EDITS = range(5), 10


async def until(holds):
    while not holds():
        await asyncio.sleep(0.004)


async def measure(seed, times):
    app, dice = PacmanApp(EditOptions(BoardSpec(seed=seed))), random.Random(seed)
    async with app.run_test(size=(80, 24)):
        screen = app.screen
        survey, gauge = screen.survey, screen.stage.panel.gauge
        await until(lambda: survey.thresholds and survey.thresholds.final)
        editor, start = screen.editor, screen.editor.drawing
        walls = [
            w for w in start.showing("#") if [start[t] for t in start.around(w)].count("#") < 3
        ]
        for wall, hurried in zip(dice.sample(sorted(walls), EDITS), cycle((False, True))):
            editor.undo()
            editor.move_to(wall)
            began, cpu = time.perf_counter(), time.process_time()
            app.post_message(events.Key("space", " "))
            await until(lambda: editor.drawing != start)
            await until(lambda: survey.thresholds and "Threshold ?" not in gauge.plain)
            times["threshold"].append(time.perf_counter() - began)
            times["screen's CPU"].append(time.process_time() - cpu)
            if hurried:
                began = time.perf_counter()
                app.post_message(events.Key("u", "u"))
                await until(lambda: editor.drawing == start)
                await until(lambda: survey.thresholds and "Threshold ?" not in gauge.plain)
                times["hurried"].append(time.perf_counter() - began)
                await until(lambda: survey.thresholds.final)
                continue
            await until(lambda: survey.thresholds.tree)
            times["tree"].append(time.perf_counter() - began)
            await until(lambda: survey.thresholds.final)
            cpu = time.process_time()
            next(answers := solve(editor.drawing.board))
            times["solver's CPU"].append(time.process_time() - cpu)
            next(answers)
            times["with the tree"].append(time.process_time() - cpu)


if __name__ == "__main__":
    times = defaultdict(list)
    for seed in SEEDS:
        asyncio.run(measure(seed, times))
    for name, seconds in times.items():
        print(f"{name:13} median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s")
