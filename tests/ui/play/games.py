"""Small games with ghosts that do as a test says."""

from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.formats import parse_board
from pacman_tui.players.base import Hunter


class Marching(Hunter):
    """Each ghost keeps to one direction for as long as it can. With none given they all stand."""

    name = "marching"

    def __init__(self, *ways):
        self.ways = ways

    def __call__(self, view):
        ways = self.ways or [None] * len(view.ghosts)
        return [
            (w and view.board.toward(g, w)) or g for g, w in zip(view.ghosts, ways, strict=True)
        ]


def match_on(picture, *ways, start=None, **settings):
    board = parse_board("\n".join(line.strip() for line in picture.strip().splitlines())).board
    engine = Engine(board, Settings(**{"ghosts": len(board.ghosts), **settings}))
    return Match(engine, Marching(*ways), start=replace(engine.start(), **(start or {})))


def way_to_food(game):
    """The first step to the nearest dot that keeps clear of the ghosts, if there is one."""
    state, engine = game.state, game.match.engine
    board, danger = engine.board, engine.blockers(state) | engine.threatened(state)
    reach = board.distances([state.pacman], danger)
    goal = next((t for t in reach if reach[t] and (t in state.dots or t in state.energizers)), None)
    return goal and board.direction(state.pacman, board.descend(goal, reach)[-2])
