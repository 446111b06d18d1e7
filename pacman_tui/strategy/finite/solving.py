"""Solves a `Problem` within limits, or reads the answer from the cache on disk.

A *table* holds the rounds to capture from every position, and a *haven* Pac-Man's safe tiles.
Anything cached can be worked out again, so no trouble with the cache is an error. A file there is
a line naming the format, a SHA-256 of the file's name and contents, then the contents. The version
is in the name too, so that two releases can share the directory.
"""

from __future__ import annotations

import json
import math
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from pacman_tui.directories import user_directory
from pacman_tui.errors import TooCostly
from pacman_tui.files import write_atomically
from pacman_tui.maze.board import Board
from pacman_tui.strategy.finite.problem import CoarseProblem, Limits, Problem

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase
    from pacman_tui.strategy.haven.haven import Haven

QUICK_SECONDS = 3
"""A table estimated to take at most this many seconds is built without the user asking for it."""

_latest: dict[tuple[object, ...], Tablebase] = {}
"""The table last used. Game after game needs the same one, and the disk may not have kept it."""
_VERSION = 1
_HEAD = f"pacman-tui solved case {_VERSION}\n".encode()
_WINNERS = {True: b"ghosts", False: b"pacman"}
_MOST_BYTES = 2 * 10**9
_ABANDONED_SECONDS = 24 * 3600


def known_table(problem: Problem) -> Tablebase | None:
    """The problem's table from memory or the cache on disk, or None if it is in neither."""
    if table := _latest.get((problem, cache_directory())):
        return table
    if (data := read_cache(f"{problem.key}-table")) is None:
        return None
    from pacman_tui.strategy.finite.tablebase import Tablebase

    return _remember(Tablebase.from_bytes(problem, data))


def solve_table(problem: Problem, limits: Limits) -> Tablebase:
    """The rounds to capture from every position. Raises TooCostly if past the limits."""
    if table := known_table(problem):
        return table
    limits.admit(problem, table=True)
    from pacman_tui.strategy.finite.tablebase import Tablebase

    with memory_guard(problem):
        table = Tablebase.build(problem, limits.report)
    write_cache(f"{problem.key}-table", table.to_bytes())
    write_cache(f"{problem.key}-winner", [_WINNERS[table.ghosts_win]])
    return _remember(table)


def is_saved(problem: Problem) -> bool:
    """Whether the problem's table is in the cache on disk."""
    return read_cache(f"{problem.key}-table") is not None


def ghosts_win(problem: Problem, limits: Limits) -> bool:
    """Whether the ghosts catch Pac-Man wherever he starts. Raises TooCostly past the limits."""
    if (data := read_cache(f"{problem.key}-winner")) is not None:
        return bytes(data) == _WINNERS[True]
    return _search(problem, limits) is None


def solve_haven(problem: Problem) -> Haven:
    """Pac-Man's safe tiles in a problem that he is known to win, at a whole-number speed.

    Raises TooCostly if it is not saved and would not be quick to find again.
    """
    from pacman_tui.strategy.finite.tablebase import SolvedHaven

    packed: bytes | memoryview | None = read_cache(f"{problem.key}-haven")
    if packed is None:
        if problem.seconds() > QUICK_SECONDS:
            raise TooCostly(f"the escape from {problem} is no longer saved")
        packed = _search(problem, Limits())
    assert packed is not None
    return SolvedHaven(problem, bytes(packed))


def saved_escape(board: Board, ghosts: int) -> Problem | None:
    """The lowest-speed problem in which the cache shows Pac-Man escaping these ghosts, or None."""
    problem = Problem(board, ghosts, math.inf)
    if (data := read_cache(f"{problem.key}-slowest")) is None:
        return None
    speed, cell = json.loads(bytes(data))
    return CoarseProblem(board, ghosts, speed, cell=cell) if cell else replace(problem, speed=speed)


def _search(problem: Problem, limits: Limits) -> bytes | None:
    """Solve a problem and cache it. Gives Pac-Man's safe tiles, compressed, or None if he loses."""
    limits.admit(problem, table=False)
    from pacman_tui.strategy.finite.best_first import winner_search

    with memory_guard(problem):
        search = winner_search(problem, limits.report)
        wins = search.winning_row() is not None
        packed = None if wins else zlib.compress(search.safe.astype("<u8", copy=False).data, 1)
    write_cache(f"{problem.key}-winner", [_WINNERS[wins]])
    if packed and problem.post is None and len(problem.steps) == 1:
        write_cache(f"{problem.key}-haven", [packed])
        saved = saved_escape(problem.board, problem.ghosts)
        if saved is None or problem.speed < saved.speed:
            facts = problem.speed, problem.cell if isinstance(problem, CoarseProblem) else None
            name = f"{Problem(problem.board, problem.ghosts, math.inf).key}-slowest"
            write_cache(name, [json.dumps(facts).encode()])
    return packed


def _remember(table: Tablebase) -> Tablebase:
    _latest.clear()
    _latest[table.problem, cache_directory()] = table
    return table


@contextmanager
def memory_guard(problem: Problem) -> Iterator[None]:
    """Turn running out of memory into TooCostly."""
    try:
        yield
    except MemoryError:
        raise TooCostly(f"{problem} ran out of memory") from None


def cache_directory() -> Path:
    return user_directory("cache") / "tables"


def read_cache(name: str) -> memoryview | None:
    """What was stored under this name, or None if it is missing or damaged."""
    path = _path(name)
    try:
        data = memoryview(path.read_bytes() if path.is_file() else b"")
    except OSError:
        return None
    start = len(_HEAD) + sha256().digest_size
    if data[:start] != _HEAD + _digest(name, [data[start:]]):
        return None
    with suppress(OSError):
        os.utime(path)
    return data[start:]


def write_cache(name: str, parts: Sequence[bytes | memoryview]) -> None:
    """Put something in the cache, if it can be written."""
    with suppress(OSError):
        cache_directory().mkdir(parents=True, exist_ok=True)
        write_atomically(_path(name), _HEAD, _digest(name, parts), *parts)
        _tidy(_path(name))


def _path(name: str) -> Path:
    return cache_directory() / f"{name}.v{_VERSION}.solved"


def _digest(name: str, parts: Sequence[bytes | memoryview]) -> bytes:
    digest = sha256(name.encode())
    for part in parts:
        digest.update(part)
    return digest.digest()


def _tidy(newest: Path) -> None:
    """Delete old half-written files, then the least recently used until the cache fits."""
    for draft in newest.parent.glob(".*.tmp"):
        if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            draft.unlink()
    total = 0
    for path in sorted(newest.parent.glob("*.solved"), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > _MOST_BYTES and path != newest:
            total -= path.stat().st_size
            path.unlink()
