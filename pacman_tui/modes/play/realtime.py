"""The walking game on a clock."""

from pacman_tui.game.scoring import round_seconds
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction
from pacman_tui.modes.play.motion import Motion, Pose
from pacman_tui.modes.play.steering import Steering

__all__ = ["RealTime", "round_seconds"]

_EPSILON = 1e-9


class RealTime(Motion):
    """Play in which rounds end on a beat. Pac-Man keeps his own, so as to set off at once.

    He never gains by that: the engine still counts his steps in each round. When the ghosts
    hurry he has one step a round, so the beat quickens to his stride.
    """

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        settings = match.engine.settings
        self.steering = Steering(self.board)
        self._round = self._usual_round = round_seconds(settings.speed, settings.level)
        self._stride = self._round / settings.speed
        self._in_round = 0.0
        self._since_step = self._stride

    @property
    def moving(self) -> bool:
        return True

    @property
    def pose(self) -> Pose:
        state = self.match.state
        direction = self.steering.next_direction(state.pacman)
        striding = self._since_step < self._stride or direction is not None
        return Pose(
            facing=direction or state.heading,
            pacman_progress=min(self._since_step / self._stride, 1.0) if striding else None,
            pacman_from=self._pacman_from,
            pacman_to=direction and self.board.toward(state.pacman, direction),
            ghost_progress=min(self._in_round / self._round, 1.0),
            ghosts_from=self._ghosts_from,
        )

    def steer(self, direction: Direction, now: float) -> None:
        state = self.match.state
        self.steering.press(direction, state.pacman, now, self.match.engine.blockers(state))

    def rest(self, now: float) -> None:
        self.steering.stop()

    def advance(self, seconds: float) -> None:
        while not (state := self.match.state).halted:
            direction = self.steering.next_direction(state.pacman) if state.steps else None
            to_step = max(self._stride - self._since_step, 0.0)
            to_beat = max(self._round - self._in_round, 0.0)
            steps_first = direction is not None and to_step <= to_beat + _EPSILON
            wait = to_step if steps_first else to_beat
            passed = min(wait, seconds)
            seconds -= passed
            self._in_round += passed
            self._since_step += passed
            if wait > passed + _EPSILON:
                return
            if direction is not None and steps_first:
                self._stride_on(direction)
            else:
                self._in_round = 0.0
                self._next_round()
                self._round = self._stride if self.match.hurried else self._usual_round

    def _stride_on(self, direction: Direction) -> None:
        tile = self.board.toward(self.match.state.pacman, direction)
        assert tile is not None
        self._since_step = 0.0
        self.steering.took(direction)
        self._step(tile)
