"""Whether following the hints wins every duel for the side that the theorem favours."""

import argparse
import random
import statistics
import time

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.duel import SIDES, Duel
from pacman_tui.strategy.facts import BoardFacts


def duels_by_hints(facts, waits=None):
    """Every side, at the threshold and with one ghost fewer, played to the end."""
    enough = facts.threshold("flying").upper
    for ghosts in (enough - 1, enough):
        for side in SIDES:
            duel = Duel(facts, ghosts, side)
            while not duel.over:
                began = time.process_time()
                duel.hint()
                duel.confirm()
                if waits is not None:
                    waits.append(time.process_time() - began)
            yield duel


def survives_carelessly(facts, dice):
    """Against one ghost too few, running to any tile on which no ghost is about to land."""
    duel = Duel(facts, facts.threshold("flying").upper - 1, "pacman")
    while not duel.over:
        entry = duel.input
        entry.point(dice.choice(sorted(entry.reachable - entry.landings) or [entry.spot]))
        duel.confirm()
    return duel.survived


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=50)
    parser.add_argument("--tiny", action="store_true", help="one board, to see that this runs")
    arguments = parser.parse_args()
    boards = 1 if arguments.tiny else arguments.boards
    played, wrong, careless, waits, countdowns = 0, [], 0, [], []
    for seed in range(1, boards + 1):
        chosen = BoardSpec(seed=seed).load()
        facts = BoardFacts(chosen.board, chosen.analysis)
        countdowns.append(facts.countdown("flying"))
        for duel in duels_by_hints(facts, waits):
            played += 1
            if duel.survived == duel.enough:
                wrong.append((seed, duel.side, duel.engine.settings.ghosts))
        careless += survives_carelessly(facts, random.Random(seed))
    print(f"{played - len(wrong)} of {played} duels on {boards} boards went as the theorem says")
    print(f"countdown: {min(countdowns)} to {max(countdowns)} rounds")
    print(f"a Pac-Man who runs at random survives one ghost too few on {careless} of {boards}")
    median, longest = statistics.median(waits) * 1000, max(waits) * 1000
    print(f"a hint and its round: median {median:.0f} ms of CPU, longest {longest:.0f} ms")
    if wrong:
        raise SystemExit(f"went the other way (seed, side, ghosts): {wrong}")


if __name__ == "__main__":
    main()
