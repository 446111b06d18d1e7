"""The base of real-time and infinite-speed (dash) play: a match moved on by time and keys."""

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


class Motion:
    """Moves a match on through one life. The ghosts' next step is always chosen in advance.

    `RealTime` and `Dash` each add a ``pose``, ``advance`` for time, and ``steer`` and ``rest`` for
    keys. Each is ``moving`` while anything would move with no key pressed.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.board = match.engine.board
        self._pacman_from: Tile | None = None
        self._ghosts_from = match.state.ghosts
        match.announce()

    def _step(self, tile: Tile) -> None:
        self._pacman_from = self.match.state.pacman
        self.match.step(tile)

    def _next_round(self) -> None:
        self._ghosts_from = self.match.state.ghosts
        if not self.match.arrive().halted:
            self.match.announce()
