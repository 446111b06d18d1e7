"""Following the hint must pass every dash rung under the threshold, and never the last.

The player here is a newcomer: it holds the wait key, and when the wait stops it runs to the
haven if it is not there already. The time is a model's: see `THINK` and `RUN`.
"""

import argparse
import statistics
import sys
from collections import defaultdict

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.options import LadderOptions
from pacman_tui.modes.play.dash import BEAT
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.strategy.study import Study

THINK = 2.0
"""Seconds allowed for a person to read the board at each stop."""
RUN = 3.0
"""Further seconds allowed for steering to the haven by the arrow keys."""
KEY_REPEAT = 1 / 30


def follow_hints(study, ghosts):
    """Play one rung. Gives the outcome, the stops, the runs and the seconds of held waiting."""
    settings = resolve(LadderOptions(rungs="dash"), passed=ghosts - 1).settings(study)
    game = PlaySession(study, settings, "bags", "", study.haven("walking", ghosts))
    game.take_keys()
    dash, now, stops, runs = game.dash, 0.0, 0, 0
    while not game.state.halted:
        if dash.held_up:
            stops += 1
            if game.state.pacman not in dash.safe and dash.safe:
                runs += 1
                dash.run_to(dash.best_safe_tile())
                game.advance(1)
            elif dash.outlook.caught and dash.outlook.refuges:
                runs += 1
                dash.run_to(max(dash.outlook.refuges))
                game.advance(1)
            now += 1
            dash.rest(now)
            game.advance(0.3)
        else:
            now += KEY_REPEAT
            dash.rest(now)
            game.advance(KEY_REPEAT)
    return game.state.outcome, stops, runs, game.state.round * BEAT


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=50)
    results = defaultdict(list)
    wrong = 0
    for seed in range(1, parser.parse_args().boards + 1):
        chosen = BoardSpec(seed=seed).load()
        study = Study(chosen.board, chosen.analysis)
        top = study.threshold("walking").upper
        for ghosts in range(1, top + 1):
            outcome, stops, runs, held = follow_hints(study, ghosts)
            if (outcome == "survived") != (ghosts < top):
                wrong += 1
                print(f"seed {seed}, {ghosts} of {top} ghosts: {outcome}")
            results[ghosts].append((outcome == "survived", stops, runs, held))
    print("rung  passed  stops  runs  modelled seconds (medians)")
    for ghosts, rows in sorted(results.items()):
        passed, stops, runs, _ = zip(*rows, strict=True)
        seconds = statistics.median(held + THINK * s + RUN * r for _, s, r, held in rows)
        print(
            f"{ghosts:4}  {sum(passed):3}/{len(rows):<3}{statistics.median(stops):6.0f}"
            f"{statistics.median(runs):6.0f}{seconds:10.0f}"
        )
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
