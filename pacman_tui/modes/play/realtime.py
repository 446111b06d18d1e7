"""The walking game on a clock."""

from pacman_tui.game.scoring import TILES_PER_SECOND
from pacman_tui.matches.escapes import is_doomed
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction
from pacman_tui.modes.play.motion import Motion, Pose
from pacman_tui.modes.play.steering import Steering

_EPSILON = 1e-9
_FASTEST_LEVEL = 5
_HURRY_SECONDS = 3.5
"""The longest that a certain capture takes."""
_LEAST_HURRY = 1.5
_SHORTEST_ROUND = 1 / 200
_FRIGHTENED_STRIDES = 1.5
"""Pac-Man's steps for each one of a frightened `tree` ghost: the arcade's ratio, near enough."""


def pace(level: int) -> float:
    """Tiles a second for the faster side. As in the arcade, level 5 is a quarter quicker."""
    return TILES_PER_SECOND * (1 + (min(level, _FASTEST_LEVEL) - 1) / 16)


def round_seconds(speed: float, level: int = 1) -> float:
    return max(speed, 1) / pace(level)


class RealTime(Motion):
    """Play in which rounds end on a beat. Pac-Man keeps his own, so as to set off at once.

    He never gains by that: the engine still counts his steps in each round. Ghosts hurry by
    quickening the beat while he keeps his stride, so the rules and recordings know nothing of it.
    """

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        settings = match.engine.settings
        self.steering = Steering(self.board)
        self._round = self._usual_round = round_seconds(settings.speed, settings.level)
        self._doomed_for = 0.0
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
                self._set_beat()

    def _set_beat(self) -> None:
        """Choose the length of the round that has just begun."""
        match, state = self.match, self.match.state
        if is_doomed(match):
            assert match.intent is not None and match.intent.rounds_left is not None
            in_time = (_HURRY_SECONDS - self._doomed_for) / match.intent.rounds_left
            hurried = min(self._round, self._usual_round / _LEAST_HURRY, in_time)
            self._round = max(hurried, _SHORTEST_ROUND)
            self._doomed_for += self._round
            return
        self._round, self._doomed_for = self._usual_round, 0.0
        harmless = not any(map(state.is_deadly, range(len(state.ghosts))))
        if harmless and match.hunter is not None and match.hunter.walks_tree:
            self._round = min(self._round, _FRIGHTENED_STRIDES * self._stride)

    def _stride_on(self, direction: Direction) -> None:
        tile = self.board.toward(self.match.state.pacman, direction)
        assert tile is not None
        self._since_step = 0.0
        self.steering.took(direction)
        self._step(tile)
