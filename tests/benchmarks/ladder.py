"""How long the six rungs take a simulated player. This is a model, and no person's time.

`guide` plays each rung once. In dash the time between rounds is a guess: see `THINK`.
"""

import math
import sys

from pacman_tui.game.scoring import round_seconds
from pacman_tui.modes.climb import RUNGS, RungSession
from pacman_tui.modes.play.dash import BEAT
from pacman_tui.modes.preparation import Requirements, ready_board
from pacman_tui.players.roster import make_pacman

READ = 8.0
"""Seconds for a rung's first words, its closing animation and its last words."""
THINK = 1.5
"""Seconds for each round of dash in which Pac-Man runs."""


def guided(rung, facts):
    """A rung played by `guide`, without a clock."""
    game = RungSession(facts, rung)
    match = game.match
    match.pacman = make_pacman("guide", game.facts, game.settings)
    while not (match.finish_round().halted or game.won):
        match.announce()
    return game


def main():
    total, wrong = 0.0, False
    for number, rung in enumerate(RUNGS, 1):
        game = guided(rung, ready_board(rung.spec, Requirements()).facts)
        rounds = game.match.rounds
        if rung.speed == math.inf:
            seconds = sum(BEAT + (THINK if each.steps else 0) for each in rounds)
        else:
            seconds = len(rounds) * round_seconds(rung.speed)
        total += seconds + READ
        wrong |= game.won != rung.short
        result = "passed" if game.won else "caught"
        print(f"rung {number}: {result} in {len(rounds)} rounds, {seconds:.0f} s")
    print(f"with reading: {total:.0f} s")
    sys.exit(wrong)


if __name__ == "__main__":
    main()
