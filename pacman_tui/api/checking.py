"""Judging a tree decomposition that is given as a file, a text or a Python object."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import networkx as nx

from pacman_tui.api.boards import LoadedBoard, Source, load
from pacman_tui.api.keywords import checking_keywords
from pacman_tui.errors import InputError
from pacman_tui.grading.judge import Exercise, Grade
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.treewidth import Bounds, Decomposition
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.solver import solve

Submission: TypeAlias = (
    "nx.Graph[Any] | tuple[int, nx.Graph[Any]] | Decomposition[Any] | str | os.PathLike[str]"
)


@dataclass(frozen=True)
class CheckResult:
    """The verdict on a tree decomposition. As a `bool`, it is the same as ``valid``."""

    valid: bool
    width: int | None
    optimal: bool | None
    """Whether it is valid and its width is the treewidth. None if that is not proved either way."""
    fault: str | None
    readable: bool = True
    """False for a file that could not be understood, and so was not judged."""

    def __bool__(self) -> bool:
        return self.valid


class Checker:
    """Judges tree decompositions of one board or graph, whose treewidth it finds at most once."""

    def __init__(self, board: LoadedBoard, time_limit: float | None = None) -> None:
        self._board, self._time_limit = board, time_limit
        self._exercise: Exercise[Any] = (
            Exercise.of_graph(board.graph) if board.is_graph else Exercise.of_board(board.board)
        )

    @cached_property
    def treewidth(self) -> Bounds:
        if self._board.analysis is not None:
            return self._board.analysis.treewidth
        vertices, edges = self._exercise.labels, self._exercise.edges
        return solve(vertices, edges, Budget(self._time_limit), zones=False).bounds

    def check(self, given: Submission) -> CheckResult:
        grade = self.grade(given)
        valid = grade.fault is None
        optimal = valid and grade.optimal(self.treewidth)
        return CheckResult(valid, grade.decomposition.width, optimal, grade.reason)

    def check_file(self, file: str) -> CheckResult:
        """As `check`, but a file that cannot be read gets a result too."""
        try:
            return self.check(Path(file))
        except InputError as error:
            cause = str(error).removeprefix(f"{printable(str(Path(file)))}: ")
            return CheckResult(False, None, False, cause, readable=False)

    def grade(self, given: Submission) -> Grade[Any]:
        """Read ``given``, and return its decomposition with the first rule it breaks, if any."""
        if isinstance(given, str) and "\n" in given:
            return self._exercise.judge_text(given)
        if isinstance(given, str | os.PathLike):
            return self._exercise.judge_file(os.path.expanduser(given))
        bags = given[1] if isinstance(given, tuple) and len(given) == 2 else given
        if isinstance(bags, nx.Graph) and all(isinstance(b, frozenset | tuple) for b in bags):
            bags = Decomposition.from_networkx(bags)
        if not isinstance(bags, Decomposition):
            raise InputError(
                "a decomposition is a networkx tree of frozensets, a Decomposition, a path, "
                "or a text of several lines"
            )
        is_labelled = not self._board.is_graph and any(
            isinstance(vertex, str) for bag in bags.bags for vertex in bag
        )
        return self._exercise.judge_bags(bags, is_labelled)


@checking_keywords
def check(
    board: Source, decomposition: Submission, *, time_limit: float | None = 30
) -> CheckResult:
    """Judge ``decomposition``: whether it is valid, its width, and whether that is the treewidth.

    For a board, it may be of the junctions, given by their labels, or of all the tiles. Raises
    InputError if a file or a text cannot be read.
    """
    return Checker(load(board), time_limit).check(decomposition)
