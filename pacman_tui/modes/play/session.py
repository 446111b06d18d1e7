"""A whole game: its lives and levels, and the pauses between them.

The net is the ghosts that fence Pac-Man in, and a gap is an exit that it leaves unguarded. A slip,
or escape, is his run out through the gap; it is late if the net had already closed far in.
"""

import math
from dataclasses import replace
from typing import Literal

from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Event
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.matches.rules import Escape, harder, settings_against
from pacman_tui.matches.standing import MissedWayOut, Standing, UsableGap
from pacman_tui.modes.play.dash import Dash
from pacman_tui.modes.play.hint import Hint
from pacman_tui.modes.play.realtime import RealTime
from pacman_tui.modes.scene import ANIMATION_SECONDS, Mark
from pacman_tui.players.roster import hunter_class, make_hunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import Intent

SessionPhase = Literal[
    "waiting",  # for the first key
    "ready",  # a new life or level is about to begin
    "playing",
    "death",
    "missed",  # the board shows the way out that Pac-Man did not take
    "clear",
    "between",  # the level is cleared, and the next board is awaited
    "over",
]

_SECONDS: dict[str, float] = {str(kind): time for kind, time in ANIMATION_SECONDS.items()}
_SECONDS["missed"] = 3.0
_GULP = 0.35
"""Everything stands still for this many seconds when a ghost is eaten."""
CHEER_SECONDS = 1.2
FLASH_SECONDS = 0.35
_NEWS = 2.5
"""The seconds for which the caption tells of an escape."""
_WARNING_SECONDS = 2.0
"""A gap is said to be closing once he has no more than this to spare."""
_CHEERS = {"escape": "SLIP {}", "ghost": "{}", "fruit": "{}", "extra life": "1UP"}
"""What is shown on the board for an event, with its points."""


