"""A smaller game that favours the ghosts, so that an escape in it is an escape on the board.

A ghost is known only up to its *cell*, a junction or a stretch of corridor. It fills the cell, and
may cross one in every round. Pac-Man ends his rounds only on *stops*: the junctions, and the
middles of corridors that have three cells or more.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor, JunctionGraph, trace
from pacman_tui.strategy.finite.problem import Problem

_CELLS = (3, 2)
_WORTHWHILE = 4
"""How many times fewer placements a coarse game must have than the real one."""


@dataclass(frozen=True, kw_only=True)
class CoarseProblem(Problem):
    """A problem whose ghosts walk from cell to cell. Its speed is whole, and it has no guard."""

    cell: int
    """The most tiles in a cell."""

    def __str__(self) -> str:
        return f"{super().__str__()} on {len(self.neighbours)} cells"

    @cached_property
    def key(self) -> str:
        layout = [self.numbers[tile] for tile in self.board.neighbours], self.stops
        exact = Problem(self.board, self.ghosts, self.speed).key
        return sha256(repr((exact, layout)).encode()).hexdigest()[:32]

    def seconds(self) -> float:
        """Far more placements have news than on the board, and Pac-Man's runs are longer."""
        return 4 * super().seconds()

    @property
    def least_speed(self) -> int:
        """Below this, three times the ghosts' own pace, an escape is not worth looking for."""
        return 3 * len(self.board.tiles) // len(self.neighbours)

    @cached_property
    def numbers(self) -> dict[Tile, int]:
        """The cell of each tile."""
        cells = {vertex: cell for cell, vertex in enumerate(self._junctions.vertices)}
        first = len(cells)
        for _, *inside, _ in self._corridors:
            parts = -(-len(inside) // self.cell)
            for along, tile in enumerate(inside):
                cells[tile] = first + (2 * along + 1) * parts // (2 * len(inside))
            first += parts
        return cells

    @cached_property
    def neighbours(self) -> list[list[int]]:
        cells = self.numbers
        around: list[set[int]] = [set() for _ in range(max(cells.values()) + 1)]
        for tile, near in self.board.neighbours.items():
            around[cells[tile]].update(cells[other] for other in near)
        return [sorted(near - {cell}) for cell, near in enumerate(around)]

    @cached_property
    def legs(self) -> dict[Tile, list[Corridor]]:
        """From each stop, the runs to the next ones that he can make in a round."""
        long = (corridor for corridor in self._corridors if len(corridor) - 2 > 2 * self.cell)
        stops = [*self._junctions.vertices, *(corridor[len(corridor) // 2] for corridor in long)]
        stops += [self.mirror.get(stop, stop) for stop in stops[len(self._junctions.vertices) :]]
        legs: dict[Tile, list[Corridor]] = {stop: [] for stop in stops}
        for leg in trace(self.board.neighbours, set(stops)):
            if len(leg) - 1 <= min(self.steps):
                legs[leg[0]].append(leg)
                legs[leg[-1]].append(leg[::-1])
        return legs

    @cached_property
    def stops(self) -> list[Tile]:
        """Those with the most legs come first."""
        return sorted(self.legs, key=lambda stop: -len(self.legs[stop]))

    @cached_property
    def _corridors(self) -> list[Corridor]:
        """Each from its outer end, so that a corridor and its mirror image are cut alike."""

        def folded(corridor: Corridor) -> list[Tile]:
            return [min(tile, self.mirror.get(tile, tile)) for tile in corridor]

        return [min(one, one[::-1], key=folded) for one in self._junctions.corridors]

    @cached_property
    def _junctions(self) -> JunctionGraph:
        return JunctionGraph.of(self.board)


def coarsenings(problem: Problem) -> Iterator[CoarseProblem]:
    """The coarse games that are far smaller than a problem, from one cell a corridor down."""
    board, ghosts, speed, last = problem.board, problem.ghosts, min(problem.steps), 0
    for cell in (len(board.tiles), *_CELLS) if speed else ():
        coarse = CoarseProblem(board, ghosts, speed, cell=cell)
        if last < coarse.placements <= problem.placements // _WORTHWHILE:
            last = coarse.placements
            yield coarse
