"""The editor's background analysis of a drawing (the board being edited), one job at a time.

It finds the threshold, the fewest ghosts that catch Pac-Man at any speed, and the walls whose
removal raises that number. With ``mirror`` on, a wall is removed with its left-right image.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.formats.sketch import FLOOR, WALL
from pacman_tui.modes.edit.drawing import OPEN, Drawing
from pacman_tui.modes.preparation import MEMORY, PATIENCE, TIME_LIMIT

if TYPE_CHECKING:
    from pacman_tui.maze.analysis import Analysis
    from pacman_tui.strategy.intent import BagTree
    from pacman_tui.treewidth.bounds import Bounds

_SLICE = 0.06
"""Seconds for which one `try_walls` job runs. A changed drawing waits for the job to end."""
_WORK_A_WALL = 300_000


@dataclass(frozen=True)
class Thresholds:
    """The bounds proved so far on a board's treewidth and its threshold for walking ghosts."""

    treewidth: Bounds
    walking: Bounds
    tree: BagTree | None = None
    labels: Mapping[Tile, str] = field(default_factory=dict)
    final: bool = False


class Raisers(NamedTuple):
    """The walls whose opening is proved to raise the threshold, and those still to be tried."""

    found: frozenset[Tile]
    untried: tuple[Tile, ...]


class Survey:
    """Holds the results for the present drawing, and picks the next job. Stale ones are dropped."""

    def __init__(self) -> None:
        self.thresholds: Thresholds | None = None
        self.raisers: Raisers | None = None
        self.earlier: Bounds | None = None
        """The latest exact threshold of an earlier drawing, to show how an edit changed it."""
        self.marking = False
        """Whether to look for the walls whose opening raises the threshold."""
        self.failure = ""
        self._drawing: Drawing | None = None
        self._bare: Drawing | None = None
        self._mirror = False
        self._asked: tuple[Drawing | None, bool] | None = None

    @property
    def outdated(self) -> bool:
        """Whether the drawing or the mirror has changed since the last job began."""
        return self._asked != (self._bare, self._mirror)

    def follow(self, drawing: Drawing, mirror: bool) -> None:
        """Take the editor's present drawing and mirror setting, and drop outdated results."""
        if (bare := drawing.bare) != self._bare:
            self._drawing, self._bare = drawing, bare
            if self.thresholds and self.thresholds.walking.exact:
                self.earlier = self.thresholds.walking
            self.thresholds, self.raisers, self.failure = None, None, ""
        if mirror != self._mirror:
            self._mirror, self.raisers = mirror, None

    def next_job(self) -> tuple[Callable[..., Any], tuple[Any, ...]] | None:
        """The next job's function and arguments, or None. `receive` must get its results first."""
        drawing, known = self._drawing, self.thresholds
        self._asked = self._bare, self._mirror
        if drawing is None or drawing.board is None or self.failure:
            return None
        if known is None or not known.final:
            return solve, (drawing.board,)
        if self.marking and (self.raisers is None or self.raisers.untried):
            return try_walls, (Drawing(drawing.rows), self._mirror, known.walking, self.raisers)
        return None

    def receive(self, result: Thresholds | Raisers | Exception) -> None:
        if self.outdated:
            return
        if isinstance(result, Thresholds):
            self.thresholds = result
        elif isinstance(result, Raisers):
            self.raisers = result
        else:
            self.failure = str(result)


def solve(board: Board) -> Iterator[Thresholds]:
    """Yield the board's bounds, then its tree too. If not exact, repeat with a longer search."""
    from pacman_tui.maze.analysis import refine
    from pacman_tui.strategy.facts import BoardFacts

    def answers(analysis: Analysis, final: bool) -> Iterator[Thresholds]:
        facts = BoardFacts(board, analysis)
        known = Thresholds(analysis.treewidth, analysis.walking, None, analysis.junctions.labels)
        yield known
        yield (known := replace(known, tree=facts.tree))
        yield replace(known, walking=facts.walking, final=final)

    *_, analysis = refine(board, PATIENCE, memory=MEMORY)
    yield from answers(analysis, analysis.settled)
    if not analysis.settled:
        *_, analysis = refine(board, TIME_LIMIT, memory=MEMORY)
        yield from answers(analysis, True)


def try_walls(drawing: Drawing, mirror: bool, threshold: Bounds, so_far: Raisers | None) -> Raisers:
    """Test more walls for `_SLICE` seconds, and return ``so_far`` updated with the results."""
    found, untried = so_far or (frozenset(), _between_floors(drawing, mirror))
    stop = time.monotonic() + _SLICE
    while untried and time.monotonic() < stop:
        walls = drawing.mirrored(untried[:1], mirror)
        board = drawing.put(FLOOR, walls, WALL).board
        if board is not None and _needs_more(board, threshold.upper):
            found |= walls.intersection(untried)
        untried = tuple(wall for wall in untried if wall not in walls)
    return Raisers(found, untried)


def _between_floors(drawing: Drawing, mirror: bool) -> tuple[Tile, ...]:
    """The walls worth testing: those whose removal would make more than a dead end."""

    def ways_out(wall: Tile) -> int:
        opened = drawing.mirrored([wall], mirror)
        return sum(drawing[near] in OPEN or near in opened for near in drawing.around(wall))

    return tuple(w for w in sorted(drawing.showing(WALL), key=reading_order) if ways_out(w) > 1)


def _needs_more(board: Board, ghosts: int) -> bool:
    """Whether it is proved that Pac-Man escapes this many walking ghosts."""
    from pacman_tui.maze.analysis import refine

    for analysis in refine(board, work=_WORK_A_WALL, memory=MEMORY):
        if not analysis.walking.lower <= ghosts < analysis.walking.upper:
            break
    return analysis.walking.lower > ghosts
