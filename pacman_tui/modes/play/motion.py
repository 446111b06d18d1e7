"""What real time and dash have in common: a match, moved on by time and by keys."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile


@dataclass(frozen=True)
class Pose:
    """Where everyone is between tiles. A move is made as its actor crosses into the next tile."""

    facing: Direction
    pacman_progress: float | None
    pacman_from: Tile | None
    pacman_to: Tile | None
    ghost_progress: float | None
    ghosts_from: tuple[Tile, ...]


class Motion(ABC):
    """Moves a match on through one life. The ghosts' next step is always announced."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.board = match.engine.board
        self._pacman_from: Tile | None = None
        self._ghosts_from = match.state.ghosts
        match.announce()

    @property
    @abstractmethod
    def moving(self) -> bool:
        """Whether anything will move as time passes, even if no key is pressed."""

    @property
    @abstractmethod
    def pose(self) -> Pose: ...

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Let time pass, as far as the end of this life."""

    @abstractmethod
    def steer(self, direction: Direction, now: float) -> None:
        """A direction key was pressed at this time of the wall clock."""

    def nudge(self, direction: Direction, now: float) -> None:
        """A direction key was pressed with Shift."""
        self.steer(direction, now)

    @abstractmethod
    def rest(self, now: float) -> None:
        """The key that stops Pac-Man, and in dash waits, was pressed."""

    def _step(self, tile: Tile) -> None:
        self._pacman_from = self.match.state.pacman
        self.match.step(tile)

    def _next_round(self) -> None:
        self._ghosts_from = self.match.state.ghosts
        if not self.match.arrive().halted:
            self.match.announce()
