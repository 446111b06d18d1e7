"""Both halves of the theorem on many boards, and the ghosts' figures on classic.

python -m tests.benchmarks.theorem [--boards 200 --rounds 5000]
"""

import argparse
from collections import Counter

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from tests.theorem import trials
from tests.theorem.boards import known, small_board, studied

SMALL = 25


def put_to_the_test(facts, rules, rounds, done):
    threshold, small = facts.threshold(rules), len(facts.board.tiles) <= SMALL
    for name in ("tree", "bags"):
        perfect = make_pacman("perfect", facts, Settings(threshold.upper, rules))
        for runner in (perfect, trials.random_runner(0)):
            trials.hunt(facts, rules, threshold.upper, runner, name=name)
            done["captures within the bound"] += 1
        if small:
            trials.longest_hunt(facts, rules, threshold.upper, name)
            done["captures on every line of play"] += 1
    if ghosts := threshold.lower - 1:
        trials.check_zones(facts, rules, ghosts)
        for hunter in trials.HUNTERS:
            trials.escape(facts, rules, ghosts, hunter, rounds)
            done[f"escapes for {rounds} rounds"] += 1
        if small:
            trials.check_every_ghost_move(facts, rules, ghosts)
            done["escapes on every line of play"] += 1


def report_classic():
    facts, settings = studied("classic"), Settings(4, speed=3, rounds=1_000)
    for rules in ("walking", "flying"):
        bounds = f"tree {facts.bound(rules, 5)}, bags {facts.bags_bound(rules, 5)}"
        print(f"classic, 5 {rules} ghosts: bound for {bounds}")
    caught = 0
    for seed in range(100):
        hunter = make_hunter("bags", facts, settings, seed)
        match = Match(
            Engine(facts.board, settings), hunter, make_pacman("bfs", facts, settings, seed)
        )
        caught += match.play_out().outcome == "caught"
    print(f"classic, 4 ghosts, speed 3: bfs caught in {caught} of 100 games")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--boards", type=int, default=20, help="random boards, after the known ones"
    )
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    if options.tiny:
        return put_to_the_test(studied("ring"), "walking", 20, Counter())
    report_classic()
    boards = [board for board, _ in known()] + [small_board(s) for s in range(options.boards)]
    done = Counter()
    for number, facts in enumerate([studied("classic"), *map(BoardFacts, boards)], 1):
        for rules in ("walking", "flying"):
            put_to_the_test(facts, rules, options.rounds, done)
        if number % 10 == 0 or number > len(boards):
            print(f"{number} boards, no failure: {dict(done)}", flush=True)


if __name__ == "__main__":
    main()
