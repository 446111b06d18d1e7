"""How the `tree` hunter plays on default boards, in the game that Enter starts."""

import argparse
from statistics import median

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.play.realtime import RealTime, round_seconds
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from tests.benchmarks.model_player import ModelPlayer
from tests.theorem.trials import bags_walked


def match_of(facts, settings, pacman=None):
    bot = pacman and make_pacman(pacman, facts, settings)
    return Match(Engine(facts.board, settings), make_hunter("tree", facts, settings), bot)


def on_the_tree(facts):
    """Rounds spent on a bag of the board's tree, and rounds with no ghost frightened or eaten."""
    match = match_of(facts, Settings(4, speed=SPEED, goal="clear", lives=3, rounds=400), "evader")
    walked = calm = 0
    while match.state.outcome is None:
        before = match.state
        match.play_round()
        if not any(before.frightened) and not any(before.away):
            calm += 1
            walked += match.intent.tree is facts.tree and match.intent.node is not None
    return walked, calm


def guide_lasts(facts, ghosts, speed, seconds=90):
    settings = Settings(ghosts, speed=speed, rounds=round(seconds / round_seconds(speed)))
    return match_of(facts, settings, "guide").play_out().outcome == "survived"


def model_lasts(facts, seed, reads_net, seconds=60):
    match, stride = match_of(facts, Settings(4, speed=SPEED)), round_seconds(SPEED) / SPEED
    motion, model = RealTime(match), ModelPlayer(facts.board, SPEED, stride, seed, reads_net)
    for tick in range(round(seconds / stride)):
        if key := model.key(match.state, match.intent):
            motion.steer(key, tick * stride)
        motion.advance(stride)
        if match.state.halted:
            return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first board's seed")
    parser.add_argument("--boards", type=int, default=40)
    parser.add_argument("--games", type=int, default=3, help="of the model player, a board")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.boards)
    studies = [BoardFacts(c.board, c.analysis) for c in (BoardSpec(seed=s).load() for s in seeds)]

    for reads_net in (True, False):
        games = [
            model_lasts(facts, f"{seed} {game}", reads_net)
            for seed, facts in zip(seeds, studies, strict=True)
            for game in range(options.games)
        ]
        who = "follows" if reads_net else "ignores"
        print(f"4 ghosts, a model who {who} the net lasts 60 s: {sum(games)} of {len(games)}")
    walked, calm = map(sum, zip(*map(on_the_tree, studies), strict=True))
    print(f"4 ghosts are on a bag of the tree in {walked} of {calm} rounds")
    for rules in ("walking", "flying"):
        bags = sum(len(bags_walked(match_of(s, Settings(5, rules), "perfect"))) for s in studies)
        print(f"5 {rules} ghosts: all {bags} bags were stood on, each next to the one before")
    hunts = [match_of(facts, Settings(5, speed=SPEED), "evader") for facts in studies]
    rounds, bound = median(m.play_out().round for m in hunts), median(m.hunter.bound for m in hunts)
    seconds = rounds * round_seconds(SPEED)
    print(f"5 ghosts catch evader in a median of {seconds:.1f} s ({rounds} rounds; bound {bound})")
    for ghosts, speed in ((4, 3), (4, SPEED), (5, 3)):
        lasted = sum(guide_lasts(facts, ghosts, speed) for facts in studies)
        print(f"{ghosts} ghosts, speed {speed}: guide lasts 90 s on {lasted} of {len(studies)}")


if __name__ == "__main__":
    main()
