"""`replay`: a recorded game, with the controls of `watch`."""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from rich.text import Text

from pacman_tui.matches.playback import playback, recover_intents
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Loader, Mode
from pacman_tui.modes.options import Options, ReplayOptions, ReviewOptions
from pacman_tui.modes.outlook import verdict
from pacman_tui.modes.page import Odds, Page, Window
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import frames_of
from pacman_tui.modes.watch.playback import Playback
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline, frames_to_keep
from pacman_tui.modes.watch.viewer import Viewer
from pacman_tui.players import roster
from pacman_tui.players.base import Hunter
from pacman_tui.players.roster import HUNTERS
from pacman_tui.storage.recording_file import open_recording
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.bounds import Bounds

_KEY_REPEAT = 0.7
"""Presses of a held key come closer together than this many seconds."""
_RUN_UP = 20
"""The rounds shown before a capture that no net led to."""


class Reasons(NamedTuple):
    intents: tuple[Intent, ...] | None
    """The hunter's in each round, if today's hunter makes the recorded moves."""
    threshold: Bounds | None
    outlook: str
    treewidth: Bounds | None = None


def reasons_for(level: Level, facts: BoardFacts | None) -> Reasons:
    facts = facts or BoardFacts(level.board)
    hunter = level.hunter if level.hunter in HUNTERS else ""
    outlook = verdict(facts, level.settings, hunter).outlook
    threshold = facts.threshold(level.settings.rules)
    return Reasons(recover_intents(level, facts), threshold, outlook, facts.analysis.treewidth)


def until_capture(recording: Recording, number: int, round_: int) -> Recording | None:
    """The recording up to the first capture from that round of that level on, or else the last."""
    captures = [
        (place, index)
        for place, level in enumerate(recording.levels)
        for index, (_, after) in enumerate(level.states())
        if after.caught
    ]
    if not captures:
        return None
    place, index = next((c for c in captures if c >= (number, round_)), captures[-1])
    level = recording.levels[place]
    last = replace(level, rounds=level.rounds[: index + 1])
    return replace(recording, levels=(*recording.levels[:place], last))


def rewind_to_net(timeline: Timeline) -> None:
    """Go to where the net that caught Pac-Man began to close."""
    timeline.seek(sys.maxsize)
    end = timeline.frame
    timeline.seek_round(end.promise.made if end.promise else max(end.before.round - _RUN_UP, 0))


def recorded(level: Level, reasons: Reasons | None, title: str) -> Playback:
    """A level as it was played, with the hunter's intents if they have been recovered."""
    intents, threshold = (reasons.intents, reasons.threshold) if reasons else (None, None)
    timeline = Timeline(
        lambda: frames_of(playback(level, intents), len(level.rounds)), frames_to_keep(level.board)
    )
    kind = roster.hunter_class(level.hunter) if intents else Hunter
    labels = JunctionGraph.of(level.board).labels if kind.has_net else {}
    tree = next((it.tree for it in intents or () if isinstance(it.tree, BoardTree)), None)
    playhead = Playhead(timeline, level.engine, reading=bool(level.pacman))
    hunter, pacman = level.hunter or "player", level.pacman or "player"
    enough = threshold is not None and level.settings.ghosts >= threshold.upper
    narrator = Narrator(level.engine, labels, level.hunter if intents else "", enough=enough)
    return Playback(
        playhead,
        title,
        hunter,
        pacman,
        labels,
        narrator,
        tree,
        has_net=kind.has_net,
        walks_tree=kind.walks_tree,
    )


