"""The games that the exhaustive solver can be asked about, and their cost in time and memory.

This module does not load numpy. A *placement* is the tiles of all the ghosts. The solver can find
just the winner, or build a *table* of the rounds to capture from every position.
"""

import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings, exact_speed, format_speed
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.junctions import Corridor, JunctionGraph, trace
from pacman_tui.plural import count

NEVER = 1 << 30
"""Stands for the number of rounds to capture when Pac-Man can never be caught."""

GIGABYTE = 10**9
_OVERHEAD = 80_000_000
_MOST_MEMORY = 4 * GIGABYTE
_SECONDS_A_MOVE = 1e-7
_SECONDS_A_BATCH = 2e-4
_HUGE = 10**30
_CELLS = (3, 2)
_WORTHWHILE = 4
"""A `CoarseProblem` is tried only if it has this many times fewer placements than the real game."""


def step_cycle(board: Board, speed: float) -> list[int]:
    """Pac-Man's steps in each round until they repeat, such as [1, 2] at speed 1.5."""
    if speed >= len(board.tiles):
        return [len(board.tiles)]
    engine = Engine(board, Settings(1, speed=speed))
    return [engine.steps_in(round_) or 0 for round_ in range(exact_speed(speed).denominator)]


@dataclass(frozen=True)
class Problem:
    """A question to solve: can this many ghosts, moving a tile a round, catch Pac-Man?"""

    board: Board
    ghosts: int
    speed: float
    post: Tile | None = None
    """The tile of an extra ghost that never moves (a *guard*), or None if there is none."""

    def __str__(self) -> str:
        guard = " and a guard" if self.post else ""
        speed = format_speed(self.speed) if self.has_exact_speed else self.speed
        return f"{count(self.ghosts, 'ghost')}{guard} at speed {speed}"

    @property
    def has_exact_speed(self) -> bool:
        """Whether the engine plays this speed unrounded. Rounding 0.99999 may change the winner."""
        return self.speed == math.inf or float(exact_speed(self.speed)) == self.speed

    def check_speed(self) -> None:
        """Raise InputError if a search would answer for a rounded speed."""
        if not self.has_exact_speed:
            raise InputError(
                f"speed {self.speed} is too fine to search: give at most four decimals, or a "
                "fraction such as 4/3"
            )

    @cached_property
    def numbers(self) -> dict[Tile, int]:
        return {tile: number for number, tile in enumerate(self.board.neighbours)}

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return [[self.numbers[t] for t in around] for around in self.board.neighbours.values()]

    @cached_property
    def stops(self) -> list[Tile]:
        """The tiles on which Pac-Man may end a round."""
        return list(self.board.neighbours)

    @cached_property
    def mirror(self) -> dict[Tile, Tile]:
        """Each tile's mirror image, from left to right. Empty unless the board is symmetrical."""
        around = self.board.neighbours
        image = {(x, y): (self.board.width - 1 - x, y) for x, y in around}
        same = all(
            {image[near] for near in around[tile]} == set(around.get(image[tile], ()))
            for tile in around
        )
        return image if same else {}

    @cached_property
    def steps(self) -> list[int]:
        return step_cycle(self.board, self.speed)

    @cached_property
    def key(self) -> str:
        """A name for the cache, shared by boards that differ only in their dots and starts."""
        facts = self.neighbours, self.ghosts, self.steps, self.post and self.numbers[self.post]
        return sha256(repr(facts).encode()).hexdigest()[:32]

    @property
    def placements(self) -> int:
        return math.comb(len(self.neighbours) + self.ghosts - 1, self.ghosts)

    def memory(self, *, table: bool) -> int:
        """The solver's peak memory in bytes: to build the table, or just to find the winner."""
        copies = 3 + len(self.board.tiles).bit_length() if table else 2
        return _OVERHEAD + self.placements * len(self.steps) * (8 * self.words * copies + 18)

    def seconds(self) -> float:
        """An estimate of the time to build the table. If Pac-Man escapes it is often far less."""
        degrees = [len(around) for around in self.neighbours]
        ghosts = min(self.ghosts, 50)
        moves = min(self.placements, _HUGE) * (1 + sum(degrees) / len(degrees)) ** ghosts
        batches = (1 + max(degrees)) ** ghosts * 10 + len(degrees)
        work = moves * self.words**1.5 * (1 + 1 / max(self.speed, 0.5)) * _SECONDS_A_MOVE
        return float(len(self.steps) * (work + batches * _SECONDS_A_BATCH))

    @property
    def words(self) -> int:
        """How many 64-bit words hold one bit for each of the `stops`."""
        return -(-len(self.stops) // 64)


ProgressCallback = Callable[[Problem, str, float], None]
"""Called with the problem, the stage of the work, and the share of that stage that is done."""


def default_memory() -> int:
    """4 GB, or half of the machine's memory if that is less."""
    if sys.platform == "win32":
        return _MOST_MEMORY // 2
    return min(_MOST_MEMORY, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2)


@dataclass
class Limits:
    """The time and memory that solving may take. Time is the processor's, counted from now."""

    seconds: float = math.inf
    memory: int = field(default_factory=default_memory)
    progress: ProgressCallback | None = None
    _began: float = field(default_factory=time.process_time, init=False)

    def admit(self, problem: Problem, *, table: bool) -> None:
        """Raise TooCostly if the problem is expected to need more time or memory than is left."""
        if (needed := problem.memory(table=table)) > self.memory:
            raise TooCostly(
                f"{problem} would need {_size(needed)} of memory, and the limit is "
                f"{_size(self.memory)}"
            )
        if (seconds := problem.seconds() / (1 if table else 4)) > self._left():
            raise TooCostly(
                f"{problem} may take {duration(seconds)}, which would pass the time limit of "
                f"{duration(self.seconds)}"
            )

    def report(self, problem: Problem, stage: str, done: float) -> None:
        if self._left() < 0:
            raise TooCostly(f"{problem} passed the time limit of {duration(self.seconds)}")
        if self.progress:
            self.progress(problem, stage, done)

    def _left(self) -> float:
        return self.seconds - (time.process_time() - self._began)


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.2g} s" if seconds < 10 else f"{seconds:.0f} s"
    if seconds < 7200:
        return f"{seconds / 60:.0f} minutes"
    return f"{seconds / 3600:.0f} hours" if seconds < 360_000 else "many days"


