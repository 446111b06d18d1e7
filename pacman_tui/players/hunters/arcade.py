"""The four ghosts of the 1980 game, as Jamey Pittman's *The Pac-Man Dossier* describes them.

Each has a target, and takes the exit nearest to it in a straight line. None looks at the maze
beyond its next tile, and none turns back except when the mode changes.

Left out are the red ghost's late burst of speed ("Cruise Elroy"), the shift of the targets when
Pac-Man faces up, the junctions at which ghosts may not turn up, and his slower pace over dots.

The modes are *chase*, in which the targets follow Pac-Man, and *scatter*, in which they are
corners.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import dist
from random import Random

from pacman_tui.game import scoring
from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Board, Direction, Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.pursuit import chase_intent
from pacman_tui.strategy.facts import BoardFacts

# Paces, in tenths of a tile a second.
_PACMAN_PACE, _PACE, _FRIGHTENED_PACE, _TUNNEL_PACE = 76, 71, 47, 38

ARCADE_SPEED = _PACMAN_PACE / _PACE
"""Pac-Man's speed against these ghosts on the arcade's first level."""

_MODE_SECONDS = (7, 20, 7, 20, 5, 20, 5)  # scatter, chase, scatter ... and then chase for good
_RED, _PINK, _CYAN, _ORANGE = range(4)
_SHY_WITHIN = 8
_TUNNEL_LENGTH = 6


class ArcadeHunter(Hunter):
    """Moves the ghosts as the arcade's four do. Any more repeat those four, and set off later."""

    name = "arcade"
    about = "Modelled on the four personalities of the 1980 game."
    own_speed = ARCADE_SPEED

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"arcade hunter {seed}")
        self._board = facts.board
        self._tunnel = tunnel_tiles(facts.board)
        self._changes = [scoring.rounds_in(at, settings.speed) for at in accumulate(_MODE_SECONDS)]
        self._count = settings.ghosts
        self._expected: tuple[Tile, ...] = ()
        self._lives = self._energizers = 0
        self._begin_life()

    def _begin_life(self) -> None:
        self._clock = 0
        self._scattering = True
        self._headings: list[Direction | None] = [None] * self._count
        self._reversing = [False] * self._count
        self._progress = [-2 * (ghost // 4) * _PACE for ghost in range(self._count)]

    def __call__(self, view: View) -> Sequence[Tile]:
        self._keep_time(view)
        state, ghosts = view.state, range(self._count)
        targets = [self._target(view, it) if state.is_deadly(it) else None for it in ghosts]
        moves = [self._move(view, ghost, targets[ghost]) for ghost in ghosts]
        self._expected = tuple(moves)
        self.intent = chase_intent(view, targets, "scatter" if self._scattering else "chasing")
        return moves

    def _keep_time(self, view: View) -> None:
        """Advance the timer for scatter and chase. It stops while ghosts are frightened."""
        state = view.state
        # A life lost in the round that earns the extra one shows only in where the ghosts are.
        sent_home = view.ghosts == view.engine.homes != self._expected and not any(view.eaten)
        if state.lives < self._lives or sent_home:
            self._begin_life()
        scattering = self._scattering
        if not state.fright:
            scattering = bisect_right(self._changes, self._clock) in range(0, len(_MODE_SECONDS), 2)
            self._clock += 1
        if scattering != self._scattering or len(state.energizers) < self._energizers:
            self._reversing = [True] * self._count
        self._scattering = scattering
        self._lives, self._energizers = state.lives, len(state.energizers)

    def _target(self, view: View, ghost: int) -> Tile:
        personality = ghost % 4
        right, bottom = self._board.width - 1, self._board.height
        corner = ((right - 2, -4), (2, -4), (right, bottom), (0, bottom))[personality]
        (x, y), (dx, dy) = view.pacman, view.heading
        if self._scattering:
            return corner
        if personality == _PINK:
            return x + 4 * dx, y + 4 * dy
        if personality == _CYAN:
            red_x, red_y = view.ghosts[ghost - _CYAN + _RED]
            return 2 * (x + 2 * dx) - red_x, 2 * (y + 2 * dy) - red_y
        if personality == _ORANGE and dist(view.ghosts[ghost], view.pacman) < _SHY_WITHIN:
            return corner
        return view.pacman

    def _move(self, view: View, ghost: int, target: Tile | None) -> Tile:
        here = view.ghosts[ghost]
        if view.eaten[ghost]:
            self._headings[ghost] = None
            return here
        pace = _FRIGHTENED_PACE if view.frightened[ghost] else _PACE
        self._progress[ghost] += _TUNNEL_PACE if here in self._tunnel else pace
        if self._progress[ghost] < _PACE:
            return here
        self._progress[ghost] -= _PACE
        return self._step(ghost, here, target)

    def _step(self, ghost: int, here: Tile, target: Tile | None) -> Tile:
        """A ghost's next tile: nearest the target, or random if none. It seldom turns back."""
        exits = {it: tile for it in Direction if (tile := self._board.toward(here, it))}
        heading = self._headings[ghost]
        back = heading.opposite if heading else None
        directions = [direction for direction in exits if direction != back] or list(exits)
        if back in exits and self._reversing[ghost]:
            direction = back
        elif target is None or (heading is None and ghost >= 4):
            direction = self._rng.choice(directions)
        else:
            direction = min(directions, key=lambda it: _squared_distance(here, it, target))
        self._headings[ghost], self._reversing[ghost] = direction, False
        return exits[direction]


def _squared_distance(here: Tile, direction: Direction, target: Tile) -> int:
    """The squared straight-line distance to ``target`` after one step, ignoring tunnels."""
    dx, dy = direction.value
    return (here[0] + dx - target[0]) ** 2 + (here[1] + dy - target[1]) ** 2


def tunnel_tiles(board: Board) -> set[Tile]:
    """The tiles of the straight corridors that lead to where the board's edges wrap round."""
    tunnel = set()
    for mouth, around in board.neighbours.items():
        for other in around:
            if dist(mouth, other) > 1 and (outward := board.direction(mouth, other)):
                tile: Tile | None = mouth
                for _ in range(_TUNNEL_LENGTH):
                    if tile is None or len(board.neighbours[tile]) > 2:
                        break
                    tunnel.add(tile)
                    tile = board.toward(tile, outward.opposite)
    return tunnel
