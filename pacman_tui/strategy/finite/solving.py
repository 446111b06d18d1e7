"""Getting a case's table, winner or haven: from the cache, or by solving it within limits."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from pacman_tui.errors import TooCostly
from pacman_tui.maze.board import Board
from pacman_tui.strategy.finite import cache
from pacman_tui.strategy.finite.coarse import CoarseProblem
from pacman_tui.strategy.finite.problem import Limits, Problem

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase
    from pacman_tui.strategy.haven.haven import Haven

QUICK_SECONDS = 3
"""A table that should take no longer than this is built without being asked for."""

_latest: dict[tuple[object, ...], Tablebase] = {}
"""The table last used. Game after game needs the same one, and the disk may not have kept it."""


def known_table(problem: Problem) -> Tablebase | None:
    """The table, if it has been built before."""
    if table := _latest.get((problem, cache.directory())):
        return table
    if (data := cache.load(f"{problem.key}-table")) is None:
        return None
    from pacman_tui.strategy.finite.tablebase import Tablebase

    return _remember(Tablebase.from_bytes(problem, data))


def solve_table(problem: Problem, limits: Limits) -> Tablebase:
    """Raises TooCostly, before any work if the estimate already shows it."""
    if table := known_table(problem):
        return table
    limits.admit(problem, table=True)
    from pacman_tui.strategy.finite.tablebase import Tablebase

    with minding_memory(problem):
        table = Tablebase.build(problem, limits.report)
    cache.store(f"{problem.key}-table", table.to_bytes())
    _store_winner(problem, table.ghosts_win)
    return _remember(table)


def is_saved(problem: Problem) -> bool:
    """Whether another run would find the table."""
    return cache.load(f"{problem.key}-table") is not None


def ghosts_win(problem: Problem, limits: Limits) -> bool:
    """Whether they catch him wherever he starts. It costs less than a table. Raises TooCostly."""
    if (data := cache.load(f"{problem.key}-winner")) is not None:
        return bytes(data) == b"ghosts"
    return _search(problem, limits) is None


def solve_haven(problem: Problem) -> Haven:
    """Pac-Man's escape in a case that he is known to win, at a whole speed.

    Raises TooCostly if it is not saved and would not be quick to find again.
    """
    from pacman_tui.strategy.finite.solved_haven import SolvedHaven

    packed: bytes | memoryview | None = cache.load(f"{problem.key}-haven")
    if packed is None:
        if problem.seconds() > QUICK_SECONDS:
            raise TooCostly(f"the escape from {problem} is no longer saved")
        packed = _search(problem, Limits())
    assert packed is not None
    return SolvedHaven(problem, bytes(packed))


def saved_escape(board: Board, ghosts: int) -> Problem | None:
    """The slowest case in which an earlier search has shown him to escape this many."""
    problem = Problem(board, ghosts, math.inf)
    if (data := cache.load(f"{problem.key}-slowest")) is None:
        return None
    speed, cell = json.loads(bytes(data))
    return CoarseProblem(board, ghosts, speed, cell=cell) if cell else replace(problem, speed=speed)


def _search(problem: Problem, limits: Limits) -> bytes | None:
    """Pac-Man's safe rows, compressed, or None if the ghosts win. All is saved."""
    limits.admit(problem, table=False)
    from pacman_tui.strategy.finite.mirrored import winner_search

    with minding_memory(problem):
        search = winner_search(problem, limits.report)
        wins = search.winning_row() is not None
        packed = None if wins else zlib.compress(search.safe.astype("<u8", copy=False).data, 1)
    _store_winner(problem, wins)
    if packed and problem.post is None and len(problem.steps) == 1:
        cache.store(f"{problem.key}-haven", [packed])
        saved = saved_escape(problem.board, problem.ghosts)
        if saved is None or problem.speed < saved.speed:
            facts = problem.speed, problem.cell if isinstance(problem, CoarseProblem) else None
            name = f"{Problem(problem.board, problem.ghosts, math.inf).key}-slowest"
            cache.store(name, [json.dumps(facts).encode()])
    return packed


def _store_winner(problem: Problem, wins: bool) -> None:
    cache.store(f"{problem.key}-winner", [b"ghosts" if wins else b"pacman"])


def _remember(table: Tablebase) -> Tablebase:
    _latest.clear()
    _latest[table.problem, cache.directory()] = table
    return table


@contextmanager
def minding_memory(problem: Problem) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise TooCostly(f"{problem} ran out of memory") from None