def _size(size: int) -> str:
    if size > 10**6 * GIGABYTE:
        return "over 1,000,000 GB"
    return f"{size / GIGABYTE:,.0f} GB" if size >= 100 * GIGABYTE else f"{size / GIGABYTE:.3g} GB"


@dataclass(frozen=True, kw_only=True)
class CoarseProblem(Problem):
    """A smaller game that favours the ghosts, so that an escape in it is an escape on the board.

    A ghost is known only up to its *cell*, a junction or a stretch of corridor. It fills the cell,
    and may cross one in every round. Pac-Man has a whole speed, and ends his rounds only on
    *stops*: the junctions, and the middles of corridors that have three cells or more.
    """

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
        """The estimated time, which is longer than for a real game with as many placements."""
        return 4 * super().seconds()

    @property
    def least_speed(self) -> int:
        """The lowest speed worth trying: three times the tiles that a ghost crosses in a round."""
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
        """For each stop, the paths to neighbouring stops that Pac-Man can run in one round."""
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
        """The tiles on which Pac-Man may end a round, those with the most ways out first."""
        return sorted(self.legs, key=lambda stop: -len(self.legs[stop]))

    @cached_property
    def _corridors(self) -> list[Corridor]:
        """The corridors, each in a direction that gives it and its mirror image matching cells."""

        def folded(corridor: Corridor) -> list[Tile]:
            return [min(tile, self.mirror.get(tile, tile)) for tile in corridor]

        return [min(one, one[::-1], key=folded) for one in self._junctions.corridors]

    @cached_property
    def _junctions(self) -> JunctionGraph:
        return JunctionGraph.of(self.board)


def coarsenings(problem: Problem) -> Iterator[CoarseProblem]:
    """Yield each `CoarseProblem` that is far smaller than ``problem``, the smallest first."""
    board, ghosts, speed, last = problem.board, problem.ghosts, min(problem.steps), 0
    for cell in (len(board.tiles), *_CELLS) if speed else ():
        coarse = CoarseProblem(board, ghosts, speed, cell=cell)
        if last < coarse.placements <= problem.placements // _WORTHWHILE:
            last = coarse.placements
            yield coarse
