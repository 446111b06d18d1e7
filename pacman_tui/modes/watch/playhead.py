"""The clock of a watched game: which frame is showing, how far through it is, and its picture.

A frame is one round, or an ending: a still after a lost life or at the end of the game.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.scoring import round_seconds
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.modes.scene import Animation, Overlay, Scene, scene_of
from pacman_tui.modes.watch.frames import Frame, Timeline, frames_of, frames_to_keep
from pacman_tui.players.base import Hunter
from pacman_tui.players.roster import make_pacman
from pacman_tui.strategy.facts import BoardFacts

PACES = (0.25, 0.5, 1, 2, 4, 8, 16)

_STEP_SECONDS = 0.3
_FLIGHT_SECONDS = 1.2
_ENDING_SECONDS = 1.2
_READING_SECONDS = 1.0
_GAP_SECONDS = 2.0
_OPENING_SECONDS = 2.0
_DASH_TILES_PER_SECOND = 24
_LONGEST_RUN_SECONDS = 2.5
_MOST_AT_ONCE = 6
"""The most rounds played between two pictures, so that slow bots do not hold up the keys."""
_STEP_PACE = 3
"""When one key press steps over several rounds, they are played this many times faster."""


class Playhead:
    """The playback position in a game. It waits for each important new caption to be read.

    With ``reading`` off it does not wait for captions, so a person's game runs as it was played.
    """

    def __init__(self, timeline: Timeline, engine: Engine, *, reading: bool = True) -> None:
        self.timeline = timeline
        self.engine = engine
        self.reading = reading
        self.pace: float = 1
        self.stop_at: int | None = None
        """The index of the frame at which to pause, while `step_to` is playing up to it."""
        self.clock = 0.0
        self.elapsed = 0.0
        self.from_rest = True
        """Whether this frame was jumped to, so no motion carries over from the frame before."""
        self._step_pace = 1
        self._run: tuple[Frame, list[State]] | None = None

    @property
    def finished(self) -> bool:
        return self.elapsed >= self._length() and self.timeline.at_end

    @property
    def ghost_progress(self) -> float:
        """How far the ghosts are through their move, from 0 to 1.

        It stays at 0.5 during a wait for reading, and while an infinitely fast Pac-Man runs.
        Walking ghosts are then drawn on their tiles. Flying ones stay at 0 during a wait.
        """
        moved, seconds = self._moved(), self._ghost_seconds()
        if moved > seconds / 2:
            return min(max(seconds / 2, moved - self._dash_seconds()) / seconds, 1)
        flying = self.engine.settings.rules == "flying"
        return min((moved if flying else self.elapsed) / seconds, 0.5)

    @property
    def run_progress(self) -> float:
        """How much of its path Pac-Man has run in this frame, from 0 to 1."""
        moved, seconds, dash = self._moved(), self._ghost_seconds(), self._dash_seconds()
        share = (moved - seconds / 2) / dash if dash else moved / seconds
        return min(max(share, 0), 1)

    def advance(self, seconds: float) -> None:
        seconds *= self.pace * self._step_pace
        self.clock += seconds
        self.elapsed += seconds
        for _ in range(_MOST_AT_ONCE):
            if self.elapsed < (length := self._length()):
                return
            if self.timeline.at_end:
                self.stop_at, self._step_pace, self.elapsed = None, 1, length
                return
            self.from_rest = False
            self.elapsed -= length
            self.timeline.seek(self.timeline.index + 1)
            if self.timeline.index == self.stop_at:
                self.jump(self.timeline.index)
                return
        self.elapsed = 0.0

    def jump(self, index: int) -> None:
        """Go straight to the start of frame ``index``, ending any step being played."""
        self.timeline.seek(index)
        self.stop_at, self._step_pace, self.elapsed, self.from_rest = None, 1, 0.0, True

    def step_to(self, index: int) -> None:
        """Play from the start of this frame to the start of a later one, without waits."""
        self.jump(self.timeline.index)
        self.stop_at = index
        self._step_pace = _STEP_PACE if index > self.timeline.index + 1 else 1

    def take_over(self, other: "Playhead") -> None:
        """Carry on from where another playhead is in the same game."""
        self.timeline.seek(other.timeline.index)
        self.stop_at, self.elapsed, self.clock = other.stop_at, other.elapsed, other.clock

    def change_pace(self, step: int) -> None:
        self.pace = PACES[min(max(PACES.index(self.pace) + step, 0), len(PACES) - 1)]

    def state_after(self, steps: int) -> State:
        """The game once Pac-Man has taken that many steps of this frame's path."""
        frame = self.timeline.frame
        if self._run is None or self._run[0] is not frame:
            self._run = frame, [frame.before]
        states = self._run[1]
        while len(states) <= steps:
            state, slip = self.engine.step(states[-1], frame.path[len(states)]), frame.counted_slip
            slips = slip is not None and slip.step == len(states)
            states.append(self.engine.slip(state, slip.lit) if slip and slips else state)
        return states[steps]

    def _length(self) -> float:
        """A frame's seconds: a wait for reading, the ghosts' move, and any infinitely fast run."""
        return self._wait() + self._ghost_seconds() + self._dash_seconds()

    def _moved(self) -> float:
        return max(self.elapsed - self._wait(), 0)

    def _wait(self) -> float:
        previous, frame = self.timeline.previous, self.timeline.frame
        if self.stop_at is not None or frame.is_ending:
            return 0
        if previous is None or previous.is_ending:
            return _OPENING_SECONDS if self.reading else _READING_SECONDS
        if not self.reading:
            return 0
        begins_again = frame.escapes and frame.restarts > previous.restarts
        if begins_again or frame.gap not in (None, previous.gap):
            return _GAP_SECONDS
        news = previous.chapter != frame.chapter and (frame.intent.bag or frame.slip)
        return _READING_SECONDS if news else 0

    def _ghost_seconds(self) -> float:
        settings = self.engine.settings
        if self.timeline.frame.is_ending:
            return _ENDING_SECONDS
        if settings.rules == "flying":
            return _FLIGHT_SECONDS
        if settings.speed == math.inf:
            return _STEP_SECONDS
        return min(round_seconds(settings.speed, settings.level), _LONGEST_RUN_SECONDS)

    def _dash_seconds(self) -> float:
        if self.engine.settings.speed != math.inf:
            return 0
        steps = len(self.timeline.frame.path) - 1
        return min(steps / _DASH_TILES_PER_SECOND, _LONGEST_RUN_SECONDS)


