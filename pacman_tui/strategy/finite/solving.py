"""Getting a case's table or its winner: from the cache, or by solving it within an effort."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pacman_tui.errors import TooCostly
from pacman_tui.strategy.finite import cache
from pacman_tui.strategy.finite.problem import Limits, Problem

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase

QUICK_SECONDS = 3
"""A table that should take no longer than this is built without being asked for."""

_latest: dict[tuple[object, ...], Tablebase] = {}
"""The table last used. Game after game needs the same one, and the disk may not have kept it."""


def known_table(case: Problem) -> Tablebase | None:
    """The table, if it has been built before."""
    if table := _latest.get((case, cache.directory())):
        return table
    if (data := cache.load(f"{case.key}-table")) is None:
        return None
    from pacman_tui.strategy.finite.tablebase import Tablebase

    return _remember(Tablebase.from_bytes(case, data))


def solve_table(case: Problem, effort: Limits) -> Tablebase:
    """Raises TooCostly, before any work if the estimate already shows it."""
    if table := known_table(case):
        return table
    effort.admit(case, table=True)
    from pacman_tui.strategy.finite.tablebase import Tablebase

    with _minding_memory(case):
        table = Tablebase.build(case, effort.report)
    cache.store(f"{case.key}-table", table.to_bytes())
    _store_winner(case, table.ghosts_win)
    return _remember(table)


def is_saved(case: Problem) -> bool:
    """Whether another run would find the table."""
    return cache.load(f"{case.key}-table") is not None


def ghosts_win(case: Problem, effort: Limits) -> bool:
    """Whether they catch him wherever he starts. It costs less than a table. Raises TooCostly."""
    if (data := cache.load(f"{case.key}-winner")) is not None:
        return bytes(data) == b"ghosts"
    effort.admit(case, table=False)
    from pacman_tui.strategy.finite.retrograde import Retrograde

    with _minding_memory(case):
        wins = Retrograde(case, effort.report).ghosts_win()
    _store_winner(case, wins)
    return wins


def _store_winner(case: Problem, wins: bool) -> None:
    cache.store(f"{case.key}-winner", [b"ghosts" if wins else b"pacman"])


def _remember(table: Tablebase) -> Tablebase:
    _latest.clear()
    _latest[table.case, cache.directory()] = table
    return table


@contextmanager
def _minding_memory(case: Problem) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise TooCostly(f"{case} ran out of memory") from None
