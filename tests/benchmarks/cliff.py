"""Whether the threshold decides the game that Enter starts, as bots and model players meet it."""

import argparse
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from statistics import median

from pacman_tui.game.engine import Engine
from pacman_tui.game.scoring import round_seconds
from pacman_tui.game.settings import LIVES, SPEED, Settings
from pacman_tui.game.view import View
from pacman_tui.matches.match import Match
from pacman_tui.matches.rules import settings_against
from pacman_tui.matches.standing import Standing
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.players.bots.guide import Guide
from pacman_tui.players.roster import make_hunter
from pacman_tui.strategy.facts import BoardFacts
from tests.benchmarks.model_player import GhostEater, ModelPlayer, model_plays
from tests.matches.referee import Referee

LONGEST_GAME = 300
FIRST_SEED = 1001
"""The game was tuned on seeds below 100."""


@cache
def facts_of(**spec):
    chosen = BoardSpec(**spec).load()
    return BoardFacts(chosen.board, chosen.analysis)


def settings_for(facts, short, lives=LIVES):
    ghosts = facts.threshold("walking").upper - short
    return settings_against("tree", facts, Settings(ghosts, "walking", SPEED, "clear", None, lives))


@dataclass
class Game:
    standing: Standing
    match: Match
    lives: list = field(default_factory=list)
    """The seconds and the bags of each life that was lost."""

    events: list = field(default_factory=list)

    @property
    def cleared(self):
        return self.match.state.outcome == "cleared"


def nearest_dot(view):
    """A shortest way to the nearest food, round the ghosts' present and announced tiles."""
    board, state = view.board, view.state
    deadly = [g for g in range(len(view.ghosts)) if state.is_deadly(g)]
    walls = {tiles[g] for g in deadly for tiles in (view.ghosts, view.announced)}
    here, food, steps = view.pacman, set(view.dots | view.energizers), []
    while len(steps) < state.steps:
        reach = board.distances([here], walls)
        goal = next((tile for tile in reach if tile in food and tile != here), None)
        if goal is None:  # with nothing to eat, he keeps away from the ghosts
            goal = max(reach, key=board.distances(walls or [here]).get)
        if goal == here:
            break
        steps.append(here := board.steps_to(goal, reach)[0])
        food.discard(here)
    return steps


class Farmer:
    """Follows the hint, but never eats the last dot, and leaves each net at the last moment."""

    def __init__(self, facts, settings):
        self.guide = Guide(facts, settings)

    def __call__(self, game):
        state, gap = game.match.state, game.standing.gap
        few_left = len(state.dots) <= 3
        seen = replace(state, dots=frozenset()) if few_left else state
        steps = self.guide(View(game.match.engine, seen))
        if gap and gap.closes and gap.closes.rounds <= 1:
            steps = gap.line[0]
        elif gap and few_left and not state.energizers:
            steps = []
        return list(takewhile(lambda tile: not (few_left and tile in state.dots), steps))


def guide_plays(facts, settings):
    guide = Guide(facts, settings)
    return bot_plays(facts, settings, lambda game: guide(game.match.view))


def bot_plays(facts, settings, move):
    match = Match(Engine(facts.board, settings), make_hunter("tree", facts, settings), facts=facts)
    game, seconds, life, bags = Game(Standing(match), match), 0, 0, set()
    while match.state.outcome is None and seconds < LONGEST_GAME:
        if match.state.dying:
            match.respawn()
        match.announce()
        took = round_seconds(1 if match.hurried else settings.speed)
        seconds, life = seconds + took, life + took
        bags.add(match.intent.node)
        if match.finish_round(move(game)).caught:
            game.lives.append((life, len(bags)))
            life, bags = 0, set()
    game.events = match.take_events()
    return game


def person_plays(facts, settings, seed, reads_net=True, player=ModelPlayer):
    session = PlaySession(facts, settings, "tree", "", endless=False)
    game, began, bags = Game(session.standing, session.match), 0, set()
    for _ in model_plays(session, seed, player, reads_net):
        bags.add(session.match.intent.node)
        if session.state.caught:
            game.lives.append((session.played - began, len(bags)))
            began, bags = session.played, set()
    game.events = session.take_events()
    return game


