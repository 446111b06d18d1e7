"""Dash: play in which Pac-Man is infinitely fast, and the ghosts move a tile at a time.

Pac-Man runs as far as he likes between the ghosts' steps, and they step only when he waits.
"""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.play.motion import Motion, Pose
from pacman_tui.strategy.haven.haven import Haven

STRIDE = 1 / 36
"""Seconds that Pac-Man takes over a tile."""
BEAT = 1 / 7
"""Seconds between the ghosts' steps while the wait key is held."""
REPEAT = 0.13
"""Presses of one key that come closer together than this are a held key."""
_SLOW_REPEAT = 0.22
"""`REPEAT` for slow keyboards, used only after the pause with which a held key begins."""
_LONGEST_PAUSE = 2.0
_TURNS_KEPT = 3
_LONGEST_RUN = 0.6
"""Seconds in which Pac-Man crosses any distance to a tile that was picked for him."""


@dataclass(frozen=True)
class StepPreview:
    """What the ghosts' next step does to a Pac-Man who stays where he is."""

    caught: bool
    refuges: frozenset[Tile]
    """The tiles that Pac-Man can reach and on which no ghost is about to step."""
    kept: frozenset[Tile] = frozenset()
    """The refuges that Pac-Man could still reach after the step."""
    lost: frozenset[Tile] = frozenset()
    """The refuges that the step would cut off."""

    @classmethod
    def of(cls, engine: Engine, state: State) -> StepPreview:
        landing = engine.threatened(state)
        refuges = frozenset(engine.reachable(state)) - landing
        if state.pacman in landing:
            return cls(True, refuges)
        kept = refuges.intersection(engine.board.distances([state.pacman], landing))
        return cls(False, refuges, kept, refuges - kept)

    @property
    def matters(self) -> bool:
        return self.caught or bool(self.lost)


