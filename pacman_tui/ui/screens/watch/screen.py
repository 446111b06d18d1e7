"""`watch`: two bots play, and the screen says what the ghosts are doing and why."""

import math
from collections.abc import Sequence
from typing import Any

from pacman_tui.maze.board import Tile
from pacman_tui.modes.defaults import SOLVED_TEAM, real_time_speed
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playback import Playback, live
from pacman_tui.players import roster
from pacman_tui.ui import keys
from pacman_tui.ui.bases.game import GameScreen
from pacman_tui.ui.bases.playback import EXPLORE, PACE, PLAYBACK_KEYS, REWIND, PlaybackScreen
from pacman_tui.ui.keys import Key

_SPEEDS = (1, 2, 2.5, 3, 4, 8, math.inf)
_NETS_BETWEEN_ZONES = 3


class WatchScreen(PlaybackScreen, GameScreen):
    KEYS = (
        *PLAYBACK_KEYS,
        *(EXPLORE, keys.GHOSTS, keys.VIEW, PACE),
        Key(
            "f",
            "other_rules",
            "Flying or walking ghosts",
            lambda s: "walk" if s.flying else "fly",
            when=lambda screen: screen.options.spec.graph is None,
        ),
        keys.NEW_BOARD,
        Key("s", "next_speed", "Pac-Man's speed", "speed"),
        Key("i", "infinite", "Speed inf, or back"),
        Key("c", "next_hunter", "Change the hunter", "hunter"),
        Key("b", "next_bot", "Change Pac-Man's bot", "bot"),
        Key("z", "zones", "Show the zones all the time", "zones"),
        *(REWIND, keys.GOAL, keys.OVERLAY.labelled(""), keys.SEED, keys.RESTART),
        *(keys.STOP_SOLVER, keys.TO_TITLE),
    )
    options: WatchOptions
    MODE = "WATCH"

    def __init__(self, options: WatchOptions) -> None:
        super().__init__(options)
        self._zones_pinned = self._faulty = False
        self._hunters = _choices(roster.HUNTERS, options.hunter)
        self._bots = _choices(roster.PACMAN_BOTS, options.pacman)

    @property
    def flying(self) -> bool:
        return self.setup.rules == "flying"

    def on_mount(self) -> None:
        self.halt()

    def board_loaded(self) -> None:
        assert self.chosen is not None
        self.stage.board.show(Scene(self.chosen.board))
        self.halt()

    def halt(self) -> None:
        self.wait(self.status)
        self.load(None)

    def begin(self) -> None:
        assert self.facts is not None and self.chosen is not None
        facts, title = self.facts, self.chosen.title
        if self.options.decomposition is None:
            self._faulty = False
            self.load(live(self.setup, facts, title))
            return
        from pacman_tui.modes.watch.decomposition import GivenTree

        given = GivenTree.read(self.options, facts.board)
        self._faulty = given.grade.fault is not None
        self.setup = given.setup(self.options, facts, haven=self.haven is not None)
        self.load(given.playback(self.setup, facts, title))

    def change(self, **changes: Any) -> None:
        """A user's decomposition is of one board, and only `tree` can walk it."""
        if changes.keys() & {"spec", "hunter"}:
            changes["decomposition"] = None
        elif changes and self._faulty:
            self.notice("These bags break a rule. Mend the file, and r reads it again.")
            return
        super().change(**changes)

    def facts_improved(self) -> None:
        self.retell()

    def show_odds(self, *, brief: bool) -> None:
        if self.facts is not None and self.playback is not None:
            sure = self.options.decomposition is None or self.playback.narrator.enough
            hunter = self.setup.hunter if sure else ""
            self.panel.show_odds(self.facts, self.setup.settings(), hunter, brief)

    @property
    def _zones(self) -> Sequence[frozenset[Tile]]:
        dashing = self.setup.speed == math.inf
        return self.haven.zones if self.haven and dashing else ()

    def zones_in(self, frame: Frame) -> Sequence[frozenset[Tile]]:
        """Zones and a net together cannot be read, so the zones show as a net is begun.

        That is all through the first, and for a moment at every few after it.
        """
        if self._zones_pinned:
            return self._zones
        if not frame.escapes or frame.slip or frame.intent.phase not in ("forming", "chasing"):
            return ()
        again = frame.anew and frame.restarts % _NETS_BETWEEN_ZONES == 0
        return self._zones if again or not frame.restarts else ()

    def explain(self, playback: Playback, frame: Frame) -> None:
        super().explain(playback, frame)
        if self.haven and self.panel.minor.display:
            self.panel.minor.show(self.haven, frame.before)

    def status_line(self) -> tuple[str, str]:
        if self.ready and self.status:
            return self.status, ""
        cropped = (
            self.options.spec.maze == "classic"
            and self.stage.board.size
            and not self.stage.board.fits
        )
        return "Try classic-small" if cropped else "", self.options.command()

    def action_switch_view(self) -> None:
        self.stage.board.switch_view()

    def action_zones(self) -> None:
        if self._zones:
            self._zones_pinned = not self._zones_pinned
            self.retell()
        else:
            self.notice("Zones show where Pac-Man has a haven: too few ghosts, at speed inf.")

    def action_other_rules(self) -> None:
        self.change(rules="walking" if self.flying else "flying", speed=None)

    def action_next_speed(self) -> None:
        now = self.setup.speed
        self._use_speed(next((speed for speed in _SPEEDS if speed > now), _SPEEDS[0]))

    def action_infinite(self) -> None:
        now = self.setup.speed
        self._use_speed(real_time_speed(self.setup.hunter) if now == math.inf else math.inf)

    def _use_speed(self, speed: float) -> None:
        if self.flying:
            way_out = "" if self.options.spec.graph else " Press f to land them."
            self.notice("Against flying ghosts Pac-Man runs any distance." + way_out)
        else:
            self.change(speed=speed)

    def action_next_hunter(self) -> None:
        self._take_next("hunter", self.setup.hunter, self._hunters)

    def action_next_bot(self) -> None:
        self._take_next("pacman", self.options.pacman or self.setup.pacman, self._bots)

    def _take_next(self, role: str, name: str, choices: list[str]) -> None:
        """A table for a larger team is made only if its player is asked for by name."""
        solvable = not self.flying and 0 < (self.setup.ghosts or 0) <= SOLVED_TEAM
        kind = roster.hunter_class if role == "hunter" else roster.pacman_class
        index = choices.index(name) + 1
        rest = choices[index:] + choices[:index]
        self.change(**{role: next(c for c in rest if solvable or not kind(c).needs_table)})

    def action_other_goal(self) -> None:
        self.change(goal=None if self.options.goal == "clear" else "clear")


def _choices(shipped: dict[str, str], asked: str | None) -> list[str]:
    """The shipped players, and a user's own if that is who was asked for."""
    return [*shipped, asked] if asked and asked not in shipped else [*shipped]


make_screen = WatchScreen
