"""The Python API's `solve`: who wins with perfect play when Pac-Man's speed is finite.

The ghosts walk one tile a round, and his *speed* is his steps a round. The *staircase* lists the
ghosts needed at every speed. A *table* holds the outcome of every position for one number of ghosts
and one speed. A *certificate* is a file that proves that the ghosts win.
"""

from __future__ import annotations

import math
import os
from dataclasses import dataclass, field
from typing import SupportsIndex

from pacman_tui.api.boards import Source, load
from pacman_tui.api.keywords import checking_keywords
from pacman_tui.errors import InputError, whole_number
from pacman_tui.files import FileName, OutputFile
from pacman_tui.game.settings import Settings, format_speed, parse_speed
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.plural import count
from pacman_tui.strategy.finite import certificate as certificates
from pacman_tui.strategy.finite.problem import GIGABYTE, Limits, Problem, ProgressCallback
from pacman_tui.strategy.finite.solving import is_saved
from pacman_tui.strategy.finite.staircase import (
    Staircase,
    Verdict,
    by_certificate,
    by_table,
    climb,
    decide,
    settle,
)
from pacman_tui.treewidth.bounds import Bounds

SECONDS = 600
_THRESHOLD_SECONDS = 10


@dataclass(frozen=True)
class SolveResult:
    """Who wins for one number of ghosts and one speed, or else the whole staircase."""

    winner: str | None = None
    """``ghosts``, ``pacman`` or ``unknown``. None for a staircase."""
    reason: str = ""
    """What proves the winner, or why the winner or an entry of the staircase is still unknown."""
    case: str = ""
    """The number of ghosts and Pac-Man's speed, in words."""
    staircase: dict[float, Bounds] = field(default_factory=dict)
    """The ghosts needed at each whole speed, and at ``inf``. The last whole speed stands for all
    higher ones."""
    notes: tuple[str, ...] = ()
    """Further findings, as sentences."""
    table_saved: bool | None = None
    """Whether the table is saved on disk, for the perfect bots to use. None if none was built."""


class Interrupted(KeyboardInterrupt):
    """Raised on Ctrl+C while the staircase is computed. ``result`` holds what was proved so far."""

    def __init__(self, result: SolveResult) -> None:
        self.result = result


@checking_keywords
def solve(
    board: Source,
    *,
    ghosts: SupportsIndex | None = None,
    speed: float | str | None = None,
    staircase: bool = False,
    table: bool = False,
    certificate: FileName | None = None,
    certify: FileName | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
    progress: ProgressCallback | None = None,
) -> SolveResult:
    """Find who wins with ``ghosts`` at ``speed``, or the staircase. Bad options raise InputError.

    Pac-Man chooses his start, and there are no energizers. ``certify`` is a certificate to write,
    and ``certificate`` one to check. ``time_limit`` is seconds of processor time, and ``memory`` is
    gigabytes. ``progress(case, stage, share_done)`` is called on the way.
    """
    methods = sum([staircase, table, certificate is not None, certify is not None])
    if methods > 1:
        raise InputError("choose one of --staircase, --table, --certificate and --certify")
    given = sum(it is not None for it in (ghosts, speed))
    if given != (0 if staircase else 2):
        raise InputError("give either both --ghosts and --speed, or --staircase, which tries all")
    limits = _limits(math.inf if time_limit is None and table else time_limit, memory, progress)
    if (maze := load(board)).is_graph:
        raise InputError("solve is for walking ghosts on a board; for a graph, use analyze")

    def threshold() -> Bounds:
        return settle(maze.analysis or analyze(maze.board, min(limits.seconds, _THRESHOLD_SECONDS)))

    if staircase:
        return _staircase(Staircase(maze.board, threshold()), limits)
    settings = Settings(whole_number("ghosts", ghosts), speed=parse_speed(str(speed)))
    problem = Problem(maze.board, settings.ghosts, settings.speed)
    if methods:
        problem.check_speed()
    if certificate is not None:
        return _result(problem, _check(problem, certificate))
    if certify is not None:
        return _result(problem, _certify(problem, limits, certify, maze.title))
    return _result(
        problem, by_table(problem, limits) if table else decide(problem, limits, threshold)
    )


def _limits(seconds: float | None, memory: float | None, report: ProgressCallback | None) -> Limits:
    if seconds == 0:
        raise InputError("a search needs a time limit above 0")
    limits = Limits(seconds or SECONDS, progress=report)
    limits.memory = int(min(memory, GIGABYTE) * GIGABYTE) if memory else limits.memory
    return limits


def _staircase(stairs: Staircase, limits: Limits) -> SolveResult:
    def result(reason: str) -> SolveResult:
        needed = {speed: stairs.needed(speed) for speed in stairs.speeds}
        notes = [
            f"{ghosts} ghosts win up to speed {format_speed(stairs.wins[ghosts])} {proof}."
            for ghosts, proof in stairs.indirect_proofs.items()
        ]
        return SolveResult(reason=reason, staircase=needed, notes=tuple(notes))

    try:
        climb(stairs, limits)
    except KeyboardInterrupt:
        raise Interrupted(result("the search was interrupted.")) from None
    return result(stairs.obstacle(limits))


def _result(problem: Problem, verdict: Verdict) -> SolveResult:
    board, table, notes = problem.board, verdict.table, []
    if table:
        rounds = table.rounds(board.ghost_starts(problem.ghosts))
        if table.ghosts_win:
            notes = [f"From their starts they need {count(max(rounds.values()), 'round')}."]
        elif (own := rounds[board.pacman]) <= table.longest:
            notes = [f"From the board's own start he would be caught in {count(own, 'round')}."]
    saved = is_saved(problem) if table else None
    return SolveResult(verdict.winner, verdict.reason, str(problem), {}, tuple(notes), saved)


def _check(problem: Problem, path: FileName) -> Verdict:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{path!r} is not the name of a file")
    text = read_text(name := os.fspath(path))
    try:
        moves = certificates.check_certificate(text, problem.board, problem.ghosts, problem.speed)
    except certificates.BrokenCertificate as error:
        raise InputError(f"{printable(name)} proves no win for {problem}: {error}") from None
    return by_certificate(moves)


def _certify(problem: Problem, limits: Limits, path: FileName, title: str) -> Verdict:
    from pacman_tui.strategy.finite.certifying import certify

    file = OutputFile(path, "a certificate", certificates.is_certificate)
    text = certificates.write_certificate(
        certify(problem, limits), f"{printable(title)}: {problem}"
    )
    moves = certificates.check_certificate(text, problem.board, problem.ghosts, problem.speed)
    file.write(text)
    return by_certificate(moves)
