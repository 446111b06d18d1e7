"""Making a board and studying it: the slow part of starting a game, for a background process."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pacman_tui.game.settings import MOST_GHOSTS, Rules, Settings
from pacman_tui.maze.source import BoardSpec, Chosen

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.puzzle import Puzzle, PuzzleKind
    from pacman_tui.strategy.haven.haven import Haven
    from pacman_tui.strategy.study import Study
    from pacman_tui.treewidth.bounds import Bounds

PATIENCE = 1.0
"""Seconds that a game waits for the exact threshold before it starts on bounds."""
TIME_LIMIT = 60.0
"""Seconds that the solver then goes on for, behind the game."""
MEMORY = 45_000_000
"""Bytes for each of its exact tests, so that the game and the solver stay under 150 MB together."""


@dataclass(frozen=True)
class Requirements:
    """What one game needs of a study."""

    rules: Rules = "walking"
    ghosts: int | None = None
    shortfall: int = 0
    """With no ``ghosts`` given, the team is this many under the threshold."""
    haven: bool = False
    table_speed: float | None = None
    """The speed for which the ``optimal`` players need their table."""
    plans: bool = False
    """Those of `bags`, which other countdowns and `perfect` go by too."""
    haven_speed: float = math.inf

    def counted(self, study: Study) -> Requirements:
        return replace(self, ghosts=self.team(study.threshold(self.rules)), shortfall=0)

    def team(self, threshold: Bounds) -> int:
        return self.ghosts or min(max(threshold.upper - self.shortfall, 1), MOST_GHOSTS)


@dataclass(frozen=True)
class PreparedBoard:
    """A board, and as much as has been worked out about it."""

    chosen: Chosen
    study: Study | None = None
    prepared: Requirements | None = None
    """What the study's caches were last filled for, with the ghosts counted."""
    haven: Haven | None = None
    final: bool = False
    """The solver has settled the board, run out of time, or been stopped."""

    def meets(self, needs: Requirements) -> bool:
        if self.study is None:
            return False
        needs = needs.counted(self.study)
        return self.prepared in (needs, replace(needs, haven=True))


def reseeded(spec: BoardSpec, seed: int | None) -> BoardSpec:
    """A board of the same kind from another seed. A named board gives way to a generated one."""
    named = spec.maze is not None or spec.graph is not None
    return BoardSpec(seed=seed) if named else replace(spec, seed=seed)


def prepare_puzzle(
    board: BoardSpec | Chosen, kind: PuzzleKind, level: int, number: int
) -> tuple[Chosen, Puzzle]:
    from pacman_tui.strategy.finite.puzzles import make_puzzle

    chosen = board.load() if isinstance(board, BoardSpec) else board
    return chosen, make_puzzle(chosen.board, kind, number, level)


def ready_board(spec: BoardSpec, needs: Requirements) -> PreparedBoard:
    """A board that is ready to play on, with no waiting for better bounds."""
    return next(known for known in prepare(spec, needs) if known.meets(needs))


def prepare(known: BoardSpec | PreparedBoard, needs: Requirements) -> Iterator[PreparedBoard]:
    """Whichever are still to come: the board, its study, that made ready, and ever better ones."""
    if isinstance(known, BoardSpec):
        known = PreparedBoard(known.load())
        yield known

    from pacman_tui.maze.analysis import analyze, refine
    from pacman_tui.strategy.study import Study

    board, study = known.chosen.board, known.study
    if study is None:
        study = Study(board, known.chosen.analysis or analyze(board, PATIENCE))
        study.threshold("walking")
        known = PreparedBoard(known.chosen, study, final=study.analysis.settled)
        yield known
    if not known.meets(needs):
        known = _prepare(known, study, needs.counted(study))
        yield known
    needs = known.prepared or needs
    if not needs.haven and study.seek_escape(needs.team(study.threshold(needs.rules))):
        yield known
    if known.final:
        return
    for analysis in refine(board, TIME_LIMIT, memory=MEMORY):
        old, new = study.threshold(needs.rules), analysis.threshold(needs.rules)
        as_good = old.lower <= new.lower and new.upper <= old.upper
        if analysis.settled or (as_good and new != old):
            study = Study(board, analysis)
            known = _prepare(known, study, needs)
            yield known
    yield replace(known, final=True)


def _prepare(known: PreparedBoard, study: Study, needs: Requirements) -> PreparedBoard:
    ghosts = needs.team(study.threshold(needs.rules))
    study.tree_countdown(needs.rules)
    if needs.plans:
        study.prepare(needs.rules, ghosts)
    if needs.table_speed is not None:
        from pacman_tui.players.roster import make_hunter

        make_hunter("optimal", study, Settings(ghosts, needs.rules, needs.table_speed))
    haven = study.escape(Settings(ghosts, needs.rules, needs.haven_speed)) if needs.haven else None
    return replace(known, study=study, prepared=needs, haven=haven)
