"""`watch`: two bots play, and the panel says what the ghosts are doing and why."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from pacman_tui.modes.board_mode import BoardMode
from pacman_tui.modes.defaults import SOLVED_TEAM, real_time_speed
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Mode
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.page import Page, Window, Words
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playback import live
from pacman_tui.modes.watch.viewer import Viewer
from pacman_tui.players import roster

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.haven.haven import Haven

_SPEEDS = (1, 2, 2.5, 3, 4, 8, math.inf)
_NETS_BETWEEN_ZONES = 3
_LONGEST_SKIP = 200
"""The rounds that End plays at once, since a game may have no end."""


class WatchMode(BoardMode):
    options: WatchOptions

    def __init__(self, options: WatchOptions, host: Host) -> None:
        super().__init__(options, host)
        self._viewer: Viewer | None = None
        self._zones_pinned = self._faulty = self._as_graph = False
        self._hunters = _choices(roster.HUNTERS, options.hunter)
        self._bots = _choices(roster.PACMAN_BOTS, options.pacman)

    @property
    def viewer(self) -> Viewer | None:
        return self._viewer if self.ready else None

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        if self.options.decomposition is None:
            self._faulty = False
            playback = live(self.setup, facts, board.chosen.title)
        else:
            from pacman_tui.modes.watch.decomposition import GivenTree

            given = GivenTree.read(self.options, facts.board)
            self._faulty = given.grade.fault is not None
            self.setup = given.setup(self.options, facts, haven=board.haven is not None)
            playback = given.playback(self.setup, facts, board.chosen.title)
        self._viewer = viewer = Viewer(playback, self._viewer)
        viewer.longest_skip, viewer.haven_in = _LONGEST_SKIP, self._haven_in

    def change(self, **changes: Any) -> None:
        """A user's decomposition is of one board, and only `tree` can walk it."""
        if changes.keys() & {"spec", "hunter"}:
            changes["decomposition"] = None
        elif changes and self._faulty:
            self.host.notice("These bags break a rule. Mend the file, and r reads it again.")
            return
        super().change(**changes)

    @property
    def moving(self) -> bool:
        return self.viewer is not None and self.viewer.moving

    @property
    def page_version(self) -> object:
        return self.viewer and self.viewer.version

    def advance(self, seconds: float) -> None:
        if self.viewer:
            self.viewer.advance(seconds)

    def interrupt(self) -> None:
        if self.viewer:
            self.viewer.interrupt()

    def scenes(self) -> Sequence[Scene]:
        if self.viewer:
            return [self.viewer.scene()]
        return [Scene(self.board.chosen.board)] if self.board else []

    def page(self, window: Window) -> Page:
        viewer, board, command = self.viewer, self.board, Text(self.options.command(), "muted")
        if not (viewer and board and board.facts):
            waiting = Words(Text(self.status, "muted"), "One moment")
            return Page(Text("WATCH", "bold pacman"), panel=[waiting], aside=command)
        sure = self.options.decomposition is None or viewer.playback.narrator.enough
        hunter = self.setup.hunter if sure else ""
        team = odds(board.facts, self.setup.settings(), hunter, viewer.is_brief(window))
        cropped = self.options.spec.maze == "classic" and not self.host.fits(board.chosen.board)
        return Page(
            viewer.heading("WATCH"),
            viewer.tally(),
            [team, *viewer.sections(window)],
            Text(self.status or "Try classic-small" * cropped, "muted"),
            "" if self.status else command,
            as_graph=self._as_graph,
        )

    @property
    def _haven(self) -> Haven | None:
        haven = self.board.haven if self.board and self.setup.speed == math.inf else None
        return haven if haven and haven.zones else None

    def _haven_in(self, frame: Frame) -> Haven | None:
        """Zones and a net together cannot be read, so the zones show as a net is begun.

        That is all through the first, and for a moment at every few after it.
        """
        if self._zones_pinned:
            return self._haven
        if not frame.escapes or frame.slip or frame.intent.phase not in ("forming", "chasing"):
            return None
        again = frame.anew and frame.restarts % _NETS_BETWEEN_ZONES == 0
        return self._haven if again or not frame.restarts else None

    def keys(self) -> list[Key]:
        viewer, on_maze = self.viewer, self.options.spec.graph is None
        exploring = viewer is not None and viewer.cursor is not None
        graph = "The maze, or its graph; a click there marks a vertex's neighbours"
        fly = "walk" if self._flying else "fly"
        return [
            *((*viewer.moving_keys(), *viewer.tree_keys()) if viewer else ()),
            self.ghosts_key("ghosts"),
            *[Key("m", self._switch_view, graph, "graph")] * on_maze,
            *([viewer.pace_key("pace")] if viewer else ()),
            *[Key("f", self._other_rules, "Flying or walking ghosts", fly)] * on_maze,
            self.new_board_key("new board"),
            Key("s", self._next_speed, "Pac-Man's speed", "speed"),
            Key("i", self._infinite, "Speed inf, or back"),
            Key("c", self._next_hunter, "Change the hunter", "hunter"),
            Key("b", self._next_bot, "Change Pac-Man's bot", "bot"),
            Key("z", self._pin_zones, "Show the zones all the time", "zones"),
            *((viewer.rewind_key("rewind"), viewer.overlay_key()) if viewer else ()),
            Key("g", self._other_goal, "The other goal: clear or survive"),
            *(self.seed_key(), self.restart_key(), *self.solver_keys()),
            self.back_key(viewer.explore if viewer and exploring else None),
        ]

    @property
    def _flying(self) -> bool:
        return self.setup.rules == "flying"

    def _switch_view(self) -> None:
        self._as_graph = not self._as_graph

    def _pin_zones(self) -> None:
        if self._haven:
            self._zones_pinned = not self._zones_pinned
        else:
            self.host.notice("Zones show where Pac-Man has a haven: too few ghosts, at speed inf.")

    def _other_rules(self) -> None:
        self.change(rules="walking" if self._flying else "flying", speed=None)

    def _next_speed(self) -> None:
        now = self.setup.speed
        self._use_speed(next((speed for speed in _SPEEDS if speed > now), _SPEEDS[0]))

    def _infinite(self) -> None:
        now = self.setup.speed
        self._use_speed(real_time_speed(self.setup.hunter) if now == math.inf else math.inf)

    def _use_speed(self, speed: float) -> None:
        if self._flying:
            way_out = "" if self.options.spec.graph else " Press f to land them."
            self.host.notice("Against flying ghosts Pac-Man runs any distance." + way_out)
        else:
            self.change(speed=speed)

    def _next_hunter(self) -> None:
        self._take_next("hunter", self.setup.hunter, self._hunters)

    def _next_bot(self) -> None:
        self._take_next("pacman", self.options.pacman or self.setup.pacman, self._bots)

    def _take_next(self, role: str, name: str, choices: list[str]) -> None:
        """A table for a larger team is made only if its player is asked for by name."""
        solvable = not self._flying and 0 < (self.setup.ghosts or 0) <= SOLVED_TEAM
        kind = roster.hunter_class if role == "hunter" else roster.pacman_class
        index = choices.index(name) + 1
        rest = choices[index:] + choices[:index]
        self.change(**{role: next(c for c in rest if solvable or not kind(c).needs_table)})

    def _other_goal(self) -> None:
        self.change(goal=None if self.options.goal == "clear" else "clear")


def _choices(shipped: dict[str, str], asked: str | None) -> list[str]:
    """The shipped players, and a user's own if that is who was asked for."""
    return [*shipped, asked] if asked and asked not in shipped else [*shipped]


def make_mode(options: WatchOptions, host: Host) -> Mode:
    return WatchMode(options, host)
