"""What the ghost strategies `tree` and `bags` share: the team, shortest paths, and the pincer.

A pincer ends a hunt: with a ghost on each side of Pac-Man in one corridor, they close in on him.
Walking ghosts move a tile a round, and flying ones land anywhere. A *guard* is a ghost that blocks
Pac-Man's way out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pacman_tui.game.settings import Rules
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.intent import Role

CorridorGraph = dict[Tile, dict[Tile, Corridor]]
"""For each junction, the neighbouring junctions and the corridors that lead to them."""
Flanks = tuple[tuple[int, int], tuple[int, int]]
"""The nearest ghost on each side of Pac-Man in a corridor, as (index in corridor, ghost number)."""

LARGE_BOARD = 4_000
"""On a board with more tiles than this, ghosts plan less, and promise a looser capture time."""
_MOST_DISTANCES = 1_000_000


@dataclass(frozen=True)
class Team:
    """The ghosts that hunt, and the most of them that may stand guard at one time."""

    rules: Rules
    ghosts: int
    most_guards: int

    @property
    def slides(self) -> bool:
        """Whether a guard can advance along a corridor without letting Pac-Man past.

        Walking ghosts can. So can two flying ones, who leapfrog tile by tile.
        """
        return self.rules == "walking" or self.ghosts == 2

    @property
    def pincer(self) -> int:
        """How many ghosts it takes to catch Pac-Man in a corridor, counting the two at its ends."""
        return 2 if self.rules == "walking" else 3


class GhostMove(NamedTuple):
    """The tile that one ghost moves to next, with its job and the tile that it is heading for."""

    tile: Tile
    role: Role
    target: Tile | None


def link(corridors: Iterable[Corridor]) -> CorridorGraph:
    """The graph of these corridors. No two of them may join the same two junctions."""
    graph: CorridorGraph = {}
    for corridor in corridors:
        graph.setdefault(corridor[0], {})[corridor[-1]] = corridor
        graph.setdefault(corridor[-1], {})[corridor[0]] = corridor[::-1]
    return graph


class DistanceCache:
    """Shortest paths to the tiles that ghosts are sent to, remembered within a fixed memory."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._maps: dict[Tile, dict[Tile, int]] = {}
        self._room = max(_MOST_DISTANCES // len(board.tiles), 4)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_maps": {}}

    def distances(self, target: Tile) -> dict[Tile, int]:
        """The steps from every tile to ``target``."""
        found = self._maps.get(target)
        if found is None:
            if len(self._maps) >= self._room:
                del self._maps[next(iter(self._maps))]
            found = self._maps[target] = self.board.distances([target])
        return found

    def walk(self, tile: Tile, target: Tile, rounds: int) -> list[Tile]:
        """Where a ghost that walks to ``target`` is after each round. It stays once it is there."""
        distances, neighbours = self.distances(target), self.board.neighbours
        left = distances[tile]
        route = []
        for steps in range(left - 1, max(left - rounds, 0) - 1, -1):
            for tile in neighbours[tile]:  # noqa: B020
                if distances[tile] == steps:
                    break
            route.append(tile)
        return route + [target] * (rounds - len(route))


def flanks(corridor: Corridor, team: Sequence[Tile], pacman: Tile) -> Flanks | None:
    """The ghosts that shut Pac-Man into this corridor, or None if one side is open."""
    middle = corridor.index(pacman)
    inside = [(corridor.index(tile), ghost) for ghost, tile in enumerate(team) if tile in corridor]
    before = [place for place in inside if place[0] < middle]
    after = [place for place in inside if place[0] > middle]
    return (max(before), min(after)) if before and after else None


def pinch(
    rules: Rules, corridor: Corridor, team: Sequence[Tile], sides: Flanks
) -> dict[int, GhostMove]:
    """One round of a pincer. Walking ghosts step inwards; flying ones land between the two."""
    (first, one), (last, other) = sides
    if rules == "walking":
        return {
            one: GhostMove(corridor[first + 1], "slide", corridor[(first + last) // 2]),
            other: GhostMove(corridor[last - 1], "slide", corridor[(first + last + 1) // 2]),
        }
    moves = {ghost: GhostMove(team[ghost], "guard", team[ghost]) for ghost in (one, other)}
    free = [ghost for ghost in range(len(team)) if ghost not in moves][: last - first - 1]
    for number, ghost in enumerate(free, 1):
        tile = corridor[first + number * (last - first) // (len(free) + 1)]
        moves[ghost] = GhostMove(tile, "walk", tile)
    return moves


def pincer_rounds(team: Team, tiles: int) -> int:
    """The rounds that a pincer takes to clear this many tiles between two guards."""
    if team.rules == "walking":
        return (max(tiles, 0) + 1) // 2
    rounds, free = 0, max(team.ghosts - 2, 1)
    while tiles > 0:
        rounds, tiles = rounds + 1, tiles // (free + 1)
    return rounds
