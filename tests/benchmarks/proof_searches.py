"""PN, PN² and PN* on the same maze positions, each answer checked against the table.

python -m tests.benchmarks.proof_searches
"""

import os
import sys
import tempfile
import time
import tracemalloc
from random import Random

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.search.proofs import Budget, pn2_search, pn_search, pn_star_search
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import solve_table
from pacman_tui.strategy.tactics.lookahead import MazeGame

SEARCHES = {"PN": pn_search, "PN²": pn2_search, "PN*": pn_star_search}
GHOSTS, SPEED = 2, 1
TINY = "--tiny" in sys.argv
MAZE, POSITIONS, NODES = ("four-pillars", 6, 1_000) if TINY else ("classic-small", 200, 20_000)
SMALL_MEMORY = 500


def questions(engine, game):
    """Positions that the game does not settle at a glance: at the capture time, or one short."""
    table = solve_table(Problem(engine.board, GHOSTS, SPEED), Limits())
    rng, tiles = Random(1), sorted(engine.board.tiles)
    while True:
        pacman, *ghosts = rng.sample(tiles, 1 + GHOSTS)
        if (needed := table.rounds(ghosts)[pacman]) <= 12:
            for rounds in (needed - 1, needed):
                position = game.position(engine.start(pacman, ghosts), rounds)
                if game.outcome(position) is None:
                    yield position, rounds == needed


def run_all(game, sample, budget):
    proofs = {}
    print("search  proved  disproved  open  wrong      nodes  most held  CPU s")
    for name, search in SEARCHES.items():
        began = time.process_time()
        found = proofs[name] = [search(game, position, budget) for position, _ in sample]
        answers = [proof.wins for proof in found]
        wrong = sum(a is (not truth) for a, (_, truth) in zip(answers, sample, strict=True))
        print(
            f"{name:6} {answers.count(True):7} {answers.count(False):10} {answers.count(None):5}"
            f" {wrong:6} {sum(proof.nodes for proof in found):10,}"
            f" {max(proof.peak for proof in found):10,} {time.process_time() - began:6.1f}",
            flush=True,
        )
    return proofs


def run_one(game, position, budget):
    print("search  wins       nodes   held  peak kB")
    for name, search in SEARCHES.items():
        tracemalloc.start()
        proof = search(game, position, budget)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{name:7} {proof.wins!s:5} {proof.nodes:10,} {proof.peak:6,} {peak / 1e3:8.0f}")


def main():
    engine = Engine(BoardSpec(maze=MAZE).load().board, Settings(GHOSTS, speed=SPEED))
    game = MazeGame(engine)
    stream = questions(engine, game)
    sample = [next(stream) for _ in range(POSITIONS)]
    print(f"{POSITIONS} positions on {MAZE}, {GHOSTS} ghosts, speed {SPEED}, {NODES:,} nodes")
    proofs = run_all(game, sample, Budget(NODES))
    index = max(
        (i for i in range(POSITIONS) if all(found[i].wins for found in proofs.values())),
        key=lambda i: proofs["PN"][i].peak,
    )
    print("\nThe proof for which PN holds most, with no limit on memory")
    run_one(game, sample[index][0], Budget())
    print(f"\nThe same, with room for {SMALL_MEMORY} positions")
    run_one(game, sample[index][0], Budget(50 * NODES, SMALL_MEMORY))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_TUI_HOME"]:
        main()
