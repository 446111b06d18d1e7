"""The model player's clear rate on each level of the campaign, and lines that win three stars.

`--lines` searches for the lines again and rewrites tests/data/campaign-lines.json, which a change
to the levels or to the `tree` hunter calls for.
"""

import argparse
import json
from collections import Counter
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

from pacman_tui.modes.campaign.levels import LEVELS
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.preparation import ready_board
from tests.benchmarks.model_player import ModelPlayer, model_plays

LINES = Path(__file__).parents[1] / "data" / "campaign-lines.json"
ROUNDS_A_TRY = 8
TRIES = 4_000
LONGEST_LINE = 400


@cache
def facts_of(spec):
    return ready_board(spec, resolve(LEVELS[0].challenge.options).needs).facts


def session_of(challenge):
    return challenge.session(facts_of(challenge.spec), "")


def clears(challenge, games):
    """In the dark the model cannot read the net."""
    sessions = [session_of(challenge) for _ in range(games)]
    for seed, game in enumerate(sessions):
        list(model_plays(game, seed, reads_net=not challenge.dark))
    ends, deaths = Counter(game.state.outcome for game in sessions), sum(g.deaths for g in sessions)
    return (
        f"{ends['cleared']:>3} of {games} cleared, {ends[None]} out of time;"
        f" caught {deaths / games:.1f} times a game"
    )


class Planner(ModelPlayer):
    """The model player with a plan: to wait for late escapes, or to run for an energizer."""

    def __init__(self, match, level, dice):
        settings = match.engine.settings
        super().__init__(match.engine.board, settings.speed, 1, dice.random(), reads_net=True)
        self.match, self.level = match, level
        self.plan = dice.choice(("eat", "greed", "save", "wait", "wait", "energizer", "roam"))
        self.somewhere = dice.choice(sorted(self.board.tiles))

    @property
    def owed(self):
        return self.level.most_escapes - self.match.late_escapes

    def waits(self):
        """Stand still, and so keep some dots, until the net has closed enough to pay."""
        match, state = self.match, self.match.state
        if self.plan != "wait" or self.owed <= 0 or not match.prize.points:
            return False
        near = self.distances(state.pacman)
        return not match.prize.late and all(near[tile] > 2 for tile in state.announced)

    def goals(self, state, intent):
        match, inside = self.match, intent.territory or self.board.tiles
        energizers, dots = state.energizers & inside, state.dots & inside
        if self.plan == "roam":
            return [self.somewhere]
        if self.plan == "greed":
            return state.dots or state.energizers
        if self.owed > 0 and self.plan != "eat":
            if intent.gap and match.prize.late:
                return set(self.board.neighbours[intent.gap]) - inside or [intent.gap]
            far = self.distances(intent.gap or state.ghosts[0])
            return dots or [max(inside, key=far.get)]
        if self.plan == "save" and not intent.gap and dots:
            return dots
        return (self.plan == "energizer" and energizers) or super().goals(state, intent)


def fork(match):
    """A match that can be played on without changing this one."""
    shared = (match.engine, match.engine.board, match.hunter.walk, match.hunter.walk.tree)
    shared += (match.start, match.state, match.intent, *match.rounds, *match.rounds_with_gap)
    return deepcopy(match, {id(thing): thing for thing in shared})


def steps_on_the_clock(match):
    """Frightened ghosts quicken the beat, which is then sure to leave time for only one step."""
    state = match.state
    return state.steps if any(map(state.is_deadly, range(len(state.ghosts)))) else 1


def play_on(match, player):
    """A few rounds, a step at a time. False if the game is lost."""
    for _ in range(ROUNDS_A_TRY):
        unused = match.state.steps - steps_on_the_clock(match)
        while match.state.steps > unused and not (match.state.halted or player.waits()):
            way = player.choose(match.state.pacman, match.state, match.intent)
            player.held = way
            match.step(player.board.toward(match.state.pacman, way))
        if match.state.halted or match.arrive().halted:
            break
        match.announce()
    return not (match.state.caught or match.hurried)


def winning_line(level):
    """Play on, and after a failure go back, further each time. A word of directions a round."""
    dice, saves = Random(level.name), [session_of(level.challenge).match]
    failures = furthest = 0
    for _ in range(TRIES):
        match = fork(saves[-1])
        alive = play_on(match, Planner(match, level, dice))
        if match.state.outcome == "cleared" and match.late_escapes >= level.most_escapes:
            return " ".join(words(match))
        if alive and not match.state.halted:
            saves.append(match)
            if len(saves) > furthest:
                failures, furthest = 0, len(saves)
            if match.state.round < LONGEST_LINE:
                continue
            failures = 2 * len(saves)
        failures += 1
        del saves[max(len(saves) - dice.randint(0, failures // 2), 1) :]
        if len(saves) == 1:
            failures = furthest = 0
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
    for level in (LEVELS[number - 1] for number in options.levels or range(1, len(LEVELS) + 1)):
        if options.lines:
            line = winning_line(level)
            result = f"{len(line.split())} rounds" if line else "NO LINE FOUND"
            lines = json.loads(LINES.read_text()) | {level.name: line}
            kept = {level.name: lines.get(level.name) for level in LEVELS}
            LINES.write_text(json.dumps(kept, indent=1) + "\n")
        else:
            result = clears(level.challenge, options.games)
        print(f"{level.number:>2} {level.name:<16} {result}", flush=True)


if __name__ == "__main__":
    main()
