"""Frame time and memory over one long game, played by an autopilot that cannot run out of lives.

The clock is simulated, at ten frames a second. The board is drawn, but sent to no terminal.
Boards are made in this process, outside the timed frames.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from dataclasses import replace

import psutil

from pacman_tui.maze.board import Direction
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions
from tests.ui.harness import InlinePool, driving
from tests.ui.play.games import way_to_food

STEP = 0.1
SPELLS = 6
STRAY = 0.1
"""The share of frames with a random turn. With none, he can lose each life in the same way."""


class TimedPool(InlinePool):
    spent = 0.0

    def start(self, *arguments):
        began = time.process_time()
        job = super().start(*arguments)
        self.spent += time.process_time() - began
        return job


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    minutes = 0.05 if options.tiny else options.minutes
    workers, dice = TimedPool(), random.Random(0)
    print("minute  level  frame CPU, ms: median  99th percentile  worst   memory, MB")
    with (
        tempfile.TemporaryDirectory() as os.environ["PACMAN_TUI_HOME"],
        driving(PlayOptions(BoardSpec(seed=7)), workers=workers) as game,
    ):
        play = game.mode.game
        game.press("left")

        def frame():
            if play.phase == "playing" and play.state.lives < 3:
                play.match.state = replace(play.state, lives=3)
            stray = dice.random() < STRAY
            if way := dice.choice(list(Direction)) if stray else way_to_food(play):
                play.motion.steer(way, game.now)
            began = time.process_time() - workers.spent
            game.now += STEP
            game.screen.tick()
            return (time.process_time() - workers.spent - began) * 1000

        for spell in range(1, SPELLS + 1):
            times = [game.call(frame) for _ in range(round(minutes * 60 / STEP / SPELLS))]
            print(
                f"{minutes * spell / SPELLS:6.0f}{play.settings.level:7}"
                f"{statistics.median(times):23.2f}{statistics.quantiles(times, n=100)[-1]:17.1f}"
                f"{max(times):7.0f}{psutil.Process().memory_info().rss / 1e6:13.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