PLAYERS = {
    "nearest-dot bot": lambda *game: bot_plays(*game[:2], lambda it: nearest_dot(it.match.view)),
    "model, reading the net": person_plays,
    "model, ignoring it": lambda *game: person_plays(*game, reads_net=False),
    "model, chasing ghosts": lambda *game: person_plays(*game, player=GhostEater),
}


def play_all(boards, short, player):
    play = PLAYERS[player]
    return [play(facts, settings_for(facts, short), seed) for seed, facts in enumerate(boards)]


def share(games, test):
    hits = sum(map(test, games))
    return f"{hits} of {len(games)} ({hits / len(games):.0%})"


def one_short(boards):
    print("One ghost short:")
    for player in PLAYERS:
        games = play_all(boards, 1, player)
        events = Counter(event.kind for game in games for event in game.events)
        print(
            f"  {player}: cleared {share(games, lambda game: game.cleared)}; "
            f"{events['escape']} slips, {events['lit']} energizers lit, "
            f"{events['ghost']} ghosts eaten on {events['energizer']}"
        )


def enough(boards):
    print("Enough ghosts:")
    for player in list(PLAYERS)[:3]:
        games = play_all(boards, 0, player)
        seconds, bags = zip(*(life for game in games for life in game.lives), strict=True)
        medals = Counter(game.standing.medal for game in games)
        print(
            f"  {player}: cleared {share(games, lambda game: game.cleared)}; "
            f"ate every dot on {share(games, lambda game: not game.match.state.dots)}; "
            f"median life {median(seconds):.1f} s and {median(bags)} bags; "
            f"median share {median(game.standing.share for game in games):.0%}; {dict(medals)}"
        )


def farming(boards):
    ratios, slips = [], []
    for facts in boards:
        settings = settings_for(facts, 1)
        brisk = bot_plays(facts, settings, lambda game: nearest_dot(game.match.view))
        farmed = bot_plays(facts, settings, Farmer(facts, settings))
        if brisk.cleared:
            ratios.append(farmed.match.state.score / brisk.match.state.score)
            slips.append(farmed.match.late_escapes)
    print(
        f"Farming for up to {LONGEST_GAME} s, with a median of {median(slips)} late slips, scores "
        f"{median(ratios):.2f} times the nearest-dot bot's clear, and at most {max(ratios):.2f}"
    )


def other_boards(seeds):
    print("The reading model, one ghost short:")
    kinds = {f"threshold {k}": [facts_of(seed=s, threshold=k) for s in seeds] for k in (3, 4, 6)}
    for name, boards in {**kinds, "classic": [facts_of(maze="classic")] * len(seeds)}.items():
        games = play_all(boards, 1, "model, reading the net")
        print(f"  {name}: cleared {share(games, lambda game: game.cleared)}")


def refereed(facts, short, seed, every):
    """A model's game, with every statement of it checked. Odd seeds read the net."""
    session = PlaySession(facts, settings_for(facts, short), "tree", "", endless=False)
    referee = Referee(session, every)
    for _ in model_plays(session, seed, reads_net=seed % 2):
        referee.look()
    return referee


def truth(boards):
    """Five games a board: three one ghost short, one two short, and one against enough."""
    checked, faults, games = Counter(), [], 0
    for number, facts in enumerate(boards):
        for seed, short in enumerate((1, 1, 1, 2, 0), number):
            if short < facts.threshold("walking").upper:
                referee = refereed(facts, short, seed, every=50)
                checked, games = checked + referee.checked, games + 1
                faults += [(number, short, seed, *fault) for fault in referee.faults]
    print(f"{games} model games, {len(faults)} false statements {faults[:10]}: {dict(checked)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=40)
    parser.add_argument("--truth", action="store_true", help="check what is said, instead")
    parser.add_argument("--tiny", action="store_true")
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + options.boards)
    boards = [facts_of(maze="ring")] if options.tiny else [facts_of(seed=seed) for seed in seeds]
    if options.truth or options.tiny:
        truth(boards)
    if options.truth:
        return
    one_short(boards)
    enough(boards)
    farming(boards)
    if not options.tiny:
        other_boards(seeds)


if __name__ == "__main__":
    main()
