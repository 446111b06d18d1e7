"""How often the model player wins each level of the campaign, and a month of daily boards.

`--lines` searches again for any line in tests/data/campaign-lines.json that no longer wins three
stars, which a change to the levels, the rules or the `tree` hunter calls for.
"""

import argparse
import datetime
import json
from functools import cache
from pathlib import Path
from random import Random

from pacman_tui.maze.board import Direction
from pacman_tui.modes.campaign.levels import LEVELS, STAGE
from pacman_tui.modes.daily import challenge_of
from pacman_tui.modes.preparation import Requirements, ready_board
from tests.benchmarks.cliff import guide_plays
from tests.benchmarks.model_player import model_plays

LINES = Path(__file__).parents[1] / "data" / "campaign-lines.json"
DIRECTIONS = {direction.name[0]: direction for direction in Direction}
FIRST_SEED = 1001
"""The levels were tuned on the model's seeds below 100."""
FIRST_DAY = datetime.date(2027, 1, 1)
TRIES = 3_000
LONGEST_LINE = 600


@cache
def facts_of(spec):
    return ready_board(spec, Requirements()).facts


@cache
def in_reach(challenge):
    standing = challenge.session(facts_of(challenge.spec), "").standing
    return standing.dots_in_reach and standing.in_reach


def session_of(challenge):
    game = challenge.session(facts_of(challenge.spec), "")
    game.standing.in_reach = in_reach(challenge)
    return game


def modelled(challenge, seed):
    """A game played by the model, who cannot read the net in the dark."""
    game = session_of(challenge)
    list(model_plays(game, seed, reads_net=not challenge.dark))
    return game


def guided(challenge):
    game = session_of(challenge)
    return guide_plays(game.facts, game.settings).match.state


class Improviser:
    """Runs round the ghosts to a goal, which he picks again at random now and then."""

    def __init__(self, match, late_slips, dice):
        self.match, self.board, self.dice = match, match.engine.board, dice
        self.late_slips, self.until = late_slips, 0

    def goals(self):
        match, state, intent = self.match, self.match.state, self.match.intent
        if state.round >= self.until:
            self.until = state.round + self.dice.randint(3, 40)
            self.plan = self.dice.choice(("eat", "eat", "eat", "leave", "leave", "roam", "wait"))
            self.place = self.dice.choice(sorted(state.dots or self.board.tiles))
        owes = match.late_escapes < self.late_slips or state.slips < match.engine.settings.slips
        leaves = self.plan == "leave" or (owes and self.plan != "roam" and match.prize.late)
        if leaves and intent.gap and intent.phase == "open":
            return set(self.board.neighbours[intent.gap]) - intent.territory
        if self.plan == "roam" and self.place in (state.dots or self.board.tiles):
            return {self.place}
        saves_dots = owes and self.late_slips and (self.plan == "wait" or len(state.dots) < 4)
        return {state.pacman} if saves_dots else state.dots | state.energizers

    def step(self):
        """The next tile, or None to stand. With no way to a goal he keeps clear of the ghosts."""
        state, engine = self.match.state, self.match.engine
        walls = engine.blockers(state) | engine.threatened(state)
        reach, goals = self.board.distances([state.pacman], walls - {state.pacman}), self.goals()
        goal = next((tile for tile in reach if tile in goals and tile not in walls), None)
        goal = goal or max(reach, key=self.board.distances(walls or [state.pacman]).get)
        return None if goal == state.pacman else self.board.steps_to(goal, reach)[0]


