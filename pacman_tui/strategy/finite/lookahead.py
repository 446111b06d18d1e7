"""Proof search put to work on the engine's states."""

from collections.abc import Iterable, Iterator
from itertools import product

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.search.depth_first import Prover
from pacman_tui.search.game import INFINITE
from pacman_tui.strategy.finite.maze_game import MazeGame

Steps = tuple[Tile, ...]

_MEMORY = 300_000
_NEAR = 20


class OutOfNodes(Exception):
    """A question was left open."""


class Lookahead:
    """Exact answers about a `MazeGame`, for as long as ``nodes`` lasts."""

    def __init__(self, engine: Engine, exits: Iterable[Tile] = (), nodes: int = INFINITE) -> None:
        self.nodes = nodes
        self._game = MazeGame(engine, exits)
        self._prover = Prover(self._game, _MEMORY)

    def is_forced(self, state: State, rounds: int) -> bool:
        """Whether the ghosts can force a capture within ``rounds``, any begun one included."""
        proof = self._prover.prove(self._game.position(state, rounds), self.nodes)
        self.nodes -= proof.nodes
        if proof.wins is None:
            raise OutOfNodes
        return proof.wins

    def capture_time(self, state: State, limit: int) -> int | None:
        """The fewest rounds that force a capture, or None if ``limit`` rounds do not."""
        if not self.is_forced(state, limit):
            return None
        return next(rounds for rounds in range(limit + 1) if self.is_forced(state, rounds))


def runs(engine: Engine, state: State) -> Iterator[Steps]:
    """A shortest way to each tile that Pac-Man can reach in this round, nearest first."""
    reach = engine.reachable(state)
    for tile in reach:
        yield tuple(engine.board.steps_to(tile, reach))


def announcements(engine: Engine, state: State) -> Iterator[tuple[Tile, ...]]:
    """Every move of walking ghosts, the ones that close in on Pac-Man first."""
    board = engine.board
    distances = board.distances([state.pacman], limit=_NEAR)
    moves = ((tile, *board.neighbours[tile]) for tile in state.ghosts)
    return product(*(sorted(tiles, key=lambda t: distances.get(t, _NEAR)) for tiles in moves))