def bot_game(
    facts: BoardFacts,
    settings: Settings,
    make_hunter: Callable[[BoardFacts, Settings], Hunter],
    pacman: str,
    posts: Sequence[Tile] = (),
) -> Playhead:
    """A playhead for a game that bots play as it is shown. Ghosts start on any tiles ``posts``."""
    engine = Engine(facts.board, settings)

    def play() -> Iterator[Frame]:
        hunter, bot = make_hunter(facts, settings), make_pacman(pacman, facts, settings)
        start = None
        if posts:
            start = engine.start(bot.choose_start(View(engine, engine.start(None, posts))), posts)
        return frames_of(Match(engine, hunter, bot, start, facts))

    return Playhead(Timeline(play, frames_to_keep(facts.board)), engine)


def scene_at(playhead: Playhead, overlay: Overlay) -> Scene:
    """The picture at the playhead. If ``overlay`` has the ghosts' plan, Pac-Man's is added."""
    frame = playhead.timeline.frame
    if frame.is_ending:
        return _ending(playhead, overlay)
    path = frame.path
    run = playhead.run_progress * (len(path) - 1)
    steps = round(run)
    if overlay.intent is not None:
        overlay = replace(overlay, path=_way(frame, steps, playhead.engine.settings.speed))
    scene = scene_of(
        playhead.engine, playhead.state_after(steps), overlay=overlay, clock=playhead.clock
    )
    if not playhead.elapsed:
        return scene
    previous = None if playhead.from_rest else playhead.timeline.previous
    return replace(
        scene,
        ghost_progress=playhead.ghost_progress,
        ghosts_from=previous.before.ghosts if previous and not previous.is_ending else (),
        pacman_progress=run - steps + 0.5 if 0 < run < len(path) - 1 else None,
        pacman_from=path[steps - 1] if steps else None,
        pacman_to=path[steps + 1] if steps + 1 < len(path) else None,
    )


def _way(frame: Frame, steps: int, speed: float) -> tuple[Tile, ...]:
    """Pac-Man's planned tiles after ``steps`` steps. At infinite speed, from the round's start."""
    if speed == math.inf and len(frame.path) > 1:
        return frame.path + frame.plan[len(frame.path) - 1 :]
    return frame.plan[steps:]


def _ending(playhead: Playhead, overlay: Overlay) -> Scene:
    """The picture of an ending: a lost life or a cleared board is animated, a last capture is not.

    The last capture stays still so that the ghosts that surround Pac-Man can be seen.
    """
    state, progress = playhead.timeline.frame.before, playhead.run_progress
    animation = None
    if state.dying:
        animation = Animation("death", progress)
    elif state.outcome == "cleared" and 0 < progress < 1:
        animation = Animation("clear", progress)
    return scene_of(playhead.engine, state, overlay=overlay, animation=animation)
