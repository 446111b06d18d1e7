"""Where Pac-Man can run in one round, for many placements of the ghosts at once.

A team is one array of places for each ghost. Sets come in as rows and go out as columns.
"""

from abc import ABC, abstractmethod
from functools import reduce

import numpy as np

from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.finite.bit_slices import (
    BitWords,
    Indices,
    SlicedGraph,
    to_columns,
    to_rows,
    to_slices,
)
from pacman_tui.strategy.finite.coarse import CoarseProblem
from pacman_tui.strategy.finite.problem import Problem


class Runs(ABC):
    """Pac-Man's side of a problem. A *stop* is a tile on which he may end a round."""

    stops: BitWords
    """The row of all stops."""
    covers: BitWords
    """For each place of a ghost, the stop that it is on."""
    crowds: BitWords
    """For each place of a ghost, the stops whose ways out it may be barring."""
    dead_ends: BitWords
    """The stops whose ways out one ghost can bar alone, as it steps on them."""

    def covered(self, team: list[Indices]) -> tuple[BitWords, BitWords]:
        """The rows of stops under a ghost, and of those that he may have been unable to leave.

        From any other he had a way out on the side that the ghost did not come from.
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
        """The stops from which he can run round the team to a goal."""

    @abstractmethod
    def doubtful(self, safe: BitWords, lost: BitWords, team: list[Indices], steps: int) -> BitWords:
        """All stops that the loss of ``lost`` may cut off from ``safe``, as the team arrives."""


class TileRuns(Runs):
    """The game as it is played: every tile is a stop."""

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
    """Pac-Man's runs in whole legs from stop to stop. A ghost bars every leg through its cell."""

    def __init__(self, problem: CoarseProblem) -> None:
        cells, around, count = problem.numbers, problem.neighbours, len(problem.stops)
        self._count = count
        number = {stop: index for index, stop in enumerate(problem.stops)}
        exits = [problem.legs[stop] for stop in problem.stops]
        legs: list[Corridor] = []
        self._turns = []
        """Where among the legs each stop's first one lies, then each stop's second, and so on."""
        for turn in range(len(exits[0])):
            start = len(legs)
            legs += [out[turn] for out in exits if turn < len(out)]
            self._turns.append((slice(len(legs) - start), slice(start, len(legs))))
        self._ends = np.array([number[leg[-1]] for leg in legs], np.intp)
        self._lengths = np.array([len(leg) - 1 for leg in legs], np.intp)
        bars, crowds, covers = ([set[int]() for _ in around] for _ in range(3))
        for index, leg in enumerate(legs):
            for cell in (cells[tile] for tile in leg[1:]):
                bars[cell].add(index)
                for near in (cell, *around[cell]):
                    crowds[near].add(number[leg[0]])
        dead_ends = []
        for index, (stop, out) in enumerate(zip(problem.stops, exits, strict=True)):
            covers[cells[stop]].add(index)
            for near in (cells[stop], *around[cells[stop]]):
                crowds[near].add(index)
            if sum(cells[leg[-1]] != cells[stop] for leg in out) < 2:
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
        """A ghost that steps on a stop has barred only one of its legs, so two good ones do."""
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
        """For each leg, whether the steps left after it take him on to a goal."""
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
