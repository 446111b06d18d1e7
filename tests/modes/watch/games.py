"""Games to watch, shared by the tests."""

import math
from functools import cache
from itertools import islice

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.watch.frames import frames_of
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from tests.storage.recordings import last_game_path, write_recording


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


@cache
def ring_level(**more):
    return level_of(match_on("ring", 2, speed=2, hunter="tree", bot="evader", **more))


@cache
def dawdler():
    """One ghost can never catch him on a ring, but he stands still until it does."""
    board = facts_of("ring").board
    match = Match(Engine(board, Settings(1, speed=math.inf)))
    while not match.state.halted:
        match.announce(board.path(match.state.ghosts[0], match.state.pacman)[:1])
        match.arrive()
    return Level.of(match, "ring")


def store_last_game(*levels, command="pacman-tui play --maze ring"):
    last_game_path().parent.mkdir(parents=True, exist_ok=True)
    write_recording(last_game_path(), Recording(levels, command))


def play_to_the_end(host):
    for _ in range(2000):
        if not host.mode.moving:
            return
        host.advance(1, step=1)
    raise AssertionError("the game has no end")
