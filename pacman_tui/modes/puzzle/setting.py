"""Making the puzzle that a request names: the slow part, for a background process."""

from __future__ import annotations

from dataclasses import dataclass

from pacman_tui.maze.source import BoardSpec, Chosen
from pacman_tui.modes.request import Request
from pacman_tui.strategy.finite.puzzles import KINDS, Puzzle, PuzzleKind, make_puzzle


@dataclass(frozen=True)
class Choice:
    """Which of a board's puzzles."""

    kind: PuzzleKind = KINDS[0]
    level: int = 1
    number: int = 1

    @classmethod
    def of(cls, request: Request) -> Choice:
        kind = next((kind for kind in KINDS if kind == request.option("kind")), cls.kind)
        level, number = request.option("level"), request.option("number")
        return cls(kind, int(level or cls.level), int(number or cls.number))

    def request(self, spec: BoardSpec) -> Request:
        """The shortest one for this puzzle."""
        usual = vars(Choice())
        options = ((name, str(value)) for name, value in vars(self).items() if value != usual[name])
        return Request("puzzle", spec, options=tuple(options))


def set_puzzle(board: BoardSpec | Chosen, choice: Choice) -> tuple[Chosen, Puzzle]:
    chosen = board.load() if isinstance(board, BoardSpec) else board
    return chosen, make_puzzle(chosen.board, choice.kind, choice.number, choice.level)