class ReplayMode(Mode):
    """Shows a level of a recording at once, and the hunter's reasons when they are recovered.

    With ``net`` it shows the last level, from where the net that caught Pac-Man began to close.
    """

    name: ClassVar[str] = "REPLAY"

    def __init__(
        self,
        options: Options,
        host: Host,
        recording: Recording,
        facts: BoardFacts | None = None,
        *,
        number: int = 0,
        net: bool = False,
    ) -> None:
        super().__init__(options, host)
        self.recording, self.number = recording, number
        self.reasons: Reasons | None = None
        self.viewer = Viewer(self._playback())
        self._facts = {facts.board: facts} if facts else {}
        self._loader = Loader(
            host, self._recovered, lambda error: self._recovered(Reasons(None, None, str(error)))
        )
        self._rewinds = self._wants_net = net
        self._held_until = host.now() + _KEY_REPEAT if net else -math.inf

    @property
    def level(self) -> Level:
        return self.recording.levels[self.number]

    @property
    def facts(self) -> BoardFacts | None:
        return self._facts.get(self.level.board)

    @property
    def _part(self) -> str:
        """What the recording is made of: the levels of one game, or games that each start anew."""
        return "level" if self.recording.levels[-1].settings.level > 1 else "game"

    def start(self) -> None:
        self._loader.run(reasons_for, self.level, self.facts)

    def _playback(self) -> Playback:
        levels = len(self.recording.levels)
        title = f"{self._part} {self.number + 1} of {levels}" if levels > 1 else self.level.title
        return recorded(self.level, self.reasons, title)

    def _load(self, playback: Playback) -> None:
        before, self.viewer = self.viewer, Viewer(playback, self.viewer)
        self.viewer.paused = before.paused

    def _recovered(self, reasons: Reasons) -> None:
        """Carry on from the same moment, now with the ghosts' plan."""
        self.reasons = reasons
        playback = self._playback()
        if self._wants_net:
            self._wants_net, playback.playhead.reading = False, True
            rewind_to_net(playback.playhead.timeline)
        else:
            playback.playhead.take_over(self.viewer.playhead)
        self._load(playback)

    @property
    def moving(self) -> bool:
        return not self._wants_net and self.viewer.moving

    @property
    def page_version(self) -> object:
        return self.number, self.viewer.version

    def advance(self, seconds: float) -> None:
        self.viewer.advance(seconds)
        if self.viewer.playhead.finished and not self.viewer.paused:
            self._step_level(1)

    def interrupt(self) -> None:
        self.viewer.interrupt()

    def scenes(self) -> Sequence[Scene]:
        return [self.viewer.scene()]

    def page(self, window: Window) -> Page:
        viewer, reasons, ghosts = self.viewer, self.reasons, self.level.settings.ghosts
        team, status, command = Odds(ghosts, None), "Working out the ghosts' plans...", ""
        if reasons is not None:
            outlook = "" if viewer.is_brief(window) else reasons.outlook
            team = Odds(ghosts, reasons.threshold, outlook, treewidth=reasons.treewidth)
            status = "Rewound, to show how you were caught. Esc goes back." * self._rewinds
            command = "" if self._rewinds else self.recording.command
        panel = [team, *viewer.sections(window)]
        heading, tally = viewer.heading(self.name), viewer.tally()
        return Page(heading, tally, panel, Text(status, "muted"), Text(command, "muted"))

    def keys(self) -> list[Key]:
        viewer = self.viewer
        level = Key("< >", self._step_level, "The level or game before or after", self._part)
        return [
            *viewer.moving_keys(),
            *[level] * (len(self.recording.levels) > 1),
            Key("v", self._review, "Where did I go wrong?", "mistake"),
            *viewer.tree_keys(),
            self.back_key(None if viewer.cursor is None else viewer.explore).labelled("back"),
            *(viewer.pace_key("pace"), viewer.rewind_key("rewind"), viewer.overlay_key("overlay")),
        ]

    def handle(self, pressed: str) -> bool:
        """A dash ends with Space held down, and its repeats are not meant for the replay."""
        if pressed == "space" and self.host.now() < self._held_until:
            self._held_until = self.host.now() + _KEY_REPEAT
            return True
        return super().handle(pressed)

    def _step_level(self, step: int) -> None:
        if 0 <= self.number + step < len(self.recording.levels):
            self.number, self.reasons = self.number + step, None
            self._load(self._playback())
            self.start()

    def _review(self) -> None:
        """Look into the next capture, or else into the latest."""
        frame = self.viewer.frame
        cut = until_capture(self.recording, self.number, frame.before.round - frame.is_ending)
        if cut is None:
            self.host.notice("Pac-Man is never caught in this game.")
        else:
            self.host.visit(ReviewOptions(cut, self._facts.get(cut.levels[-1].board)))


def make_mode(options: ReplayOptions, host: Host) -> Mode:
    """Replay a file, or without one the last game."""
    return ReplayMode(options, host, open_recording(options.file))
