"""What a bot, playing either the ghosts or Pac-Man, is shown of the game each round."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pacman_tui.errors import IllegalMove
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class NetView:
    """The *net*: how the ghosts are surrounding Pac-Man, as a bot sees it.

    ``guards`` are the tiles of the ghosts that shut him in, ``territory`` is the tiles left to him,
    and ``gap`` is a junction of ``bag`` that is open because the ghosts are too few.
    """

    bag: frozenset[Tile]
    """The junctions that the ghosts are taking or holding."""
    guards: frozenset[Tile]
    territory: frozenset[Tile]
    gap: Tile | None


class View:
    """All of a position, as a player sees it. Nothing done to a view changes the game."""

    def __init__(
        self,
        engine: Engine,
        state: State,
        net: NetView | None = None,
        get_tree: Callable[[], nx.Graph[frozenset[Tile]]] | None = None,
    ) -> None:
        self.get_tree = get_tree
        """A function that computes `tree`. That takes time, so it is called only if a bot asks."""
        self.net = net
        self.engine = engine
        self.state = state
        self.board = engine.board
        self.rules = engine.settings.rules
        self.speed = engine.settings.speed
        self.round = state.round
        self.pacman = state.pacman
        self.heading: tuple[int, int] = state.heading.value
        self.ghosts = state.ghosts
        self.announced = state.announced or state.ghosts
        self.frightened = state.frightened
        self.eaten = tuple(away > 0 for away in state.away)
        self.dots = state.dots
        self.energizers = state.energizers
        self.score = state.score
        self.lives = state.lives

    @property
    def tree(self) -> nx.Graph[frozenset[Tile]]:
        """The board's tree decomposition. Each node is a bag: a frozenset of tiles."""
        assert self.get_tree is not None, "this view was made for a player that needs no tree"
        return self.get_tree()

    @property
    def graph(self) -> nx.Graph[Tile]:
        return self.board.graph

    @cached_property
    def reachable(self) -> frozenset[Tile]:
        """The tiles that Pac-Man can run to in this round, his own included."""
        return frozenset(self.engine.reachable(self.state))

    def steps_for(self, move: Tile | list[Tile]) -> list[Tile]:
        """A Pac-Man bot's move as steps: a list is kept, and a tile gives a shortest path to it."""
        if isinstance(move, list):
            return move
        state = self.state
        steps = self.board.path(state.pacman, move, self.engine.blockers(state))
        if steps is None or (state.steps is not None and len(steps) > state.steps):
            raise IllegalMove(f"Pac-Man cannot reach {move} from {state.pacman} in this round")
        return steps
