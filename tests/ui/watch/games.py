"""Games to watch, shared by the tests."""

import math
from functools import cache
from itertools import islice

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.watch.frames import frames_of
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts


@cache
def facts_of(maze):
    return BoardFacts(BoardSpec(maze=maze).load().board)


def match_on(maze, ghosts, rules="walking", speed=math.inf, hunter="bags", bot="perfect", **more):
    facts, settings = facts_of(maze), Settings(ghosts, rules, speed, **more)
    return Match(
        Engine(facts.board, settings),
        make_hunter(hunter, facts, settings),
        make_pacman(bot, facts, settings),
    )


def first_frames(match, most):
    return list(islice(frames_of(match), most))


def level_of(match):
    match.play_out()
    return Level.of(match, "a test")