class PlaySession:
    """A game that a person steers: one match a level, and the phase that it is in."""

    def __init__(
        self,
        facts: BoardFacts,
        settings: Settings,
        hunter: str,
        title: str,
        haven: Haven | None = None,
        *,
        endless: bool = True,
    ) -> None:
        self.hunter = hunter
        self.endless = endless
        """Whether a board that is cleared is followed by another."""
        self.played = 0.0
        """Seconds spent playing, without the pauses between lives and levels."""
        self.has_net = hunter_class(hunter).has_net
        self.walks_tree = hunter_class(hunter).walks_tree
        self._first_settings = settings
        self.record = 0
        """The high score to beat, or 0. Passing it shows "HIGH SCORE" on the board."""
        self.shows_points = True
        """Whether the mode shows a score. If not, nothing says what a slip pays."""
        self.missed: MissedWayOut | None = None
        """The way out that would have saved him from the latest capture, if there was one."""
        self._escaped_at = -math.inf
        self.clock = 0.0
        self._cheers: list[tuple[float, Mark]] = []
        """The `cheers`, each with the time at which it ends."""
        self._finished: list[Level] = []
        self._events: list[Event] = []
        self._frozen = 0.0
        self._just_keyed = False
        """True from a key press to the next frame: `gap` is then cached, so no search delays it."""
        self._gap_found_at: object = None
        if endless and settings.goal == "clear" and self.walks_tree:
            settings = harder(settings, settings.level)
        self._start_level(facts, settings, title, haven)
        self._enter("waiting")

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def settings(self) -> Settings:
        return self.match.engine.settings

    @property
    def dash(self) -> Dash | None:
        return self.motion if isinstance(self.motion, Dash) else None

    @property
    def moving(self) -> bool:
        if self.phase == "playing":
            return self.motion.moving
        return self.phase in _SECONDS

    @property
    def progress(self) -> float:
        """How far through its animation a timed phase is."""
        return min(self._in_phase / _SECONDS.get(self.phase, math.inf), 1.0)

    @property
    def frozen(self) -> bool:
        """Everything stands still for a moment, because a ghost has just been eaten."""
        return self._frozen > 0

    @property
    def flash(self) -> float:
        """The brightness of the flash after an escape: 1 (0.5 unless it was late), fading to 0."""
        escape = self.news
        if escape is None:
            return 0
        return max((1 if escape.late else 0.5) - (self.clock - self._escaped_at) / FLASH_SECONDS, 0)

    @property
    def news(self) -> Escape | None:
        """An escape that has only just been made."""
        recent = self.clock - self._escaped_at < _NEWS and self.phase == "playing"
        return self.match.escapes[-1] if recent else None

    @property
    def cheers(self) -> list[Mark]:
        """Points and good news, which are shown on the board for a moment."""
        return [cheer for _, cheer in self._cheers]

    @property
    def intent(self) -> Intent:
        """The ghosts' current plan. It becomes "fleeing" as soon as an energizer is eaten."""
        assert self.match.hunter is not None
        if self.phase == "missed" and self.missed is not None:
            return self.missed.intent
        return Intent("fleeing") if any(self.state.frightened) else self.match.hunter.intent

    @property
    def gap(self) -> UsableGap | None:
        """The gap, or None if Pac-Man cannot get through it now."""
        if self.phase != "playing":
            return None
        moment = self.state.round, len(self.match.escapes), self.state.frightened
        if not (self._just_keyed and self._gap_found_at == moment):
            self._gap, self._gap_found_at = self.standing.gap, moment
        return self._gap

    @property
    def gap_is_closing(self) -> bool:
        seconds = gap.closes.seconds if (gap := self.gap) and gap.closes else None
        return seconds is not None and seconds <= _WARNING_SECONDS

    def recording(self, command: str = "") -> Recording:
        return Recording((*self._finished, Level.of(self.match, self.title)), command)

    def take_events(self) -> list[Event]:
        """What has happened since the last call, in order."""
        events, self._events = self._events, []
        return events

    def take_keys(self) -> bool:
        """Note a key press, which starts a waiting game, and say whether it may steer Pac-Man."""
        if self.phase == "waiting":
            self._enter("playing")
        self._just_keyed = self.dash is None
        return self.phase in ("ready", "playing")

    def advance(self, seconds: float) -> None:
        self._just_keyed &= not seconds
        self.clock += seconds
        self._in_phase += seconds
        self._cheers = [cheer for cheer in self._cheers if cheer[0] > self.clock]
        if self.phase == "playing":
            self.played += seconds
            self._play(seconds)
        elif self.progress == 1:
            self._end_animation()

    def skip(self) -> None:
        """Cut short the display, after a capture, of the run that would have saved Pac-Man."""
        if self.phase == "missed":
            self._end_animation()

    def win(self) -> None:
        """End the game as a win, for a mode that has a goal of its own."""
        if self.phase == "playing":
            self._enter("clear")

    def next_level(self, facts: BoardFacts, title: str) -> None:
        state, first, level = self.state, self._first_settings, self.settings.level + 1
        settings = harder(first, level) if self.walks_tree else first
        settings = replace(settings, level=level, lives=state.lives, score=state.score)
        self._finished = list(self.recording().levels)
        self._start_level(facts, settings, title, None)
        self._enter("ready")

    def improve(self, facts: BoardFacts, haven: Haven | None) -> None:
        """Switch the ghosts to a better analysis of the same board, without restarting."""
        self.facts, self._haven = facts, haven
        if self.has_net:
            self.match.hunter = make_hunter(self.hunter, facts, self.settings)
            self.hint = Hint(self.match)
        if self.dash is not None:
            self.dash.haven = haven

    def _start_level(
        self, facts: BoardFacts, settings: Settings, title: str, haven: Haven | None
    ) -> None:
        settings = settings_against(self.hunter, facts, settings)
        engine = Engine(facts.board, settings)
        hunter = make_hunter(self.hunter, facts, settings)
        self.match = Match(engine, hunter, start=_fair_start(engine, haven), facts=facts)
        self.standing = Standing(self.match)
        self.facts, self.title, self._haven = facts, title, haven
        self.dots = self.standing.dots_left
        self.deaths = 0
        """The lives lost on this board."""
        self._start_life()

    def _start_life(self) -> None:
        self.missed, self._escaped_at = None, -math.inf
        self.hint, self._gap_found_at = Hint(self.match), None
        dashing = self.settings.speed == math.inf
        self.motion = Dash(self.match, self._haven) if dashing else RealTime(self.match)

    def _enter(self, phase: SessionPhase) -> None:
        self.phase: SessionPhase = phase
        self._in_phase = 0.0

    def _play(self, seconds: float) -> None:
        if self.frozen:
            self._frozen -= seconds
            return
        score = self.state.score
        self.motion.advance(seconds)
        self._celebrate(self.match.take_events(), score <= self.record < self.state.score)
        if self.state.halted:
            self._frozen = 0.0
            if self.state.caught:
                self.deaths += 1
                self.missed = None if self.dash else self.standing.missed_way_out()
            self._enter("death" if self.state.caught else "clear")

    def _celebrate(self, events: list[Event], passed_record: bool) -> None:
        self._events += events
        kinds = {event.kind for event in events}
        if "escape" in kinds:
            self._escaped_at = self.clock
        if "ghost" in kinds and not self.dash:
            self._frozen = _GULP
        cheered = (event for event in events if event.kind in _CHEERS)
        points = self.shows_points
        news = [_CHEERS[it.kind].format(points * it.points or "").strip() for it in cheered]
        if passed_record and self.record:
            news.append("HIGH SCORE")
        if news:
            tone = "good" if "escape" in kinds else "accent"
            cheer = Mark(self.state.pacman, " ".join(news), tone)
            self._cheers.append((self.clock + CHEER_SECONDS, cheer))

    def _end_animation(self) -> None:
        self._cheers = []
        if self.phase == "ready":
            self._enter("playing")
        elif self.phase == "death" and self.missed:
            self._enter("missed")
        elif self.state.dying:
            self.match.respawn()
            self._start_life()
            self._enter("ready")
        else:
            self._enter("between" if self.endless and self.state.outcome == "cleared" else "over")


def _fair_start(engine: Engine, haven: Haven | None) -> State:
    """The first state. Pac-Man's start moves to the nearest tile proved safe, if there is one."""
    board = engine.board
    safe = haven.safe_starts(engine.homes) if haven else frozenset()
    nearest = (tile for tile in board.distances([board.pacman]) if tile in safe)
    return engine.start(next(nearest, None) if safe else None)
