"""Solves the game against walking ghosts backwards from the captures, on numpy arrays of bits.

Each placement of the ghosts has a row of bits: the tiles on which Pac-Man, with the ghosts to move,
is not yet known to be lost. A tile stays in the row while, for every move of the ghosts, he can run
round them to a tile in the row of the placement that they move to.

Only rows that have changed are revisited, and each is pushed back to the placements one move
earlier. Those number about 3 to the power of the ghosts, so what they share is worked out once: the
few tiles that may be lost wherever the ghosts came from. The ghosts are then stepped back one at a
time, and Pac-Man's run is worked out only for the placements that still hold such a tile.

A fractional speed has one set of rows, a *phase*, for each round until Pac-Man's steps repeat.

A *team* is many placements at once: for each ghost, an array of where it is in each.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import reduce

import numpy as np

from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.finite.bit_slices import (
    BitWords,
    Indices,
    Placements,
    SlicedGraph,
    run_starts,
    to_columns,
    to_rows,
    to_slices,
)
from pacman_tui.strategy.finite.problem import CoarseProblem, Problem, ProgressCallback

_PUSH_WORDS = 1 << 17
_CHECK_WORDS = 1 << 15
"""Batch sizes in 64-bit words: enough to hide numpy's overhead, yet within the CPU's caches."""


class Retrograde:
    """Solves one problem backwards from the captures, by striking lost tiles from the rows."""

    def __init__(self, problem: Problem, report: ProgressCallback) -> None:
        self.problem, self._report = problem, report
        self._steps = problem.steps
        self._runs = (
            CoarseRuns(problem) if isinstance(problem, CoarseProblem) else TileRuns(problem)
        )
        neighbours = problem.neighbours
        self._placements = Placements(len(neighbours), problem.ghosts)
        self._degrees = np.array([len(near) for near in neighbours])
        self._moves = [
            np.array([(tile, *near)[way % (len(near) + 1)] for tile, near in enumerate(neighbours)])
            for way in range(self._degrees.max() + 1)
        ]
        self._batch = max(_PUSH_WORDS // problem.words, 64)
        self._set_up()

    def _set_up(self) -> None:
        shape = len(self._steps), self._placements.count, self.problem.words
        self.safe = np.empty(shape, np.uint64)
        self._pushed = np.empty(shape, np.uint64)
        """Each row as it was when it was last pushed back to the placements one move earlier."""
        self._changed = np.empty(shape[:2], np.bool_)
        for rows in self._batches(np.arange(shape[1])):
            self._report(self.problem, "setting up", rows[0] / shape[1])
            self._begin(rows)

    def ghosts_win(self) -> bool:
        """Whether some placement leaves Pac-Man no safe tile. Ghosts can reach any placement."""
        return not self.safe.any(axis=2).all()

    def losses(self) -> Iterator[tuple[int, int, Indices, BitWords]]:
        """Solve the problem a round at a time, and yield (rounds, phase, rows, tiles).

        With the ghosts placed as in those rows, a capture on those tiles takes that many rounds.
        """
        settled, rounds = self.safe.copy(), 0
        while self._changed.any():
            rounds += 1
            pending = self._changed_batches()
            self._changed.fill(False)
            for done, (phase, rows) in enumerate(pending[:: 1 if rounds % 2 else -1]):
                self._report(self.problem, f"pass {rounds}", done / len(pending))
                self._push(phase, rows, settled[phase].take(rows, axis=0))
            for phase, rows in self._changed_batches():
                safe = self.safe[phase].take(rows, axis=0)
                yield rounds, phase, rows, settled[phase].take(rows, axis=0) ^ safe
                settled[phase, rows] = safe

    def _changed_batches(self) -> list[tuple[int, Indices]]:
        """The rows that have changed, in batches, each with its phase."""
        changed = [rows.nonzero()[0] for rows in self._changed]
        return [(phase, it) for phase, rows in enumerate(changed) for it in self._batches(rows)]

    def _batches(self, rows: Indices) -> list[Indices]:
        return [rows[start : start + self._batch] for start in range(0, len(rows), self._batch)]

    def _begin(self, rows: Indices) -> None:
        """Give these rows their first value: Pac-Man is lost only on a ghost's own tile.

        A row counts as changed only if he may have been unable to step off such a tile in time.
        """
        taken, news = self._runs.covered(self.team_in(rows))
        safe = self._runs.stops & ~taken
        for phase in range(len(self.safe)):
            lost = news if self._steps[phase - 1] else taken
            self.safe[phase, rows], self._pushed[phase, rows] = safe, safe | lost
            self._changed[phase, rows] = lost.any(axis=1)

    def _push(self, phase: int, rows: Indices, safe: BitWords) -> None:
        """These rows have shrunk to ``safe``: update every placement one move earlier."""
        words, earlier = self.problem.words, phase - 1
        steps, table = self._steps[earlier], self.safe[earlier].reshape(-1)
        lost = self._pushed[phase].take(rows, axis=0) ^ safe
        self._pushed[phase, rows] = safe
        team = self.team_in(rows)
        doubtful = self._runs.doubtful(safe, lost, team, steps)
        source, word = doubtful.T.nonzero()
        entries = [source, word, doubtful[word, source].view(np.intp)]

        suspects, count = [], 0
        for entry, origins in self._origins(entries, [tiles.take(source) for tiles in team], []):
            source, word, bits = entry
            target = self.rows_of(origins)
            (hits,) = (table.take(target * words + word) & bits.view(np.uint64) != 0).nonzero()
            if not len(hits):
                continue
            hits = hits[run_starts(source.take(hits))]
            suspects.append(np.array([array.take(hits) for array in (source, target, *origins)]))
            count += len(hits)
            if 2 * words * count >= _CHECK_WORDS:
                self._check(earlier, rows, safe, np.hstack(suspects))
                suspects, count = [], 0
        if count:
            self._check(earlier, rows, safe, np.hstack(suspects))

    def _origins(
        self, entries: list[Indices], todo: list[Indices], done: list[Indices]
    ) -> Iterator[tuple[list[Indices], list[Indices]]]:
        """Yield each placement that the ghosts could have come from, one move earlier.

        The ghosts in ``done`` have been stepped back already, and those in ``todo`` have not.
        ``entries`` are arrays of data about each placement, which are kept in step with them.
        """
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

    def _check(self, phase: int, rows: Indices, safe: BitWords, suspects: Indices) -> None:
        """Try some ghost moves, and strike the tiles from which Pac-Man cannot run to safety.

        Each column of ``suspects`` is a move: its end (an index in ``rows``), the row at which it
        starts, and the ghosts' tiles there.
        """
        words, table, steps = self.problem.words, self.safe[phase], self._steps[phase]
        size = max(_CHECK_WORDS // words, 64)
        for start in range(0, suspects.shape[1], size):
            source, target, *team = suspects[:, start : start + size]
            kept = self._runs.reaching(safe.take(source, axis=0), team, steps)
            word, row = (table.take(target, axis=0).T & ~kept != 0).nonzero()
            np.bitwise_and.at(table.reshape(-1), target[row] * words + word, kept[word, row])
            self._note(phase, target, rows.take(source), kept, row)

    def _note(
        self, phase: int, targets: Indices, sources: Indices, kept: BitWords, useful: Indices
    ) -> None:
        """Mark as changed the rows ``targets[useful]``, which have just lost safe tiles.

        ``sources`` and ``kept`` are only for subclasses that log the moves.
        """
        self._changed[phase, targets[useful]] = True

    def rows_of(self, team: list[Indices]) -> Indices:
        return self._placements.numbers(team)

    def team_in(self, rows: Indices) -> list[Indices]:
        return self._placements.team(rows)


class Runs(ABC):
    """Works out where Pac-Man can run in one round, for many placements of the ghosts at once.

    A *stop* is a tile on which he may end a round. A ghost's *place* is its tile, or its cell
    (group of tiles) in a `CoarseProblem`. Methods take sets of stops as rows of bits, and return
    them transposed.
    """

    stops: BitWords
    """All the stops, as one row of bits."""
    covers: BitWords
    """For each place that a ghost can be in, the stops that it stands on, as a row of bits."""
    crowds: BitWords
    """For each place that a ghost can be in, the stops with an exit that it may block."""
    dead_ends: BitWords
    """The stops on which one ghost alone can trap Pac-Man, by stepping onto them."""

    def covered(self, team: list[Indices]) -> tuple[BitWords, BitWords]:
        """For each placement, two sets of stops: those under a ghost, and those of them that are
        dead ends or near another ghost. From the rest Pac-Man could step away as the ghost came.
        """
        covers = [self.covers.take(places, axis=0) for places in team]
        crowds = [self.crowds.take(places, axis=0) for places in team]
        cramped = [
            reduce(np.bitwise_or, crowds[:ghost] + crowds[ghost + 1 :], self.dead_ends) & cover
            for ghost, cover in enumerate(covers)
        ]
        return reduce(np.bitwise_or, covers), reduce(np.bitwise_or, cramped)

    @abstractmethod
    def reaching(self, goals: BitWords, team: list[Indices], steps: int) -> BitWords:
        """The stops from which Pac-Man can reach ``goals`` within ``steps``, past no ghost."""

    @abstractmethod
    def doubtful(self, safe: BitWords, lost: BitWords, team: list[Indices], steps: int) -> BitWords:
        """The stops from which Pac-Man may no longer reach ``safe``, now that ``lost`` is unsafe.

        This allows for every way in which the ghosts may have arrived, so it may hold too many.
        """


class TileRuns(Runs):
    """Pac-Man's runs in the real game, in which he may end a round on any tile."""

    def __init__(self, problem: Problem) -> None:
        self._graph = graph = SlicedGraph(problem.neighbours)
        self._post = [] if problem.post is None else [problem.numbers[problem.post]]
        tiles = range(graph.size)
        each = graph.holding([np.array(tiles)])
        self.crowds = to_columns(graph.grow(graph.grow(each)), graph.size).T.copy()
        self.covers = to_columns(each, graph.size).T.copy()
        dead_ends = [
            tile
            for tile, near in enumerate(problem.neighbours)
            if len(set(near).difference(self._post)) < 2
        ]
        self.stops, self.dead_ends = to_rows([set(tiles) - set(self._post), dead_ends], graph.size)

    def reaching(self, goals: BitWords, team: list[Indices], steps: int) -> BitWords:
        slices = self._graph.within(to_slices(goals), steps, ~self._blocked(team))
        return to_columns(slices, len(goals))

    def doubtful(self, safe: BitWords, lost: BitWords, team: list[Indices], steps: int) -> BitWords:
        graph = self._graph
        doubtful = ~graph.within(to_slices(safe), steps, ~graph.grow(self._blocked(team)))
        if steps < graph.size:
            doubtful &= graph.within(to_slices(lost), steps)
        return to_columns(doubtful & ~to_slices(safe), len(safe))

    def _blocked(self, team: list[Indices]) -> BitWords:
        blocked = self._graph.holding(team)
        blocked[self._post] = ~np.uint64(0)
        return blocked


