"""How ghosts with no plan chase and flee, and two hunters (ghost players) that do only that.

Walking ghosts move one tile a round. Flying ghosts may land on any tile.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Board, Tile
from pacman_tui.players.base import Hunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent, Phase
from pacman_tui.strategy.team import GhostMove

_SHARED_TILE = 3
"""The extra cost, in steps, of a tile on a ghost's path, for each other ghost routed over it."""
_TURNING_BACK = 6
_ROUNDS_BETWEEN_TURNS = 6
_FAR = 60
"""A ghost further away than this only heads for where Pac-Man last was, to save searching."""
_MOST_CLAIMS = 8
_BOLT = 12
"""How many steps ahead a frightened ghost looks for a refuge."""


class Pursuit:
    """Steers the ghosts that chase, so that they spread over Pac-Man's exits."""

    def __init__(self, board: Board, random: Random) -> None:
        self._board, self._random = board, random
        self._came_from: dict[int, Tile] = {}
        self._turned: dict[int, int] = {}
        self._measured: dict[Tile, int] = {}
        self._measured_in = -_FAR

    def notice(self, view: View, announced: Iterable[Tile]) -> None:
        """Record each ghost's move to its ``announced`` tile, to know later when it turns back."""
        for ghost, (here, there) in enumerate(zip(view.ghosts, announced, strict=True)):
            if there != here:
                if there == self._came_from.get(ghost):
                    self._turned[ghost] = view.round
                self._came_from[ghost] = here

    def may_turn_back(self, view: View, ghost: int) -> bool:
        return view.round - self._turned.get(ghost, -_ROUNDS_BETWEEN_TURNS) >= _ROUNDS_BETWEEN_TURNS

    def turns_back(self, ghost: int, tile: Tile) -> bool:
        return tile == self._came_from.get(ghost)

    def moves(self, view: View, ghosts: list[int]) -> dict[int, GhostMove]:
        if not ghosts:
            return {}
        return self._swoop(view, ghosts) if view.rules == "flying" else self._walk(view, ghosts)

    def _swoop(self, view: View, ghosts: list[int]) -> dict[int, GhostMove]:
        """Send flying ghosts to Pac-Man's tile and to the junctions nearest to him."""
        near = self._board.distances([view.pacman], limit=_FAR)
        around = self._board.neighbours
        spots = sorted(near, key=lambda tile: tile != view.pacman and len(around[tile]) < 3)
        moves = {}
        for ghost in ghosts:
            tile = next((spot for spot in spots if spot != view.ghosts[ghost]), view.pacman)
            spots = [spot for spot in spots if spot != tile]
            moves[ghost] = GhostMove(tile, "chase", tile)
        return moves

    def _walk(self, view: View, ghosts: list[int]) -> dict[int, GhostMove]:
        near = self._board.distances([view.pacman], limit=_FAR)
        claims: Counter[Tile] = Counter()
        moves = {}
        for rank, ghost in enumerate(sorted(ghosts, key=lambda g: near.get(view.ghosts[g], _FAR))):
            here = view.ghosts[ghost]
            if here in near and rank < _MOST_CLAIMS:
                path = self._path(view, ghost, near, claims)
                claims.update(path[1:-1])
                moves[ghost] = GhostMove(path[1], "chase", self._exit_cut_off(path))
            else:
                distances = near if here in near else self._recent_distances(view)
                moves[ghost] = GhostMove(self._downhill(ghost, here, distances), "chase", None)
        return moves

    def _recent_distances(self, view: View) -> dict[Tile, int]:
        """Each tile's distance from where Pac-Man was a short while ago."""
        if not 0 <= view.round - self._measured_in < _FAR // 2:
            self._measured, self._measured_in = self._board.distances([view.pacman]), view.round
        return self._measured

    def _downhill(self, ghost: int, here: Tile, distances: dict[Tile, int]) -> Tile:
        """The tile next to ``here`` that is nearest to Pac-Man, turning back only at a dead end."""
        onward = {
            t: (self.turns_back(ghost, t), distances.get(t, _FAR + 1), self._random.random())
            for t in self._board.neighbours[here]
        }
        return min(onward, key=onward.__getitem__)

    def _exit_cut_off(self, path: list[Tile]) -> Tile:
        """The last junction on a ghost's path to Pac-Man: the way out that it will block."""
        around = self._board.neighbours
        return next((tile for tile in path[-2:0:-1] if len(around[tile]) > 2), path[-1])

    def _path(
        self, view: View, ghost: int, within: dict[Tile, int], claims: Counter[Tile]
    ) -> list[Tile]:
        """A ghost's path to Pac-Man through the tiles ``within``, ends included.

        U-turns cost extra, as do tiles on other ghosts' paths, which ``claims`` counts.
        """
        around, start = self._board.neighbours, view.ghosts[ghost]
        back = _TURNING_BACK if self.may_turn_back(view, ghost) else 10 * len(around)
        came_from = {start: start}
        heap: list[tuple[float, Tile, Tile]] = []
        for tile in around[start]:
            cost = self._random.random() + _SHARED_TILE * claims[tile]
            heappush(heap, (cost + back * self.turns_back(ghost, tile), tile, start))
        while view.pacman not in came_from:
            cost, tile, before = heappop(heap)
            if tile not in came_from:
                came_from[tile] = before
                for near in around[tile]:
                    if near in within and near not in came_from:
                        heappush(heap, (cost + 1 + _SHARED_TILE * claims.get(near, 0), near, tile))
        path = [view.pacman]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        if self.turns_back(ghost, path[-2]) and not self.may_turn_back(view, ghost):
            return [start, next((t for t in around[start] if t != path[-2]), path[-2])]
        return path[::-1]


