"""Steps a second of a game that is played from Python, with random moves on `classic`."""

import argparse
import random
import time

import pacman_tui

GAMES = {
    "Pac-Man against tree": {"hunter": "tree"},
    "Pac-Man against arcade": {"hunter": "arcade"},
    "ghosts against evader": {"side": "ghosts", "pacman": "evader"},
}


def move(view, keywords, chance):
    if "side" in keywords:
        return [chance.choice(view.board.neighbours[ghost]) for ghost in view.ghosts]
    return chance.choice(sorted(view.reachable))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true")
    wanted = 20 if parser.parse_args().tiny else 5_000
    board, chance = pacman_tui.load("classic"), random.Random(0)
    for name, keywords in GAMES.items():
        keywords = keywords | {"ghosts": 4, "speed": 3, "goal": "clear", "rounds": wanted}
        pacman_tui.start(board, **keywords)  # the board is solved once, outside the timing
        steps, games, began = 0, 0, time.process_time()
        while steps < wanted:
            game = pacman_tui.start(board, game_seed=games, **keywords)
            while game.outcome is None:
                game.step(move(game.view, keywords, chance))
            steps, games = steps + game.rounds, games + 1
        rate = steps / max(time.process_time() - began, 1e-3)
        print(f"{name:24} {rate:8,.0f} steps a second, over {games} games")


if __name__ == "__main__":
    main()
