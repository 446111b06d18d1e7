"""Finds a *certificate*: ghosts' moves that prove a win. They are picked from a search's log.

A *placement* is the tiles of all the ghosts, the *team*. If the placements do not fit in memory the
search is *sparse*. It first solves two smaller cases: one ghost fewer, and the same plus a *guard*,
a ghost that never moves. What part of a team can do the whole can, so it starts from their best
placements, and stores only those that it meets from there.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import combinations, permutations

import numpy as np

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.finite.best_first import BestFirst
from pacman_tui.strategy.finite.bit_slices import BitWords, Indices
from pacman_tui.strategy.finite.certificate import TeamMove
from pacman_tui.strategy.finite.problem import Limits, Problem, ProgressCallback
from pacman_tui.strategy.finite.solving import memory_guard
from pacman_tui.strategy.finite.staircase import guard_posts
from pacman_tui.treewidth.bits import members

_Team = tuple[Tile, ...]
"""The ghosts' tiles, sorted."""
_When = tuple[int, int]
"""When a move was found: the number of the search, and the move's place in its log."""

_SEEDS = 2000
"""A sparse search starts from this many placements: the best of the case with a guard."""


def certify(problem: Problem, limits: Limits, *, sparse: bool = False) -> list[TeamMove]:
    """Moves that prove the ghosts win at the speed, rounded up. Raises InputError if they lose."""
    problem = replace(problem, speed=max(problem.steps))
    sparse = problem.ghosts > 1 and (sparse or 2 * problem.memory(table=False) > limits.memory)
    with memory_guard(problem):
        searches: list[_Logged] = []
        for search in _sparse(problem, limits) if sparse else _dense(problem, limits):
            searches.append(search)
            if (row := search.winning_row()) is not None:
                return _moves_that_matter(problem, searches, search.team(row))
    if not sparse:
        raise InputError(f"there is no certificate, for Pac-Man escapes {problem}")
    raise TooCostly(f"no certificate was found for {problem}")


def _dense(problem: Problem, limits: Limits) -> Iterator["_Logged"]:
    limits.admit(problem, table=False)
    yield _Logged(problem, limits.report)


