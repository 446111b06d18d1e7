"""The model player's clear rate on each level of the campaign, and lines that win three stars.

`--lines` searches for the lines again and rewrites tests/data/campaign-lines.json, which a change
to the levels or to the `tree` hunter calls for.
"""

import argparse
import json
from collections import Counter
from copy import copy
from functools import cache
from pathlib import Path

from pacman_tui.modes.campaign import LEVELS
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.play.escapes import is_doomed
from pacman_tui.modes.preparation import ready_board
from tests.benchmarks.scoring import model_plays

LINES = Path(__file__).parents[1] / "data" / "campaign-lines.json"
LONGEST_LINE = 600


@cache
def study_of(spec):
    return ready_board(spec, resolve(LEVELS[0].challenge.options).needs).study


def session_of(challenge):
    return challenge.session(study_of(challenge.spec), "")


def clears(challenge, games):
    """In the dark the model cannot read the net."""
    sessions = [session_of(challenge) for _ in range(games)]
    for seed, game in enumerate(sessions):
        model_plays(game, seed, reads_net=not challenge.dark)
    return sum(game.state.outcome == "cleared" for game in sessions)


def fork(match):
    """A match that can be played on without changing this one."""
    twin = copy(match)
    twin.rounds, twin.escapes, twin._chances = [*match.rounds], [*match.escapes], []
    twin.hunter = hunter = copy(match.hunter)
    pursuit = hunter._pursuit = copy(hunter._pursuit)
    pursuit._came_from, pursuit._turned = {**pursuit._came_from}, {**pursuit._turned}
    if any(match.state.frightened) or any(match.state.away) or match.state.energizers:
        pursuit._random = copy(pursuit._random)
    return twin


def winning_line(level, width):
    """A beam search, a round at a time. Each line has a word of directions for each round."""
    start = session_of(level.challenge).match
    board = start.engine.board
    distances = cache(lambda tile: board.distances([tile]))

    def promise(match):
        state, owed = match.state, max(level.escapes - match.late_escapes, 0)
        food = state.dots | state.energizers
        nearest = min(map(distances(state.pacman).__getitem__, state.dots or food))
        closing = min(match._bags_closed, 2) if owed else 0
        spare = len(state.energizers) * (12 if level.full_team else 2)
        return -len(food) - nearest / 3 - 30 * owed + 6 * closing + spare

    beam = [start]
    for _ in range(LONGEST_LINE):
        children = []
        for match in beam:
            reach = match.engine.reachable(match.state)
            for end in reach.keys() - match.engine.threatened(match.state):
                child = fork(match)
                state = child.finish_round(board.steps_to(end, reach))
                if state.outcome == "cleared" and child.late_escapes >= level.escapes:
                    return " ".join(words(child))
                if not state.halted:
                    child.announce()
                    if not is_doomed(child):
                        children.append(child)
        beam, crowd = [], Counter()
        for child in sorted(children, key=promise, reverse=True):
            kind = child.state.pacman, len(child.state.energizers)
            crowd[kind] += 1
            if crowd[kind] <= 1 + width // 20 and len(beam) < width:
                beam.append(child)
    return None


def words(match):
    here = match.start.pacman
    for moves in match.rounds:
        word = ""
        for tile in moves.steps:
            word, here = word + match.engine.board.direction(here, tile).name[0], tile
        yield word or "-"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", help="by default, all")
    parser.add_argument("--games", type=int, default=30, help="a level")
    parser.add_argument("--lines", action="store_true")
    options = parser.parse_args()
    lines = json.loads(LINES.read_text())
    for level in (LEVELS[number - 1] for number in options.levels or range(1, len(LEVELS) + 1)):
        if options.lines:
            line = next(filter(None, (winning_line(level, width) for width in (6, 20, 60))), None)
            result = f"{len(line.split())} rounds" if line else "NO LINE FOUND"
            lines[level.name] = line
            kept = {level.name: lines.get(level.name) for level in LEVELS}
            LINES.write_text(json.dumps(kept, indent=1) + "\n")
        else:
            result = f"{clears(level.challenge, options.games)} of {options.games} cleared"
        print(f"{level.number:>2} {level.name:<16} {result}", flush=True)


if __name__ == "__main__":
    main()
