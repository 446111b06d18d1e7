"""Small boards and matches for the tests of the players and of what is stored about them."""

from dataclasses import replace
from functools import cache

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players import roster
from pacman_tui.strategy.facts import BoardFacts

LOOPS = """
#########
#G..o...#
#.##.##.#
....o....
#.##.##.#
#o...P..#
#########
"""


@cache
def facts_of(maze):
    """The facts of a shipped board, or of one drawn as text."""
    return BoardFacts(
        parse_board(maze).board if "\n" in maze else BoardSpec(maze=maze).load().board
    )


def room(width, height):
    """An open rectangle of dots, as text."""
    rows = ["P" + "." * (width - 1), *["." * width] * (height - 1)]
    rows[-1] = rows[-1][:-1] + "G"
    return "\n".join(["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)])


def match_on(maze, hunter, pacman, seed=0, **settings):
    facts, agreed = facts_of(maze), Settings(**settings)
    return Match(
        Engine(facts.board, agreed),
        hunter and roster.make_hunter(hunter, facts, agreed, seed),
        pacman and roster.make_pacman(pacman, facts, agreed, seed),
    )


def without_ghosts(match):
    """Leave the ghosts as harmless eyes for the whole game."""
    match.state = replace(match.state, away=(10**9,) * len(match.state.ghosts))
    return match