def play(level, words, dice=None):
    """Play a line, a word of directions for each round. With ``dice``, improvise to its end."""
    game, line = session_of(level.challenge), []
    match, board = game.match, game.facts.board
    player = Improviser(match, 0 if level.full_team else level.most_late_slips, dice)
    while len(line) < (LONGEST_LINE if dice else len(words)):
        word = words[len(line)].strip("-") if len(line) < len(words) else None
        taken = ""
        while match.state.steps and not match.state.halted and taken != word:
            here = match.state.pacman
            tile = board.toward(here, DIRECTIONS[word[len(taken)]]) if word else player.step()
            if tile is None:
                break
            taken += board.direction(here, tile).name[0]
            match.step(tile)
        line.append(taken or "-")
        if not match.state.halted:
            match.arrive()
        game.deaths += match.state.caught
        if match.state.outcome or (match.state.dying and not level.full_team):
            break
        if match.state.dying:
            match.respawn()
        match.announce()
    return game, line


def merit(level, game):
    """How near a game came to three stars."""
    if level.full_team:
        return min(game.standing.share, level.shares[-1])
    slips = min(game.match.late_escapes, level.most_late_slips)
    return game.standing.share + slips / 4 - 0.05 * game.state.caught


def winning_line(level, known):
    """Keep the best line so far, and improvise again from a random round of it."""
    dice, (game, line) = Random(level.name), play(level, known.split())
    best, best_merit, stale = [], -1, 0
    for _ in range(TRIES):
        if len(level.judge(game).stars) == 3 and game.state.outcome:
            return " ".join(line)
        stale = 0 if merit(level, game) > best_merit else stale + 1
        if merit(level, game) >= best_merit or stale > TRIES // 10:
            best, best_merit = line, merit(level, game)
        back = dice.randint(1, dice.choice((15, 60, len(best) + 1)))
        game, line = play(level, best[:-back] if stale <= TRIES // 10 else [], dice)
        if stale > TRIES // 10:
            best_merit = -1
    return ""


def find_lines(levels):
    for level in levels:
        lines = json.loads(LINES.read_text())
        lines[level.name] = winning_line(level, lines.get(level.name, ""))
        LINES.write_text(json.dumps(lines, indent=1) + "\n")
        rounds = len(lines[level.name].split())
        print(f"{level.number:>2} {level.name:<16}", f"{rounds} rounds" if rounds else "NO LINE")


def win_rates(levels, seeds):
    """A level is won with its first star: a clear, or on each fifth a share of the dots."""
    stages = {}
    for level in levels:
        stars = [len(level.judge(modelled(level.challenge, seed)).stars) for seed in seeds]
        won = sum(map(bool, stars)) / len(stars)
        stages.setdefault((level.number - 1) // STAGE + 1, []).append(won)
        print(f"{level.number:>2} {level.name:<16} won {won:>4.0%}, all stars {stars.count(3)}")
    for stage, rates in stages.items():
        print(f"stage {stage}: won {sum(rates) / len(rates):.0%} of {len(rates) * len(seeds)}")


def dailies(days, seeds):
    """A day that the model never clears is played by `guide`, who follows the hint."""
    clears, won = [], 0
    for day in range(days):
        challenge = challenge_of(FIRST_DAY + datetime.timedelta(day))
        clears.append(sum(modelled(challenge, seed).state.outcome == "cleared" for seed in seeds))
        won += bool(clears[-1]) or guided(challenge).outcome == "cleared"
    print(f"daily: clears of {len(seeds)} on each day from {FIRST_DAY}: {clears}")
    print(f"daily: the model cleared {sum(clears)} games, and {won} of {days} boards were won")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", help="by default, all")
    parser.add_argument("--games", type=int, default=30, help="on each level")
    parser.add_argument("--days", type=int, default=31, help="each played five times")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--lines", action="store_true")
    parser.add_argument("--tiny", action="store_true")
    options = parser.parse_args()
    if options.tiny:
        options.levels, options.games, options.days = [1], 1, 1
    levels = [LEVELS[number - 1] for number in options.levels] or LEVELS
    seeds = range(options.first_seed, options.first_seed + options.games)
    if options.lines:
        find_lines(levels)
    else:
        win_rates(levels, seeds)
        dailies(options.days, seeds[:5])


if __name__ == "__main__":
    main()
