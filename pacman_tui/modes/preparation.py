"""Making a board and analysing it: the slow part of starting a game, for a background process.

A board's threshold is the fewest ghosts that catch an infinitely fast Pac-Man. The solver finds it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pacman_tui.game.settings import MOST_GHOSTS, Rules, Settings
from pacman_tui.maze.source import BoardSpec, ChosenBoard

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.haven.haven import Haven
    from pacman_tui.treewidth.bounds import Bounds

_BOARDS_KEPT = 4
PATIENCE = 1.0
"""Seconds that a game waits for the exact threshold before it starts with only a range."""
TIME_LIMIT = 60.0
"""Seconds for which the solver goes on in the background once the game has started."""
MEMORY = 45_000_000
"""Bytes for each exact search by the solver, so that it and the game stay under 150 MB."""


@dataclass(frozen=True)
class Requirements:
    """What must be worked out about a board before a game can start on it."""

    rules: Rules = "walking"
    ghosts: int | None = None
    shortfall: int = 0
    """With no ``ghosts`` given, their number is this many under the threshold."""
    haven: bool = False
    table_speed: float | None = None
    """Pac-Man's speed, if the ``optimal`` bots need the game solved in advance for it."""
    plans: bool = False
    """Whether to plan the `bags` ghost bot's moves, which some time limits and bots rely on."""
    haven_speed: float = math.inf

    def counted(self, facts: BoardFacts) -> Requirements:
        return replace(self, ghosts=self.team(facts.threshold(self.rules)), shortfall=0)

    def team(self, threshold: Bounds) -> int:
        return self.ghosts or min(max(threshold.upper - self.shortfall, 1), MOST_GHOSTS)


@dataclass(frozen=True)
class PreparedBoard:
    """A board, and as much as has been worked out about it."""

    chosen: ChosenBoard
    facts: BoardFacts | None = None
    prepared: Requirements | None = None
    """The game that ``facts`` was last made ready for, with its number of ghosts filled in."""
    haven: Haven | None = None
    final: bool = False
    """No better result will come: the solver has finished, run out of time, or been stopped."""

    def meets(self, needs: Requirements) -> bool:
        if self.facts is None:
            return False
        needs = needs.counted(self.facts)
        return self.prepared in (needs, replace(needs, haven=True))


class RecentBoards:
    """What is known of the few boards that were used last, so that a mode starts at once on one."""

    def __init__(self) -> None:
        self._boards: dict[BoardSpec, PreparedBoard] = {}

    def remember(self, board: PreparedBoard) -> None:
        self._boards.pop(board.chosen.spec, None)
        self._boards[board.chosen.spec] = board
        if len(self._boards) > _BOARDS_KEPT:
            del self._boards[next(iter(self._boards))]

    def recall(self, spec: BoardSpec) -> PreparedBoard | None:
        return self._boards.get(spec)


def reseeded(spec: BoardSpec, seed: int | None) -> BoardSpec:
    """A board of the same kind from another seed. A named board gives way to a generated one."""
    named = spec.maze is not None or spec.graph is not None
    return BoardSpec(seed=seed) if named else replace(spec, seed=seed)


def ready_board(spec: BoardSpec, needs: Requirements) -> PreparedBoard:
    """Make a board, and analyse it only until ``needs`` are met. Its threshold may be inexact."""
    return next(known for known in prepare(spec, needs) if known.meets(needs))


def prepare(known: BoardSpec | PreparedBoard, needs: Requirements) -> Iterator[PreparedBoard]:
    """Load the board, analyse it, make it ready for a game, and yield each better result."""
    if isinstance(known, BoardSpec):
        known = PreparedBoard(known.load())
        yield known

    from pacman_tui.maze.analysis import analyze, refine
    from pacman_tui.strategy.facts import BoardFacts

    board, facts = known.chosen.board, known.facts
    if facts is None:
        facts = BoardFacts(board, known.chosen.analysis or analyze(board, PATIENCE))
        facts.threshold("walking")
        known = PreparedBoard(known.chosen, facts, final=facts.analysis.settled)
        yield known
    if not known.meets(needs):
        known = _prepare(known, facts, needs.counted(facts))
        yield known
    needs = known.prepared or needs
    if known.final:
        return
    for analysis in refine(board, TIME_LIMIT, memory=MEMORY):
        old, new = facts.threshold(needs.rules), analysis.threshold(needs.rules)
        as_good = old.lower <= new.lower and new.upper <= old.upper
        if analysis.settled or (as_good and new != old):
            facts = BoardFacts(board, analysis)
            known = _prepare(known, facts, needs)
            yield known
    yield replace(known, final=True)


def _prepare(known: PreparedBoard, facts: BoardFacts, needs: Requirements) -> PreparedBoard:
    ghosts = needs.team(facts.threshold(needs.rules))
    facts.countdown(needs.rules)
    if needs.plans:
        facts.bags_plan(needs.rules, ghosts)
    if needs.table_speed is not None:
        from pacman_tui.players.roster import make_hunter

        make_hunter("optimal", facts, Settings(ghosts, needs.rules, needs.table_speed))
    haven = facts.escape(Settings(ghosts, needs.rules, needs.haven_speed)) if needs.haven else None
    return replace(known, facts=facts, prepared=needs, haven=haven)
