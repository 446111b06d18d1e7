"""The attractor of the walking game, on bit-packed numpy arrays.

Each placement of the ghosts has a row of bits: the tiles on which Pac-Man, with the ghosts to move,
is not yet known to be lost. A tile stays in the row while, for every move of the ghosts, he can run
round them to a tile in the row of the placement that they move to.

Only rows that have changed are revisited, and each is pushed back to the placements one move
earlier. Those number about 3 to the power of the ghosts, so what they share is worked out once: the
few tiles that may be lost wherever the ghosts came from. The ghosts are then stepped back one at a
time, and Pac-Man's run is worked out only for the placements that still hold such a tile.

A fractional speed has one set of rows, a *phase*, for each round until Pac-Man's steps repeat.
"""

from collections.abc import Iterator

import numpy as np

from pacman_tui.strategy.finite.bit_slices import (
    BitWords,
    Indices,
    SlicedGraph,
    to_columns,
    to_slices,
)
from pacman_tui.strategy.finite.placements import Placements
from pacman_tui.strategy.finite.problem import Problem, ProgressCallback

_PUSH_WORDS = 1 << 17
_CHECK_WORDS = 1 << 15
"""Batch sizes: large enough to hide numpy's overhead, and small enough for the CPU's caches."""


class Retrograde:
    """One solution under way. `losses` must come first, if it is wanted."""

    def __init__(self, case: Problem, report: ProgressCallback) -> None:
        self._case, self._report = case, report
        self._steps = case.steps
        self._post = None if case.post is None else case.numbers[case.post]
        neighbours = case.neighbours
        self._graph = graph = SlicedGraph(neighbours)
        self._placements = Placements(graph.size, case.ghosts)
        self._degrees = np.array([len(near) for near in neighbours])
        self._moves = [
            np.array([(tile, *near)[way % (len(near) + 1)] for tile, near in enumerate(neighbours)])
            for way in range(self._degrees.max() + 1)
        ]
        self._batch = max(_PUSH_WORDS // graph.words, 64)
        shape = len(self._steps), self._placements.count, graph.words
        self._safe = np.empty(shape, np.uint64)
        self._pushed = np.empty(shape, np.uint64)
        """Each row as it was when last pushed back."""
        self._changed = np.empty(shape[:2], np.bool_)
        for rows in self._batches(np.arange(shape[1])):
            report(case, "setting up", rows[0] / shape[1])
            self._begin(rows)

    def ghosts_win(self) -> bool:
        """Whether they catch him wherever he starts.

        One placement with no safe tile settles it, for the ghosts can walk there from any other.
        Rows are used as soon as they change, which takes fewer passes but counts no rounds.
        """
        passes = 0
        while self._changed.any():
            passes += 1
            for phase, rows in self._pending(passes):
                self._changed[phase, rows] = False
                safe = self._safe[phase].take(rows, axis=0)
                if not safe.any(axis=1).all():
                    return True
                self._push(phase, rows, safe)
        return not self._safe.any(axis=2).all()

    def losses(self) -> Iterator[tuple[int, int, Indices, BitWords]]:
        """Rounds, phase, rows, and the tiles of those rows on which capture takes that long."""
        settled, rounds = self._safe.copy(), 0
        while self._changed.any():
            rounds += 1
            pending = self._pending(rounds)
            self._changed.fill(False)
            for phase, rows in pending:
                self._push(phase, rows, settled[phase].take(rows, axis=0))
            for phase, changed in enumerate(self._changed):
                for rows in self._batches(changed.nonzero()[0]):
                    safe = self._safe[phase].take(rows, axis=0)
                    yield rounds, phase, rows, settled[phase].take(rows, axis=0) ^ safe
                    settled[phase, rows] = safe

    def _batches(self, rows: Indices) -> list[Indices]:
        return [rows[start : start + self._batch] for start in range(0, len(rows), self._batch)]

    def _pending(self, number: int) -> Iterator[tuple[int, Indices]]:
        """The rows that have changed by now, in batches, with progress reported on the way."""
        batches = [
            (phase, rows)
            for phase, changed in enumerate(self._changed)
            for rows in self._batches(changed.nonzero()[0])
        ]

        def reporting() -> Iterator[tuple[int, Indices]]:
            for done, batch in enumerate(batches[:: 1 if number % 2 else -1]):
                self._report(self._case, f"pass {number}", done / len(batches))
                yield batch

        return reporting()

    def _begin(self, rows: Indices) -> None:
        """At first he is lost only under a ghost.

        That is news only at a dead end, near another ghost, or after a round with no steps.
        Anywhere else the ghost came from one side, and he could have left by another.
        """
        graph, team = self._graph, self._placements.team(rows)
        blocked = self._blocked(team)
        board = np.zeros_like(blocked)
        board[: graph.size] = ~np.uint64(0)
        near_one, near_two = np.zeros_like(blocked), np.zeros_like(blocked)
        for tiles in team:
            near = graph.grow(graph.holding([tiles]))
            near_two |= near_one & near
            near_one |= near
        if self._post is not None:
            near_two[self._post] = ~np.uint64(0)
        cramped = graph.grow(near_two)
        cramped[(self._degrees == 1).nonzero()] = ~np.uint64(0)
        news = to_columns(cramped & blocked, len(rows)).T
        taken = to_columns(blocked & board, len(rows)).T
        safe = to_columns(board & ~blocked, len(rows)).T
        for phase in range(len(self._safe)):
            lost = news if self._steps[phase - 1] else taken
            self._safe[phase, rows], self._pushed[phase, rows] = safe, safe | lost
            self._changed[phase, rows] = lost.any(axis=1)

    def _blocked(self, team: list[Indices]) -> BitWords:
        blocked = self._graph.holding(team)
        if self._post is not None:
            blocked[self._post] = ~np.uint64(0)
        return blocked

    def _push(self, phase: int, rows: Indices, safe: BitWords) -> None:
        """Tell the placements one move earlier that these rows have shrunk to ``safe``."""
        graph, earlier = self._graph, phase - 1
        steps, table = self._steps[earlier], self._safe[earlier].reshape(-1)
        lost = self._pushed[phase].take(rows, axis=0) ^ safe
        self._pushed[phase, rows] = safe
        team = self._placements.team(rows)
        slices = to_slices(safe)
        doubtful = ~(slices | graph.within(slices, steps, ~graph.grow(self._blocked(team))))
        if steps < graph.size:
            doubtful &= graph.within(to_slices(lost), steps)
        doubtful = to_columns(doubtful, len(rows))
        source, word = doubtful.T.nonzero()
        entries = [source, word, doubtful[word, source].view(np.intp)]

        suspects: list[Indices] = []
        for entry, origins in self._origins(entries, [tiles.take(source) for tiles in team], []):
            source, word, bits = entry
            target = self._placements.numbers(origins)
            hits = (table.take(target * graph.words + word) & bits.view(np.uint64) != 0).nonzero()[
                0
            ]
            hits = hits[np.diff(source.take(hits), prepend=-1) != 0]
            suspects.append(np.array([array.take(hits) for array in (source, target, *origins)]))
            if 2 * graph.words * sum(found.shape[1] for found in suspects) >= _CHECK_WORDS:
                self._check(earlier, safe, np.hstack(suspects))
                suspects = []
        if suspects:
            self._check(earlier, safe, np.hstack(suspects))

    def _origins(
        self, entries: list[Indices], todo: list[Indices], done: list[Indices]
    ) -> Iterator[tuple[list[Indices], list[Indices]]]:
        """For each way to step the ghosts ``todo`` back: the entries that can, and the team."""
        if not todo:
            yield entries, done
            return
        for way, moves in enumerate(self._moves):
            able = (self._degrees.take(todo[0]) >= way).nonzero()[0]
            if not len(able):
                return
            if len(able) < len(todo[0]):
                entries, todo, done = ([a.take(able) for a in g] for g in (entries, todo, done))
            yield from self._origins(entries, todo[1:], [*done, moves.take(todo[0])])

    def _check(self, phase: int, safe: BitWords, suspects: Indices) -> None:
        """Strike from each target's row the tiles from which he cannot reach its source's."""
        graph, table, steps = self._graph, self._safe[phase], self._steps[phase]
        size = max(_CHECK_WORDS // graph.words, 64)
        for start in range(0, suspects.shape[1], size):
            source, target, *team = suspects[:, start : start + size]
            kept = graph.within(to_slices(safe.take(source, axis=0)), steps, ~self._blocked(team))
            kept = to_columns(kept, len(source))
            word, row = (table.take(target, axis=0).T & ~kept != 0).nonzero()
            np.bitwise_and.at(table.reshape(-1), target[row] * graph.words + word, kept[word, row])
            self._changed[phase, target[row]] = True
