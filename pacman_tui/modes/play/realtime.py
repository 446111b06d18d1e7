"""Real-time play: the ghosts step on a clock, and keys steer Pac-Man.

Terminals report no key releases, and a held key looks like many presses. So a key is a wish that
stands until it can be met or is replaced, and at most two wishes are ever kept.
"""

from collections.abc import Container

from pacman_tui.game.scoring import round_seconds
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Board, Direction, Tile
from pacman_tui.modes.play.motion import Motion, Pose

_EPSILON = 1e-9
QUICK = 0.35
"""Two turns pressed within this many seconds may be meant one after the other."""
_NEAR = 2
"""Of two quick turns the first is kept only if it can be made within this many steps."""


class Steering:
    """Pac-Man's heading, and the turns that are waiting to be made."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.heading: Direction | None = None
        """None while Pac-Man has been told to stand."""
        self.turns: list[Direction] = []
        self._pressed = 0.0

    def press(self, direction: Direction, tile: Tile, now: float, ghosts: Container[Tile]) -> None:
        if self.turns and self.turns[-1] == direction:
            return
        if self.turns and self._comes_first(self.turns[0], direction, tile, now, ghosts):
            self.turns[1:] = [direction]
        else:
            self.turns = [] if direction == self.heading else [direction]
            self._pressed = now

    def stop(self) -> None:
        self.heading, self.turns = None, []

    def next_direction(self, tile: Tile) -> Direction | None:
        """The step that Pac-Man would take from this tile, if any."""
        for direction in (*self.turns[:1], self.heading):
            if direction is not None and self._board.toward(tile, direction) is not None:
                return direction
        return None

    def took(self, direction: Direction) -> None:
        self.heading = direction
        while self.turns and self.turns[0] == direction:
            del self.turns[0]

    def _comes_first(
        self, turn: Direction, then: Direction, tile: Tile, now: float, ghosts: Container[Tile]
    ) -> bool:
        """Whether the pending ``turn`` should still be made before the newly pressed ``then``.

        Never if ``turn`` leads into one of the ``ghosts``, as the new key is then a retreat.
        """
        if then == turn.opposite:
            return False
        ahead: Tile | None = tile
        for _ in range(1 + _NEAR if now - self._pressed <= QUICK else 1):
            if ahead is None or ahead in ghosts:
                break
            if self._board.toward(ahead, turn) is not None:
                for _ in range(1 + _NEAR):
                    if (ahead := ahead and self._board.toward(ahead, turn)) in ghosts:
                        return False
                return True
            ahead = self.heading and self._board.toward(ahead, self.heading)
        return False


class RealTime(Motion):
    """Play in which rounds end on a beat. Pac-Man need not wait for it to take a step.

    He never gains by that: the engine still counts his steps in each round. When the ghosts
    hurry he has one step a round, so the beat quickens to his stride.
    """

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        settings = match.engine.settings
        self.steering = Steering(self.board)
        self._usual_round = round_seconds(settings.speed, settings.level)
        self._stride = self._usual_round / settings.speed
        self._in_round = 0.0
        self._since_step = self._stride

    @property
    def _round(self) -> float:
        """The seconds that the present round lasts."""
        return self._stride if self.match.hurried else self._usual_round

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
        """A direction key was pressed at this time of the wall clock."""
        state = self.match.state
        self.steering.press(direction, state.pacman, now, self.match.engine.blockers(state))

    def rest(self, now: float) -> None:
        self.steering.stop()

    def advance(self, seconds: float) -> None:
        """Let time pass, as far as the end of this life."""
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

    def _stride_on(self, direction: Direction) -> None:
        tile = self.board.toward(self.match.state.pacman, direction)
        assert tile is not None
        self._since_step = 0.0
        self.steering.took(direction)
        self._step(tile)
