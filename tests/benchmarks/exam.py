"""Whether the examiner passes the manual's hunter, and fails wrong ones, on many boards."""

import argparse
import re
from pathlib import Path

import pacman_tui

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
RIGHT = re.search(r"`walk.py`:\s*```python\n(.*?)```", MANUAL, re.DOTALL)[1]

_NEXT_BAG = "nx.shortest_path(view.tree, bag, ahead[0])[1]"
_MISTAKES = {
    "always the same branch": (
        _NEXT_BAG,
        "next(iter(nx.bfs_tree(view.tree, next(iter(view.tree)))[bag]), bag)",
    ),
    "jumps to a far bag": (_NEXT_BAG, "ahead[-1]"),
    "swaps its guards": ("    return moves", "    return moves[1:] + moves[:1]"),
    "never enters a corridor": (" | {view.pacman}", ""),
    "holds one end of a corridor": (
        "nx.node_boundary(view.graph, territory)",
        "{min(nx.node_boundary(view.graph, territory))}",
    ),
}


def hunter(source):
    """The function in this source, which is run afresh at the start of each game."""
    names = {}

    def play(view):
        if view.round == 0:
            exec(source, names)
        return names["hunter"](view)

    return play


def fixed_moves(board):
    """A hunter that repeats the moves with which `tree` catches `perfect`."""
    (game,) = pacman_tui.simulate(board, rules="flying", trace=True)
    moves = [entry.ghosts for entry in game.trace]
    return lambda view: moves[min(view.round, len(moves) - 1)]


def verdicts(board, rounds=100):
    """For each hunter, the games of the exam that it won, and how many there were."""
    assert all(old in RIGHT for old, _ in _MISTAKES.values())
    hunters = {"the manual's": hunter(RIGHT), "fixed moves": fixed_moves(board)}
    hunters |= {name: hunter(RIGHT.replace(*change)) for name, change in _MISTAKES.items()}
    found = {}
    for name, bot in hunters.items():
        games = pacman_tui.simulate(
            board, rules="flying", pacman="examiner", hunter=bot, rounds=rounds
        )
        found[name] = sum(game.outcome == "caught" for game in games), len(games)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true")
    parser.add_argument("--first-seed", type=int, default=100)
    arguments = parser.parse_args()
    boards = ["slide"]
    if not arguments.tiny:
        boards = ["classic", "classic-small", "slide", "torus"]
        boards += [
            pacman_tui.generate(seed=arguments.first_seed + number, threshold=3 + number % 4)
            for number in range(16)
        ]
    results = [verdicts(pacman_tui.load(board), 20 if arguments.tiny else 60) for board in boards]
    for name in results[0]:
        shares = [won / games for won, games in (result[name] for result in results)]
        print(
            f"{name:28} passes on {shares.count(1):2} of {len(boards)} boards,"
            f" and wins {min(shares):.0%} to {max(shares):.0%} of the games"
        )


if __name__ == "__main__":
    main()