def chase_intent(view: View, targets: Sequence[Tile | None], phase: Phase = "chasing") -> Intent:
    """The `Intent` of ghosts with no plan: deadly ones chase ``targets``, and the others flee."""
    deadly = [view.state.is_deadly(ghost) for ghost in range(len(targets))]
    return Intent(
        "fleeing" if any(view.frightened) else phase,
        roles=tuple("chase" if hunts else "flee" for hunts in deadly),
        targets=tuple(it if hunts else None for it, hunts in zip(targets, deadly, strict=True)),
    )


def flee(view: View, ghost: int, rng: Random) -> Tile:
    """The next tile of a ghost that is frightened or has been eaten.

    A frightened ghost moves away from Pac-Man at two thirds of its pace, as in the arcade, and
    stays put where every step would bring it nearer. The engine itself takes an eaten ghost home.
    """
    here = view.ghosts[ghost]
    if view.eaten[ghost] or (view.round + ghost) % 3 == 2:
        return here
    distances = _distances_from(view.board, view.pacman)
    further = [tile for tile in view.board.neighbours[here] if distances[tile] > distances[here]]
    return rng.choice(further) if further else here


def bolt(view: View, ghost: int) -> Tile:
    """A frightened ghost's next tile, at full pace towards a refuge it reaches before Pac-Man."""
    here, board = view.ghosts[ghost], view.board
    if view.eaten[ghost]:
        return here
    danger = _distances_from(board, view.pacman)
    steps = board.distances([here], [view.pacman], _BOLT)
    refuge = max(
        (tile for tile in steps if steps[tile] < danger[tile]), key=danger.__getitem__, default=here
    )
    return board.steps_to(refuge, steps)[0] if refuge != here else here


@lru_cache(maxsize=1)
def _distances_from(board: Board, tile: Tile) -> dict[Tile, int]:
    return board.distances([tile])


class SimpleHunter(Hunter):
    """A base for hunters with no plan. It makes frightened ghosts flee, and fills in `intent`."""

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"{self.name} hunter {seed}")

    def __call__(self, view: View) -> Sequence[Tile]:
        moves, target = self._hunt(view)
        self.intent = chase_intent(view, [target] * len(moves))
        return [
            move if view.state.is_deadly(ghost) else flee(view, ghost, self._rng)
            for ghost, move in enumerate(moves)
        ]

    @abstractmethod
    def _hunt(self, view: View) -> tuple[list[Tile], Tile | None]:
        """Each ghost's next tile, were it not frightened, and their common target, if any."""


class ChaseHunter(SimpleHunter):
    """Every ghost takes a shortest way to Pac-Man. Flying, they land on and around him."""

    name = "chase"
    about = "Every ghost takes the shortest way to Pac-Man."

    def _hunt(self, view: View) -> tuple[list[Tile], Tile | None]:
        distances = view.board.distances([view.pacman])
        if view.rules == "flying":
            nearest = list(distances)
            return [nearest[ghost % len(nearest)] for ghost in range(len(view.ghosts))], view.pacman
        moves = []
        for here in view.ghosts:
            nearer = [t for t in view.board.neighbours[here] if distances[t] < distances[here]]
            moves.append(self._rng.choice(nearer or [here]))
        return moves, view.pacman


class RandomHunter(SimpleHunter):
    """Ghosts turn at random, and back only at dead ends. Flying, each stays or lands anywhere."""

    name = "random"
    about = "The ghosts wander."
    _before: Sequence[Tile] = ()

    def _hunt(self, view: View) -> tuple[list[Tile], Tile | None]:
        rng, neighbours = self._rng, view.board.neighbours
        if view.rules == "flying":
            tiles = list(neighbours)
            return [rng.choice([here, rng.choice(tiles)]) for here in view.ghosts], None
        moves = [
            rng.choice([tile for tile in neighbours[here] if tile != before] or neighbours[here])
            for here, before in zip(view.ghosts, self._before or view.ghosts, strict=True)
        ]
        self._before = view.ghosts
        return moves, None
