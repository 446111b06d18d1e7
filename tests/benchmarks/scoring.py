"""The `clear` game as the model player meets it: waits, fright, escapes and later levels."""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from pacman_tui.game.settings import Settings
from pacman_tui.matches.escapes import is_doomed
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import LIVES, SPEED
from pacman_tui.modes.play.realtime import round_seconds
from pacman_tui.modes.play.session import PlaySession, harder
from pacman_tui.strategy.facts import BoardFacts
from tests.benchmarks.model_player import ModelPlayer

LONGEST_GAME = 300


@dataclass
class Log:
    seconds: float = 0
    frightened: float = 0
    waits: list = field(default_factory=list)
    """From each certain capture to the death."""
    exits_shown: int = 0
    ghosts_eaten: int = 0


class GhostEater(ModelPlayer):
    """The model player, but he runs after frightened ghosts."""

    def goals(self, state, intent):
        prey = [tile for tile, blue in zip(state.ghosts, state.frightened, strict=True) if blue]
        return prey or super().goals(state, intent)


def model_plays(game, seed, player=ModelPlayer, reads_net=True):
    """Let the model play a session's level to its end."""
    settings, log = game.settings, Log()
    stride = round_seconds(settings.speed, settings.level) / settings.speed
    game.take_keys()
    while game.phase == "playing" and log.seconds < LONGEST_GAME:
        model = player(game.facts.board, settings.speed, stride, f"{seed} {game.deaths}", reads_net)
        doomed = None
        while game.phase == "playing" and log.seconds < LONGEST_GAME:
            before = game.state
            if not game.frozen and (key := model.key(before, game.match.intent)):
                game.motion.steer(key, game.clock)
            game.advance(stride)
            if doomed is None and is_doomed(game.match):
                doomed = log.seconds
            assert doomed is None or is_doomed(game.match) or game.state.caught, (
                "it was not certain"
            )
            log.seconds += stride
            log.frightened += stride * any(game.state.frightened)
            log.ghosts_eaten += max(game.state.ghosts_eaten - before.ghosts_eaten, 0)
        if doomed is not None and game.state.caught:
            log.waits.append(log.seconds - doomed)
            log.exits_shown += game.missed is not None
        while game.phase not in ("playing", "between", "over"):
            game.advance(10)
    return log


def report(studies, games, ghosts, level, player):
    settings = harder(Settings(ghosts, speed=SPEED, goal="clear", lives=LIVES), level)
    sessions = [PlaySession(facts, settings, "tree", "") for facts in studies for _ in range(games)]
    logs = [model_plays(game, seed, player) for seed, game in enumerate(sessions)]
    waits, seconds = [wait for log in logs for wait in log.waits], sum(log.seconds for log in logs)
    escapes = [escape for game in sessions for escape in game.match.escapes]
    cleared = sum(game.state.outcome == "cleared" for game in sessions)
    print(
        f"Level {level}, {ghosts} ghosts: {cleared} of {len(logs)} cleared, "
        f"{seconds / len(logs):.0f} s each"
    )
    print(
        f"  {len(waits)} certain captures of {sum(game.deaths for game in sessions)}: "
        f"median wait {median(waits or [0]):.1f} s, longest {max(waits, default=0):.2f} s; "
        f"an exit shown after {sum(log.exits_shown for log in logs)}"
    )
    energizers = sum(len(g.facts.board.energizers) - len(g.state.energizers) for g in sessions)
    print(
        f"  frightened for {sum(log.frightened for log in logs) / seconds:.0%} of the time; "
        f"{sum(log.ghosts_eaten for log in logs)} ghosts eaten on {energizers} energizers"
    )
    for way in ("gap", "energizer"):
        prices = Counter(escape.price for escape in escapes if escape.way == way)
        print(f"  escapes by {way}, by price: {dict(sorted(prices.items()))}")
    points = sum(game.state.score for game in sessions)
    print(f"  escapes made {sum(escape.points for escape in escapes) / points:.0%} of the points")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=40)
    parser.add_argument("--games", type=int, default=5, help="a board")
    parser.add_argument("--ghosts", type=int, nargs="+", default=[4, 5])
    parser.add_argument("--levels", type=int, nargs="+", default=[1])
    parser.add_argument("--chase", action="store_true", help="run after frightened ghosts")
    options = parser.parse_args()
    chosen = [BoardSpec(seed=seed).load() for seed in range(1, options.boards + 1)]
    studies = [BoardFacts(one.board, one.analysis) for one in chosen]
    for ghosts in options.ghosts:
        for level in options.levels:
            report(
                studies, options.games, ghosts, level, GhostEater if options.chase else ModelPlayer
            )


if __name__ == "__main__":
    main()
