"""The title screen's first frame, and what drawing a frame costs at each scale."""

import argparse
import os
import random
import statistics
import tempfile
import time
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.scene import scene_of
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.draw.canvas import segments
from pacman_tui.ui.draw.painter import Painter
from pacman_tui.ui.draw.profile import TerminalProfile
from tests.benchmarks.terminal import BARE, first_time
from tests.ui.pty import Terminal, python

FRAMES_A_STEP, STEPS_A_ROUND = 4, 3


def title(runs):
    """The first run is not counted: it leaves compiled modules, as installing does."""
    rows = []
    for _ in range(runs + 1):
        with python(BARE) as bare:
            row = [first_time(bare, "bare app")]
        with Terminal() as game:
            rows.append([*row, first_time(game, "keys"), first_time(game, "Treewidth")])
    bare, first, gauge = map(statistics.median, zip(*rows[1:], strict=True))
    print(f"title, medians of {runs}: bare app {bare * 1000:.0f} ms")
    print(f"  first frame {first * 1000:.0f} ms, {first / bare:.2f} times the bare app")
    print(f"  board and threshold {gauge * 1000:.0f} ms")


def scenes(board, steps):
    """Everyone wanders and Pac-Man eats, in a territory that changes every round."""
    dice, engine = random.Random(1), Engine(board, Settings(5))
    state, before = engine.start(), None
    for step in range(steps):
        if step % STEPS_A_ROUND == 0:
            ghosts = state.announced or state.ghosts
            announced = tuple(dice.choice(board.neighbours[tile]) for tile in ghosts)
            state = replace(state, ghosts=ghosts, announced=announced)
            intent = Intent(territory=frozenset(board.distances([state.pacman], limit=12)))
        around = board.neighbours[state.pacman]
        before, tile = state.pacman, dice.choice([t for t in around if t != before] or around)
        state = replace(state, pacman=tile, dots=state.dots - {tile})
        for frame in range(FRAMES_A_STEP):
            share = frame / FRAMES_A_STEP
            progress = (step % STEPS_A_ROUND + share) / STEPS_A_ROUND
            moving = {"pacman_from": before, "pacman_progress": share, "ghost_progress": progress}
            yield scene_of(engine, state, intent, **moving)


def frames(name, spec, columns, rows, steps):
    profile = TerminalProfile()
    painter, shown, costs = Painter(profile), [None] * rows, []
    for scene in scenes(spec.load().board, steps):
        started = time.process_time()
        painted = painter.paint(scene, columns, rows)
        for was, now in zip(shown, painted, strict=True):
            if was != now:
                segments(now, profile)
        shown = painted
        costs.append((time.process_time() - started) * 1000)
    mean, worst = statistics.mean(costs), max(costs)
    print(f"{name:34}{mean:5.2f} ms of CPU a frame, at worst {worst:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    tiny = parser.parse_args().tiny
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"PACMAN_TUI_HOME": home} | ({} if tiny else {"PYTHONPYCACHEPREFIX": home})
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        title(1 if tiny else 9)
    small, huge = BoardSpec(maze="classic-small"), BoardSpec(seed=1, style="braid", size=(200, 200))
    cases = [
        ("21x21 tiles, glyphs, 80x24", small, 44, 21),
        ("21x21 tiles, 5x5 sprites, 120x40", small, 74, 37),
        ("21x21 tiles, 9x9 sprites, 200x60", small, 144, 57),
        ("401x401 tiles, camera, 80x24", huge, 44, 21),
        ("401x401 tiles, camera, 200x60", huge, 164, 57),
    ]
    for case in cases[: 2 if tiny else None]:
        frames(*case, steps=3 if tiny else 150)


if __name__ == "__main__":
    main()
