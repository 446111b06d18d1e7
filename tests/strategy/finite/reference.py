"""The game as the engine plays it, with no short cuts, to check the solvers against."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product
from pathlib import Path

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings, exact_speed
from pacman_tui.maze.board import Board
from pacman_tui.maze.formats import read_board
from pacman_tui.search.game import attractor

DATA = Path(__file__).parents[2] / "data"


@cache
def known(name):
    return read_board(DATA / f"{name}.txt", tunnels=True).board


def random_board(rng, tiles, width=5, height=4):
    """Grown at random on a torus, so it has tunnels, rooms and dead ends."""
    everything = frozenset(product(range(width), range(height)))
    around = Board(width, height, everything, (0, 0), ((0, 1),)).neighbours
    grown = [(0, 0)]
    while len(grown) < tiles:
        if (tile := rng.choice(around[rng.choice(grown)])) not in grown:
            grown.append(tile)
    return Board(width, height, frozenset(grown), grown[0], (grown[-1],))


def placed(engine, pacman, ghosts, round_=0):
    return replace(engine.start(pacman, ghosts), dots=frozenset(), round=round_)


class Chase:
    """Positions are (phase, Pac-Man, ghosts, announced). A round is two moves."""

    def __init__(self, engine, post):
        self.engine, self.guard = engine, (post,) if post else ()
        speed = engine.settings.speed
        self.period = 1 if speed > 10**6 else exact_speed(speed).denominator
        self.reach = cache(self._reach)

    def outcome(self, position):
        return True if position[1] in position[2] else None

    def attacker_moves(self, position):
        return position[3] is None

    def successors(self, position):
        phase, pacman, ghosts, announced = position
        if announced is None:
            moves = product(*((tile, *self.engine.board.neighbours[tile]) for tile in ghosts))
            return [(phase, pacman, ghosts, team) for team in {tuple(sorted(m)) for m in moves}]
        later = (phase + 1) % self.period
        return [(later, tile, announced, None) for tile in self.reach(phase, pacman, ghosts)]

    def _reach(self, phase, pacman, ghosts):
        return self.engine.reachable(placed(self.engine, pacman, ghosts + self.guard, phase))


@cache
def capture_times(board, ghosts, speed, post=None):
    """By the general attractor: (phase, Pac-Man, ghosts) to rounds, or to None if he is safe."""
    game = Chase(Engine(board, Settings(ghosts + bool(post), speed=speed)), post)
    tiles = sorted(board.tiles)
    starts = [
        (phase, pacman, team, None)
        for phase in range(game.period)
        for team in combinations_with_replacement(tiles, ghosts)
        for pacman in tiles
        if pacman not in (*team, post)
    ]
    distance = attractor(game, starts).distance
    return {start[:3]: distance[start] // 2 if start in distance else None for start in starts}


def forced(engine):
    """A function that says, by trying every step, whether capture is forced within some rounds."""

    @cache
    def caught(state, rounds):
        if state.halted or not rounds:
            return state.dying or state.outcome == "caught"
        neighbours = engine.board.neighbours
        if state.announced is None:
            moves = product(*((tile, *neighbours[tile]) for tile in state.ghosts))
            return any(caught(engine.announce(state, team), rounds) for team in moves)
        seen, todo = {state}, [state]
        for now in todo:
            if not caught(now if now.halted else engine.arrive(now), rounds - 1):
                return False
            for tile in () if now.halted or now.steps == 0 else neighbours[now.pacman]:
                if (after := replace(engine.step(now, tile), heading=now.heading)) not in seen:
                    seen.add(after)
                    todo.append(after)
        return True

    return caught
