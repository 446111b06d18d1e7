"""How long the six rungs take a simulated player. This is a model, and no person's time.

`guide` plays each rung under the threshold, and `larger_side` each at it. In dash the time between
rounds is a guess: see `THINK`.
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


def larger_side(view):
    """As the screen advises: keep to the side of the ghosts' posts that has more dots, or tiles."""
    board, state = view.board, view.state
    reach = view.engine.reachable(state)
    ends = [tile for tile in reach if tile not in view.announced] or [view.pacman]
    side = {}
    for tile in (tile for tile in ends if tile not in side):
        part = board.distances([tile], set(view.announced))
        side |= dict.fromkeys(part, len(state.dots.intersection(part)) if state.dots else len(part))
    near = board.distances(state.dots or [view.pacman], set(view.announced))

    def worth(tile):
        eaten = len(state.dots.intersection(board.steps_to(tile, reach)))
        return side[tile] + eaten, eaten, -near.get(tile, len(board.tiles))

    return board.steps_to(max(ends, key=worth), reach)


def bot_for(rung, game):
    return larger_side if rung.enough else make_pacman("guide", game.facts, game.settings)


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
