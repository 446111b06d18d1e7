"""A position with a proved solution."""

from dataclasses import dataclass
from typing import Literal

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.maze.board import Board
from pacman_tui.plural import count

PuzzleKind = Literal["catch", "escape"]


@dataclass(frozen=True)
class Puzzle:
    kind: PuzzleKind
    seed: int
    level: int
    board: Board
    speed: int
    rounds: int
    """The fewest that force a capture, or those that exactly one of Pac-Man's moves survives."""
    start: State
    """In an escape, the ghosts have announced."""
    solution: tuple[Round, ...] = ()

    @property
    def settings(self) -> Settings:
        return Settings(len(self.start.ghosts), speed=self.speed, rounds=self.rounds)

    @property
    def engine(self) -> Engine:
        return Engine(self.board, self.settings)

    @property
    def title(self) -> str:
        return f"Catch him in {self.rounds}" if self.kind == "catch" else "Find the only escape"

    @property
    def task(self) -> str:
        pace = f"up to {count(self.speed, 'step')} a round"
        rounds = count(self.rounds, "round")
        if self.kind == "catch":
            return f"Pac-Man takes {pace}. You can force a capture in {rounds}, and in no fewer."
        return f"You take {pace}. End this round on the only tile from which you can last {rounds}."
