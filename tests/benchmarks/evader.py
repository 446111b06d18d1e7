"""How long `evader` and `bfs` last against `bags` at speed 3 on default boards.

Run ``python -m tests.benchmarks.evader``. One life, no energizers, game seed = board seed.
"""

import time
from statistics import median, quantiles

import click

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players import roster
from pacman_tui.strategy.facts import BoardFacts


def play(facts, settings, bot, seed, thinking):
    """The rounds that the bot lasts. Adds the CPU time of each of its moves to ``thinking``."""
    match = Match(
        Engine(facts.board, settings),
        roster.make_hunter("bags", facts, settings, seed),
        roster.make_pacman(bot, facts, settings, seed),
    )
    while match.state.outcome is None:
        match.announce()
        began = time.process_time()
        steps = match.steps_for()
        thinking.append(1000 * (time.process_time() - began))
        if not match.run(steps).halted:
            match.arrive()
    return match.state.round


@click.command()
@click.option("--boards", default=50, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--rounds", default=200, show_default=True, help="A game is stopped here.")
@click.option("--tiny", is_flag=True)
def main(boards, first_seed, rounds, tiny):
    boards, rounds = (1, 20) if tiny else (boards, rounds)
    lasted = {(short, bot): [] for short in (1, 0) for bot in ("evader", "bfs")}
    bounds = []
    thinking = {"evader": [], "bfs": []}
    for seed in range(first_seed, first_seed + boards):
        chosen = BoardSpec(seed=seed).load()
        facts = BoardFacts(chosen.board, chosen.analysis)
        bounds.append(facts.bags_bound("walking", facts.threshold("walking").upper))
        for (short, bot), games in lasted.items():
            settings = Settings(facts.threshold("walking").upper - short, speed=3, rounds=rounds)
            games.append(play(facts, settings, bot, seed, thinking[bot]))
    print(f"Median rounds lasted on {boards} boards (target: a ratio of at least 2)")
    for short, label in ((1, "one under the threshold"), (0, "at the threshold")):
        evader, bfs = lasted[short, "evader"], lasted[short, "bfs"]
        by_board = median(ours / theirs for ours, theirs in zip(evader, bfs, strict=True))
        print(
            f"{label:>24}: evader {median(evader):g}, bfs {median(bfs):g},"
            f" ratio {median(evader) / median(bfs):.2f} (median by board {by_board:.2f});"
            f" evader lasted all {rounds} rounds in {evader.count(rounds)}"
        )
    print(
        f"At the threshold nobody outlasts the proved bound, whose median is {median(bounds):g},"
        f" so no ratio there can pass {median(bounds) / median(lasted[0, 'bfs']):.2f}"
    )
    times = thinking["evader"]
    print(f"evader's move: median {median(times):.1f} ms, 99% {quantiles(times, n=100)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