class Dash(Motion):
    """Play in which a key runs Pac-Man to the next junction or bend, and never into a ghost."""

    def __init__(self, match: Match, haven: Haven | None = None) -> None:
        super().__init__(match)
        self.haven = haven
        self.hinting = False
        self.held_up = False
        """The ghosts have paused, as their step would catch Pac-Man or cut off some tiles."""
        self._path: deque[Tile] = deque()
        self._turns: deque[Direction] = deque()
        self._stride = STRIDE
        self._since_step = self._since_beat = math.inf
        self._last_key: tuple[Direction | None, float] = None, -math.inf
        self._repeat = REPEAT
        self._has_run = False
        self._wait_in: float | None = None
        self._outlook: StepPreview | None = None
        self._safe: frozenset[Tile] | None = None

    @property
    def running(self) -> bool:
        return bool(self._path)

    @property
    def moving(self) -> bool:
        settling = self._since_step < self._stride or self._since_beat < BEAT
        return self.running or settling or self._wait_in is not None

    @property
    def pose(self) -> Pose:
        striding = self._since_step < self._stride
        return Pose(
            facing=self.match.state.heading,
            pacman_progress=self._since_step / self._stride if striding else None,
            pacman_from=self._pacman_from,
            pacman_to=self._path[0] if self._path else None,
            ghost_progress=self._since_beat / BEAT / 2 if self._since_beat < BEAT else None,
            ghosts_from=self._ghosts_from,
        )

    @property
    def outlook(self) -> StepPreview:
        """What the ghosts' next step does to Pac-Man, cached until his moves change the answer."""
        state, known = self.match.state, self._outlook
        if known is None or not (
            state.pacman in known.kept or (known.caught and state.pacman not in known.refuges)
        ):
            known = self._outlook = StepPreview.of(self.match.engine, state)
        return known

    @property
    def safe(self) -> frozenset[Tile]:
        """The tiles in Pac-Man's reach from which it is proved that he escapes forever."""
        if self._safe is None:
            self._safe = self.haven.safe_tiles(self.match.state) if self.haven else frozenset()
        return self._safe

    def steer(self, direction: Direction, now: float) -> None:
        held = self._is_repeat(direction, now)
        if not self.running or direction == self.match.state.heading.opposite:
            self._turns.clear()
            self._run(self._slide(direction))
        elif not held and len(self._turns) < _TURNS_KEPT:
            self._turns.append(direction)

    def nudge(self, direction: Direction, now: float) -> None:
        """Take a single step."""
        self._turns.clear()
        self._run(self._slide(direction, careful=False)[:1])

    def run_to(self, tile: Tile) -> bool:
        """Take a shortest path to a tile, if Pac-Man can reach it."""
        state = self.match.state
        path = self.board.path(state.pacman, tile, self.match.engine.blockers(state))
        if path:
            self._turns.clear()
            self._last_key = None, -math.inf
            self._run(path, min(STRIDE, _LONGEST_RUN / len(path)))
        return path is not None

    def best_safe_tile(self) -> Tile | None:
        """The `safe` tile that is farthest from the ghosts' next tiles, if there is one."""
        distances = self.board.distances(self.match.state.announced or ())
        return max(self.safe, key=lambda tile: (distances[tile], tile), default=None)

    def rest(self, now: float) -> None:
        """Handle the key for waiting: stop Pac-Man if he is running, or else let the ghosts step.

        If the step would catch him or cut off tiles, the ghosts pause instead (`held_up`). They go
        on at a new press of the key. As a held key must not count, they first wait to see if it
        repeats.
        """
        held = self._is_repeat(None, now)
        beat = max(BEAT - self._since_beat, 0.0)
        if self.running:
            self._path.clear()
            self._turns.clear()
        elif not self.outlook.matters or self._has_picked_a_side():
            self._wait_in = beat
        else:
            self._wait_in = max(self._repeat, beat) if self.held_up and not held else None
            self.held_up, self._has_run = True, False

    def advance(self, seconds: float) -> None:
        self._since_beat += seconds
        self._since_step += seconds
        while self._path and self._since_step >= self._stride and not self.match.state.halted:
            self._since_step -= self._stride
            self._run_on()
        if self._wait_in is not None and not self.match.state.halted:
            self._wait_in -= seconds
            if self._wait_in <= 1e-9:
                self._wait_in = self._safe = self._outlook = None
                self._since_beat = 0.0
                self.held_up = self._has_run = False
                self._next_round()

    def _has_picked_a_side(self) -> bool:
        """Whether, since the ghosts paused, Pac-Man has run to where their step cannot catch him.

        If the hint is showing `safe` tiles, he must be on one of those.
        """
        strays = self.hinting and self.safe and self.match.state.pacman not in self.safe
        return self.held_up and self._has_run and not self.outlook.caught and not strays

    def _is_repeat(self, key: Direction | None, now: float) -> bool:
        (last, then), self._last_key = self._last_key, (key, now)
        gap = now - then if key == last else math.inf
        held = gap < self._repeat
        may_be_held = key is None and (held or _SLOW_REPEAT <= gap < _LONGEST_PAUSE)
        self._repeat = _SLOW_REPEAT if may_be_held else REPEAT
        return held

    def _run(self, path: list[Tile], stride: float = STRIDE) -> None:
        self._path, self._wait_in = deque(path), None
        if path:
            self._has_run, self._stride, self._since_step = True, stride, stride

    def _run_on(self) -> None:
        fright = self.match.state.frightened
        self._step(self._path.popleft())
        if self.match.state.frightened != fright:
            self._outlook = self._safe = None
        if self._path or not self._turns or self.match.state.halted:
            return
        if path := self._slide(self._turns[0]):
            self._turns.popleft()
        elif not (path := self._slide(self.match.state.heading)):
            self._turns.clear()
        self._path.extend(path)

    def _slide(self, direction: Direction, careful: bool = True) -> list[Tile]:
        """The steps straight on, as far as the next junction, wall or ghost."""
        state, engine = self.match.state, self.match.engine
        blockers, path, here = engine.blockers(state), [], state.pacman
        seeking = self.hinting and here not in self.safe
        while (ahead := self.board.toward(here, direction)) not in (None, state.pacman, *blockers):
            assert ahead is not None
            path.append(here := ahead)
            if len(self.board.neighbours[here]) > 2 or (seeking and here in self.safe):
                return path
        if careful and ahead in blockers and here in engine.threatened(state):
            return path[:-1]
        return path
