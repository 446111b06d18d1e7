"""How long the six rungs take a simulated player. This is a model, and no person's time.

`evader` plays the rungs that count dots, and `guide` the rest. In dash the time between rounds is a
guess: see `THINK`.
"""

import argparse
import math
import sys

from pacman_tui.game.scoring import round_seconds
from pacman_tui.modes.ladder import SIX_RUNGS
from pacman_tui.modes.play.dash import BEAT
from pacman_tui.players.roster import make_pacman
from tests.benchmarks.campaign import facts_of

READ = 8.0
"""Seconds for a rung's first words, its closing animation and its last words."""
THINK = 1.5
"""Seconds for each round of dash in which Pac-Man runs."""


def bot_for(rung, game):
    return make_pacman("evader" if rung.goal == "dots" else "guide", game.facts, game.settings)


def played(rung):
    """A rung played by a bot, without a clock."""
    game = rung.session(facts_of(rung.spec), "", None)
    match, bot = game.match, bot_for(rung, game)
    while not match.finish_round(bot(match.view)).halted:
        if rung.is_passed(game) and not rung.enough:
            break
        match.announce()
    return game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true")
    total, failed = 0.0, False
    for number, rung in enumerate(SIX_RUNGS[: 2 if parser.parse_args().tiny else None], 1):
        game = played(rung)
        rounds = game.match.rounds
        if rung.setup.speed == math.inf:
            seconds = sum(BEAT + (THINK if each.steps else 0) for each in rounds)
        else:
            seconds = len(rounds) * round_seconds(rung.setup.speed)
        total += seconds + READ
        failed |= not rung.is_passed(game)
        print(f"rung {number}: {rung.progress(game)} of {rung.target} {rung.goal}, {seconds:.0f} s")
    print(f"with reading: {total:.0f} s")
    sys.exit(failed)


if __name__ == "__main__":
    main()