def _sparse(problem: Problem, limits: Limits) -> Iterator["_Logged"]:
    """Yield three searches to run in turn: a ghost fewer, the same with a guard, the whole team."""
    smaller = replace(problem, ghosts=problem.ghosts - 1)
    (fewer,) = _dense(smaller, limits)
    yield fewer
    (guarded,) = _dense(replace(smaller, post=guard_posts(problem.board)[0]), limits)
    yield guarded
    spare = limits.memory - 3 * smaller.memory(table=False) - 4 * problem.placements
    room = min(spare // (40 * problem.words + 100), problem.placements + 1)
    if room <= 0:
        raise MemoryError
    yield _Sparse(problem, limits.report, fewer, guarded, room)


class _Logged(BestFirst):
    """A search for the winner that logs each ghost move which takes a safe tile from Pac-Man."""

    def __init__(self, problem: Problem, report: ProgressCallback) -> None:
        self._log: list[tuple[Indices, Indices, BitWords]] = []
        super().__init__(problem, report)

    def _note(
        self, phase: int, targets: Indices, sources: Indices, kept: BitWords, useful: Indices
    ) -> None:
        super()._note(phase, targets, sources, kept, useful)
        useful = np.unique(useful)
        self._log.append((targets[useful], sources[useful], kept.T[useful]))

    def team(self, row: int) -> _Team:
        team = [self.problem.stops[tiles[0]] for tiles in self.team_in(np.array([row]))]
        return tuple(sorted([*team, self.problem.post] if self.problem.post else team))

    def moves(self, team: _Team) -> Iterator[tuple[int, int, int]]:
        """Yield each logged move from ``team``: (log index, end placement's row, safe tiles)."""
        ghosts, post = list(team), self.problem.post
        if post:
            if post not in ghosts:
                return
            ghosts.remove(post)
        if len(ghosts) == self.problem.ghosts and self._log:
            order, targets, sources, kept = self._index
            (row,) = self.rows_of([np.array([self.problem.numbers[tile]]) for tile in ghosts])
            for time in order[slice(*targets.searchsorted([row, row + 1]))].tolist():
                yield time, sources[time], int.from_bytes(kept[time].astype("<u8").data, "little")

    @cached_property
    def _index(self) -> tuple[Indices, Indices, Indices, BitWords]:
        targets, sources, kept = map(np.concatenate, zip(*self._log, strict=True))
        order = targets.argsort(kind="stable")
        return order, targets[order], sources, kept


class _Sparse(_Logged):
    """A search that stores a placement only once it is met, starting from the smaller cases."""

    def __init__(
        self,
        problem: Problem,
        report: ProgressCallback,
        fewer: _Logged,
        guarded: _Logged,
        room: int,
    ) -> None:
        self._fewer, self._guarded, self._room = fewer, guarded, room
        assert guarded.problem.post
        self._post = problem.numbers[guarded.problem.post]
        super().__init__(problem, report)
        sizes = np.bitwise_count(guarded.safe[0]).sum(axis=1)
        team = guarded.team_in(sizes.argsort(kind="stable")[:_SEEDS])
        self.rows_of([*team, np.full_like(team[0], self._post)])

    def _set_up(self) -> None:
        shape = 1, self._room, self.problem.words
        self.safe, self._pushed = np.zeros(shape, np.uint64), np.zeros(shape, np.uint64)
        self._changed = np.zeros(shape[:2], np.bool_)
        self._row_of = np.zeros(self._placements.count, np.int32)
        self._number_of = np.zeros(self._room, np.intp)
        self._used = 1

    def team_in(self, rows: Indices) -> list[Indices]:
        return self._placements.team(self._number_of[rows])

    def rows_of(self, team: list[Indices]) -> Indices:
        numbers = self._placements.numbers(team)
        rows = self._row_of.take(numbers)
        if not rows.all():
            self._add(np.unique(numbers[rows == 0]))
            rows = self._row_of.take(numbers)
        return rows.astype(np.intp)

    def _add(self, numbers: Indices) -> None:
        rows = np.arange(self._used, self._used + len(numbers))
        self._used += len(numbers)
        if self._used > self._room:
            raise MemoryError
        self._row_of[numbers], self._number_of[rows] = rows, numbers
        team = self._placements.team(numbers)
        safe = np.full((len(rows), self.problem.words), ~np.uint64(0))
        for ghost, tiles in enumerate(team):
            others = self._fewer.rows_of(team[:ghost] + team[ghost + 1 :])
            safe &= self._fewer.safe[0].take(others, axis=0)
            on_guard = tiles == self._post
            safe[on_guard] &= self._guarded.safe[0].take(others[on_guard], axis=0)
        self.safe[0, rows], self._pushed[0, rows] = safe, ~np.uint64(0)
        self._changed[0, rows] = True
        self._fresh[0].append(rows)


def _moves_that_matter(problem: Problem, searches: list[_Logged], last: _Team) -> list[TeamMove]:
    """Pick the logged moves that the proof needs, working back from the winning placement.

    Sets of tiles are integers here, a bit for each tile.
    """
    chosen: dict[_When, tuple[_Team, _Team]] = {}
    duties: dict[_When, int] = {}
    """For each chosen move, the tiles that it has to make unsafe."""
    latest_first: list[_When] = []

    @cache
    def logged(team: _Team) -> list[tuple[_When, int, _Team, int]]:
        return sorted(
            ((stage, time), kept, part, row)
            for stage, search in enumerate(searches)
            for part in {team, *combinations(team, len(team) - 1)}
            for time, row, kept in search.moves(part)
        )

    def strike(team: _Team, wanted: Iterable[Tile], before: _When) -> None:
        """Choose moves from ``team``, logged before ``before``, that prove Pac-Man lost on the
        ``wanted`` tiles. Moves that are already in the proof are used first.
        """
        tiles = sum(1 << problem.numbers[tile] for tile in wanted if tile not in team)
        moves = [move for move in logged(team) if move[0] < before]
        for when, kept, _, _ in moves:
            if when in chosen:
                duties[when] |= tiles & ~kept
                tiles &= kept
        while tiles:
            left = tiles
            when, kept, part, row = next(move for move in moves if not (left := left & move[1]))
            chosen[when], duties[when] = (part, searches[when[0]].team(row)), tiles & ~kept
            heappush(latest_first, (-when[0], -when[1]))
            tiles &= kept

    strike(last, problem.stops, (len(searches), 0))
    while latest_first:
        stage, time = heappop(latest_first)
        when = -stage, -time
        (team, after), starts = chosen[when], [problem.stops[n] for n in members(duties[when])]
        strike(after, problem.board.distances(starts, team, problem.steps[0]), when)
    moves = [chosen[when] for when in sorted(chosen)]
    if not moves or moves[-1][0] != last:
        moves.append((last, last))  # the checker looks only where a move starts
    return [_paired(problem.board, *move) for move in moves]


def _paired(board: Board, team: _Team, after: _Team) -> TeamMove:
    """Match each ghost's tile in ``team`` with one in ``after`` that it can step to."""
    moves = (list(zip(team, order, strict=True)) for order in permutations(after))
    return next(move for move in moves if all(b in (a, *board.neighbours[a]) for a, b in move))
