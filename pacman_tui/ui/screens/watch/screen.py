"""`watch`: two bots play, and the screen says what the ghosts are doing and why."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from pacman_tui.game.engine import Engine
from pacman_tui.maze.board import Tile
from pacman_tui.modes.outlook import verdict
from pacman_tui.modes.preparation import Requirements
from pacman_tui.modes.request import Request, default_speed
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import Frame, frames_of
from pacman_tui.modes.watch.lineup import Lineup, fixed_speed, line_up
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline, frames_to_keep
from pacman_tui.players import roster
from pacman_tui.players.match import Match
from pacman_tui.ui.bases.game import GameScreen
from pacman_tui.ui.bases.playback import Playback, PlaybackScreen
from pacman_tui.ui.widgets.hints import Hint

_SPEEDS = (1, 2, 3, 4, 8, math.inf)
_GHOSTS_SOLVED_AT_ONCE = 2
_DOT_BLIND = ("perfect", "evader", "optimal")
"""Bots for whom the dots are beside the point, unless the goal is to clear them."""


def make_screen(request: Request) -> "WatchScreen":
    speed = None if request.rules == "flying" else request.speed
    solved = "optimal" in (request.hunter, request.pacman)
    ghosts = request.ghosts or (_GHOSTS_SOLVED_AT_ONCE if solved else None)
    return WatchScreen(replace(request, ghosts=ghosts, speed=speed, side=None, options=()))


class WatchScreen(PlaybackScreen, GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "zones", "Show the zones all the time"),
        Binding("f", "other_rules", "Flying or walking ghosts"),
        Binding("s", "next_speed", "Pac-Man's speed, or inf at once"),
        Binding("i", "infinite", "Pac-Man's speed, or inf at once"),
        Binding("c", "next_hunter", "Change the hunter, or the bot"),
        Binding("b", "next_bot", "Change the hunter, or the bot"),
        Binding("g", "other_goal", "The other goal: clear or survive"),
    ]
    MODE = "WATCH"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.lineup: Lineup | None = None
        self._zones_pinned = False
        self._hunters = _choices(roster.HUNTERS, request.hunter)
        self._bots = _choices(roster.PACMAN_BOTS, request.pacman)

    @property
    def needs(self) -> Requirements:
        speed = fixed_speed(self.request)
        solved = "optimal" in (self.request.hunter, self.request.pacman)
        haven = speed in (None, math.inf)
        return replace(super().needs, haven=haven, table_speed=speed if solved else None)

    def on_mount(self) -> None:
        self.halt()

    def board_loaded(self) -> None:
        assert self.chosen is not None
        self.stage.board.show(Scene(self.chosen.board))
        self.halt()

    def halt(self) -> None:
        self.panel.wait(self.status)
        self.load(None)

    def begin(self) -> None:
        study, chosen = self.study, self.chosen
        assert study is not None and chosen is not None
        threshold = study.threshold(self.rules)
        lineup = line_up(self.request, self.ghosts, threshold, haven=self.haven is not None)
        settings, engine = lineup.settings, Engine(study.board, lineup.settings)

        def play() -> Iterator[Frame]:
            hunter = roster.make_hunter(lineup.hunter, study, settings)
            return frames_of(
                Match(engine, hunter, roster.make_pacman(lineup.pacman, study, settings))
            )

        labels = study.analysis.junctions.labels if lineup.hunter == "bags" else {}
        film = Playback(
            Playhead(Timeline(play, frames_to_keep(study.board)), engine),
            chosen.title,
            lineup.hunter,
            lineup.pacman,
            labels,
            Narrator(engine, labels, lineup.hunter),
            show_dots=settings.goal == "clear" or lineup.pacman not in _DOT_BLIND,
            caveat=lineup.caveat,
        )
        self.lineup = lineup
        self.load(film)
        self.study_improved()

    def study_improved(self) -> None:
        if self.study is not None and self.lineup is not None:
            told = verdict(self.study, self.lineup.settings, self.lineup.hunter)
            self.panel.gauge.show(self.ghosts, self.study.threshold(self.rules), *told)
        self.draw()

    @property
    def _zones(self) -> Sequence[frozenset[Tile]]:
        dashing = self.lineup is not None and self.lineup.settings.speed == math.inf
        return self.haven.zones if self.haven and dashing else ()

    def zones_in(self, frame: Frame) -> Sequence[frozenset[Tile]]:
        """Zones and territory together cannot be read, so the zones show between two nets.

        Flying ghosts cast a net every few rounds, so there they show only at the start.
        """
        if not frame.escapes:
            return self._zones if self._zones_pinned else ()
        assert self.film is not None
        free = not (self.film.narrator.is_shut_in(frame) or frame.intent.gap or frame.slip)
        between = free and (self.rules == "walking" or frame.before.round == 0)
        return self._zones if between or self._zones_pinned else ()

    def status_line(self) -> tuple[str, str]:
        if self.ready and self.status:
            return self.status, ""
        cropped = (
            self.request.spec.maze == "classic"
            and self.stage.board.size
            and not self.stage.board.fits
        )
        return "Try classic-small" if cropped else "", self.request.command()

    def own_hints(self) -> list[Hint]:
        return [
            Hint("+ -", "ghosts", "more_ghosts(1)"),
            Hint("[ ]", "pace", "pace(1)"),
            Hint("f", "walk" if self.rules == "flying" else "fly", "other_rules"),
            Hint("n", "new board", "new_seed"),
            Hint("s", "speed", "next_speed"),
            Hint("c", "hunter", "next_hunter"),
            Hint("b", "bot", "next_bot"),
            Hint("z", "zones", "zones"),
            Hint("Home", "rewind", "rewind"),
            Hint("Esc", "title", "back"),
        ]

    def action_zones(self) -> None:
        if self._zones:
            self._zones_pinned = not self._zones_pinned
            self.load(self.film)
        else:
            self.notice("Zones show where Pac-Man has a haven: too few ghosts, at speed inf.")

    def action_other_rules(self) -> None:
        self.change(rules=None if self.rules == "flying" else "flying", speed=None)

    def action_next_speed(self) -> None:
        if self.lineup is not None:
            now = self.request.speed or self.lineup.settings.speed
            self._use_speed(next((speed for speed in _SPEEDS if speed > now), _SPEEDS[0]))

    def action_infinite(self) -> None:
        if self.lineup is not None:
            now = self.request.speed or self.lineup.settings.speed
            self._use_speed(default_speed(self.request.hunter) if now == math.inf else math.inf)

    def _use_speed(self, speed: float) -> None:
        if self.rules == "flying":
            self.notice("Against flying ghosts Pac-Man runs any distance. Press f to land them.")
        else:
            self.change(speed=speed)

    def action_next_hunter(self) -> None:
        hunter = self._after(self.request.hunter or "bags", self._hunters)
        self.change(hunter=None if hunter == "bags" else hunter)

    def action_next_bot(self) -> None:
        if self.lineup is not None:
            self.change(pacman=self._after(self.request.pacman or self.lineup.pacman, self._bots))

    def _after(self, name: str, choices: list[str]) -> str:
        """The next choice. A table for more than two ghosts is made only if asked for by name."""
        index = choices.index(name) + 1
        solvable = self.rules == "walking" and self.ghosts <= _GHOSTS_SOLVED_AT_ONCE
        return next(c for c in choices[index:] + choices[:index] if solvable or c != "optimal")

    def action_other_goal(self) -> None:
        self.change(goal=None if self.request.goal == "clear" else "clear")


def _choices(shipped: dict[str, str], asked: str | None) -> list[str]:
    """The shipped players, and a user's own if that is who was asked for."""
    return [*shipped, asked] if asked and asked not in shipped else [*shipped]