class CoarseRuns(Runs):
    """Pac-Man's runs in a `CoarseProblem`, along *legs*: the paths from one stop to the next.

    A ghost fills a *cell*, a junction or a stretch of corridor, and blocks every leg through it.
    """

    def __init__(self, problem: CoarseProblem) -> None:
        self._count = len(problem.stops)
        number = {stop: index for index, stop in enumerate(problem.stops)}
        exits = [problem.legs[stop] for stop in problem.stops]
        legs: list[Corridor] = []
        self._turns = []
        """For each n, two slices: the stops that have an nth leg, and those legs in the list."""
        for turn in range(len(exits[0])):
            start = len(legs)
            legs += [out[turn] for out in exits if turn < len(out)]
            self._turns.append((slice(len(legs) - start), slice(start, len(legs))))
        self._ends = np.array([number[leg[-1]] for leg in legs], np.intp)
        self._lengths = np.array([len(leg) - 1 for leg in legs], np.intp)
        self._note_cells(problem, legs, number)

    def _note_cells(
        self, problem: CoarseProblem, legs: list[Corridor], number: dict[Tile, int]
    ) -> None:
        """For a ghost in each cell, note the legs that it blocks and the stops on or near it."""
        cells, around, count = problem.numbers, problem.neighbours, self._count
        bars, crowds, covers = ([set[int]() for _ in around] for _ in range(3))
        for index, leg in enumerate(legs):
            for cell in (cells[tile] for tile in leg[1:]):
                bars[cell].add(index)
                for near in (cell, *around[cell]):
                    crowds[near].add(number[leg[0]])
        dead_ends = []
        for stop, index in number.items():
            covers[cells[stop]].add(index)
            for near in (cells[stop], *around[cells[stop]]):
                crowds[near].add(index)
            if sum(cells[leg[-1]] != cells[stop] for leg in problem.legs[stop]) < 2:
                dead_ends.append(index)
        threats = [bars[cell].union(*(bars[n] for n in near)) for cell, near in enumerate(around)]
        self._bars, self._threats = to_rows(bars, len(legs)), to_rows(threats, len(legs))
        self.covers, self.crowds = to_rows(covers, count), to_rows(crowds, count)
        self.stops, self.dead_ends = to_rows([range(count), dead_ends], count)

    def reaching(self, goals: BitWords, team: list[Indices], steps: int) -> BitWords:
        slices = to_slices(goals)
        barred = reduce(np.bitwise_or, (self._bars.take(cells, axis=0) for cells in team))
        free = self._free(barred)
        good = self._ends_well(slices, free, steps) & free
        for stops, legs in self._turns:
            slices[stops] |= good[legs]
        return to_columns(slices, len(goals))

    def doubtful(self, safe: BitWords, lost: BitWords, team: list[Indices], steps: int) -> BitWords:
        """The stops that may have become unsafe. A ghost entering a stop blocks only one leg."""
        once = twice = np.zeros_like(self._threats, shape=(len(safe), self._threats.shape[1]))
        for threats in (self._threats.take(cells, axis=0) for cells in team):
            once, twice = once | threats, twice | once & threats
        slices, covered = to_slices(safe), to_slices(self.covered(team)[0])
        free, seen = self._free(once), np.zeros_like(covered)
        good = self._ends_well(slices, free, steps) & self._free(twice)
        for stops, legs in self._turns:
            slices[stops] |= good[legs] & (free[legs] | seen[stops] & covered[stops])
            seen[stops] |= good[legs]
        return to_columns(~slices, len(safe)) & self.stops[:, None]

    def _free(self, barred: BitWords) -> BitWords:
        return ~to_slices(barred)[: len(self._ends)]

    def _ends_well(self, goals: BitWords, free: BitWords, steps: int) -> BitWords:
        """For each leg, whether Pac-Man can run it and go on by ``free`` (unblocked) legs to one of
        ``goals``, within ``steps`` in all.
        """
        count, longest, width = self._count, self._lengths.max(initial=0), goals.shape[1]
        within = np.zeros((longest + steps, count, width), np.uint64)
        within[longest:] = goals[:count]
        flat, earlier = within.reshape(-1, width), (longest - self._lengths) * count + self._ends
        for step in range(1, steps):
            onward = flat.take(earlier + step * count, axis=0)
            onward &= free
            for stops, legs in self._turns:
                within[longest + step, stops] |= onward[legs]
        good: BitWords = flat.take(earlier + steps * count, axis=0)
        return good
