"""Finds who wins at a finite speed. It saves time by not counting the rounds to capture.

Each placement of the ghosts has a *row* of bits: the tiles on which Pac-Man may still be safe. At a
speed such as 1.5 his steps vary from round to round, and each such *phase* has its own rows. Rows
with the fewest safe tiles are worked on first, and the first with none ends the search.
"""

from collections import defaultdict
from itertools import cycle

import numpy as np

from pacman_tui.strategy.finite.bit_slices import (
    BitWords,
    Indices,
    run_starts,
    to_columns,
    to_slices,
)
from pacman_tui.strategy.finite.problem import Problem, ProgressCallback
from pacman_tui.strategy.finite.retrograde import Retrograde

_FIRST_BATCH = 256
_GROWTH = 256
"""A batch of rows grows by one each time this many rows are done, as large batches are faster."""


class BestFirst(Retrograde):
    """One search for the winner. If Pac-Man escapes, `safe` ends up holding his safe tiles."""

    def __init__(self, problem: Problem, report: ProgressCallback) -> None:
        super().__init__(problem, report)
        self._fresh = [[changed.nonzero()[0]] for changed in self._changed]
        """For each phase, the rows that have changed since its last batch."""
        self._waiting: list[dict[int, list[Indices]]] = [defaultdict(list) for _ in self._fresh]
        """For each phase, the queue of changed rows by number of safe tiles. Some are stale."""

    def winning_row(self) -> int | None:
        """Find the row of a placement that leaves Pac-Man no safe tile. None if he escapes."""
        phases, stops = cycle(reversed(range(len(self._fresh)))), len(self.problem.stops)
        done, idle, fewest = 0, 0, stops
        while idle < len(self._fresh):
            phase = next(phases)
            waiting = self._queue_changes(phase)
            idle = 0 if waiting else idle + 1
            if 0 in waiting:
                return int(waiting[0][0][0])
            if waiting:
                fewest = min(fewest, *waiting)
                self._report(self.problem, f"{done:,} placements", 1 - fewest / stops)
                rows = self._take(phase, min(_FIRST_BATCH + done // _GROWTH, self._batch))
                if len(rows):
                    self._push(phase, rows, self.safe[phase].take(rows, axis=0))
                done += len(rows)
        return None

    def _note(
        self, phase: int, targets: Indices, sources: Indices, kept: BitWords, useful: Indices
    ) -> None:
        super()._note(phase, targets, sources, kept, useful)
        self._fresh[phase].append(targets[useful])

    def _changes(self, phase: int) -> Indices:
        """Return the rows of a phase that have changed since the last call, without repeats."""
        rows = np.sort(np.concatenate([np.empty(0, np.intp), *self._fresh[phase]]))
        self._fresh[phase] = []
        return rows.compress(run_starts(rows))

    def _queue_changes(self, phase: int) -> dict[int, list[Indices]]:
        """Queue the rows that have just changed, and give the queue, by number of safe tiles."""
        if len(rows := self._changes(phase)):
            sizes = np.bitwise_count(self.safe[phase].take(rows, axis=0)).sum(axis=1)
            order = sizes.argsort(kind="stable")
            sizes, starts = np.unique(sizes[order], return_index=True)
            for size, run in zip(sizes.tolist(), np.split(rows[order], starts)[1:], strict=True):
                self._waiting[phase][size].append(run)
        return self._waiting[phase]

    def _take(self, phase: int, count: int) -> Indices:
        """Take up to ``count`` rows from the queue, those with the fewest safe tiles first."""
        taken, changed, waiting = [], self._changed[phase], self._waiting[phase]
        for size, runs in sorted(waiting.items()):
            while runs and count:
                rows = runs.pop()
                if len(rows) > count:
                    runs.append(rows[count:])
                    rows = rows[:count]
                taken.append(rows[changed[rows]])
                changed[rows] = False
                count -= len(taken[-1])
            if runs:
                break
            del waiting[size]
        return np.concatenate(taken)


def winner_search(problem: Problem, report: ProgressCallback) -> BestFirst:
    """A search for the winner: one that does half the work, if the problem is symmetrical."""
    image, numbers = problem.mirror, problem.numbers
    if image and problem.post is None and set(map(image.get, problem.stops)) == set(problem.stops):
        pairs = sorted({(numbers[tile], numbers[other]) for tile, other in image.items()})
        if len(pairs) == len(problem.neighbours):
            return _Mirrored(problem, report, np.array(pairs)[:, 1])
    return BestFirst(problem, report)


class _Mirrored(BestFirst):
    """The search on a symmetrical board, where a placement also stands for its mirror image."""

    def __init__(self, problem: Problem, report: ProgressCallback, places: Indices) -> None:
        super().__init__(problem, report)
        bits = {stop: bit for bit, stop in enumerate(problem.stops)}
        spare = range(len(bits), 64 * problem.words)
        self._places = places
        self._bits = np.array([*(bits[problem.mirror[stop]] for stop in bits), *spare])

    def _changes(self, phase: int) -> Indices:
        safe, changed, firsts = self.safe[phase], self._changed[phase], []
        for rows in self._batches(super()._changes(phase)):
            images = self.rows_of([self._places.take(places) for places in self.team_in(rows)])
            slices = to_slices(safe.take(rows, axis=0)).take(self._bits, axis=0)
            safe[images] &= to_columns(slices, len(rows)).T
            firsts.append(np.minimum(rows, images))
            changed[np.maximum(rows, images)], changed[firsts[-1]] = False, True
        self._fresh[phase] = firsts
        return super()._changes(phase)
