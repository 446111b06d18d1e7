"""Looking back at a recorded game: its replay, and the review of where it went wrong.

The hunter is the bot that led the ghosts. A net is a ring of ghosts that closes in on Pac-Man.
"""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import ClassVar, NamedTuple

from rich.text import Text

from pacman_tui.errors import InputError
from pacman_tui.matches.playback import playback, recover_intents
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Loader, Mode
from pacman_tui.modes.names import ARROWS
from pacman_tui.modes.options import Options, ReplayOptions, ReviewOptions
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.page import Odds, Page, Window, Words
from pacman_tui.modes.scene import Mark, Scene
from pacman_tui.modes.watch.captions import Narrator, catcher, in_colours
from pacman_tui.modes.watch.frames import Timeline, frames_of, frames_to_keep
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.viewer import Viewer, game_title, team_of
from pacman_tui.players import roster
from pacman_tui.players.base import Hunter
from pacman_tui.storage.recording_file import open_recording
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import haven_reason
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.tactics.lookahead import heading
from pacman_tui.strategy.tactics.postmortem import Mistake, PostMortem, post_mortem
from pacman_tui.strategy.walk.tree import BoardTree

_KEY_REPEAT = 0.7
"""Presses of a held key come closer together than this many seconds."""
_NEAR = 4
"""The tiles shown on each side of Pac-Man when the review zooms in on his mistake."""
_RUN_UP = 20
"""The rounds replayed before a capture, if no net had made that capture certain."""


class Reasons(NamedTuple):
    """The ghosts' plans and prospects, which a recording lacks, worked out in the background."""

    intents: tuple[Intent, ...] | None
    """The ghosts' plan in each round. None if their hunter would now play other moves."""
    odds: Odds


def reasons_for(level: Level, facts: BoardFacts | None) -> Reasons:
    facts = facts or BoardFacts(level.board)
    hunter = level.hunter if level.hunter in roster.HUNTERS else ""
    return Reasons(recover_intents(level, facts), odds(facts, level.settings, hunter))


def until_capture(recording: Recording, number: int, round_: int) -> Recording | None:
    """The recording, cut after the first capture at or after ``round_`` of level ``number``.

    If there is no such capture it is cut after the last one. None if it has no capture at all.
    """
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
    last = replace(level, rounds=level.rounds[: index + 1], unfinished=False)
    return replace(recording, levels=(*recording.levels[:place], last))


class ReplayMode(Mode):
    """Replays a recorded level at once, and adds the ghosts' plans once they are worked out.

    With the option ``net``, it begins where the net that last caught Pac-Man began to close.
    """

    name: ClassVar[str] = "REPLAY"

    def __init__(self, options: Options, host: Host, recording: Recording, number: int = 0) -> None:
        super().__init__(options, host)
        self.recording, self.number = recording, number
        self.reasons: Reasons | None = None
        self._show_level()
        self._loader = Loader(host, self._recovered, self._unrecovered)
        asked = options if isinstance(options, ReviewOptions) else ReviewOptions(recording)
        self._facts = {asked.facts.board: asked.facts} if asked.facts else {}
        self._rewinds = self._wants_net = asked.net
        """Whether to begin at the last net, and whether that still waits for the `reasons`."""
        self._held_until = host.now() + _KEY_REPEAT if asked.net else -math.inf

    @property
    def level(self) -> Level:
        return self.recording.levels[self.number]

    @property
    def _level_noun(self) -> str:
        """The word for a part of the recording: "level" of one game, or "game" if each is new."""
        return "level" if self.recording.levels[-1].settings.level > 1 else "game"

    def start(self) -> None:
        self._loader.run(reasons_for, self.level, self._facts.get(self.level.board))

    def _show_level(self) -> None:
        level, levels = self.level, len(self.recording.levels)
        intents = self.reasons.intents if self.reasons else None
        timeline = Timeline(
            lambda: frames_of(playback(level, intents), len(level.rounds)),
            frames_to_keep(level.board),
        )
        playhead = Playhead(timeline, level.engine, reading=bool(level.pacman))
        hunter = roster.hunter_class(level.hunter) if intents else Hunter
        labels = JunctionGraph.of(level.board).labels if hunter.has_net else {}
        tree = next((it.tree for it in intents or () if isinstance(it.tree, BoardTree)), None)
        title = f"{self._level_noun} {self.number + 1} of {levels}" if levels > 1 else level.title
        title = game_title(title, level.hunter, level.pacman)
        before = self.viewer if self.parts else None
        self.viewer: Viewer = Viewer(playhead, Narrator(level.engine, labels, hunter), tree, title)
        self.parts = [self.viewer]
        if before is not None:
            self.viewer.keep_choices(before)
            self.viewer.paused = before.paused

    def _unrecovered(self, error: InputError) -> None:
        self._recovered(Reasons(None, Odds(self.level.settings.ghosts, None, str(error))))

    def _recovered(self, reasons: Reasons) -> None:
        """Reshow the level with the ghosts' plans, from the same moment or the last net."""
        self.reasons, before = reasons, self.viewer.playhead
        self._show_level()
        playhead = self.viewer.playhead
        if not self._wants_net:
            playhead.take_over(before)
            return
        self._wants_net, playhead.reading = False, True
        playhead.timeline.seek(sys.maxsize)
        end = playhead.timeline.frame
        start = end.promise.made if end.promise else max(end.before.round - _RUN_UP, 0)
        playhead.timeline.seek_round(start)

    @property
    def moving(self) -> bool:
        return not self._wants_net and self.viewer.moving

    def advance(self, seconds: float) -> None:
        self.viewer.advance(seconds)
        if self.viewer.playhead.finished and not self.viewer.paused:
            self._step_level(1)

    def page(self, window: Window) -> Page:
        if self.reasons is None:
            page = self.viewer.page(self.name, Odds(self.level.settings.ghosts, None), window)
            return replace(page, status=Text("Working out the ghosts' plans...", "muted"))
        page = self.viewer.page(self.name, self.reasons.odds, window)
        if self._rewinds:
            words = "Rewound, to show how you were caught. Esc goes back."
            return replace(page, status=Text(words, "muted"))
        return replace(page, aside=Text(self.recording.command, "muted"))

    def keys(self) -> list[Key]:
        keys = self.viewer.keys()
        if self.viewer.cursor is not None:
            return keys
        noun = self._level_noun
        level = Key("< >", self._step_level, f"The {noun} before or after", noun)
        return [
            *keys,
            *[level] * (len(self.recording.levels) > 1),
            Key("v", self._review, "What went wrong?", "what went wrong"),
            self.back_key(),
        ]

    def handle(self, pressed: str) -> bool:
        """Handle a key, but ignore Space while it is still held down from the game just lost."""
        if pressed == "space" and self.host.now() < self._held_until:
            self._held_until = self.host.now() + _KEY_REPEAT
            return True
        return super().handle(pressed)

    def _step_level(self, step: int) -> None:
        if 0 <= self.number + step < len(self.recording.levels):
            self.number, self.reasons = self.number + step, None
            self._show_level()
            self.start()

    def _review(self) -> None:
        """Open a review of the next capture in the recording or, if none follows, of the last."""
        frame = self.viewer.frame
        cut = until_capture(self.recording, self.number, frame.before.round - frame.is_ending)
        if cut is None:
            self.host.notice("This game has no capture to look into.")
        else:
            self.host.visit(ReviewOptions(cut, self._facts.get(cut.levels[-1].board)))


class ReviewMode(ReplayMode):
    """A replay that finds and explains the mistake behind the recording's final capture."""

    name = "REVIEW"

    def __init__(self, options: ReviewOptions, host: Host, recording: Recording) -> None:
        super().__init__(options, host, recording, len(recording.levels) - 1)
        self.finding: PostMortem | None = None
        self._waiting = "Looking back from the capture..."
        self._rewind()

    @property
    def mistake(self) -> Mistake | None:
        return self.finding.mistake if self.finding else None

    def start(self) -> None:
        super().start()
        level, search = self.level, Loader(self.host, self._found, self._failed)
        search.run(
            post_mortem, level.engine, level.start, level.rounds, self._facts.get(level.board)
        )

    def _found(self, finding: PostMortem) -> None:
        self.finding = finding
        self._rewind()

    def _failed(self, error: InputError) -> None:
        self._waiting = f"The search was given up: {error}"

    def _rewind(self) -> None:
        """Pause at Pac-Man's mistake or, if none has been found, at the capture."""
        if self.mistake is None:
            self.viewer.playhead.jump(sys.maxsize)
        else:
            self.viewer.playhead.timeline.seek_round(self.mistake.state.round)
        self.viewer.pause()

    @property
    def _at_mistake(self) -> bool:
        return self.mistake is not None and self.viewer.frame.before == self.mistake.state

    def scenes(self) -> Sequence[Scene]:
        """The board. At the mistake, arrows show the better move, zoomed in if capture was near."""
        mistake, (scene,) = self.mistake, super().scenes()
        if mistake is None or not self._at_mistake:
            return [scene]
        x, y = here = mistake.state.pacman
        steps = pairwise((here, *mistake.alternative))
        ways = {end: scene.board.direction(start, end) for start, end in steps}
        marks = [Mark(tile, ARROWS[way], "good") for tile, way in ways.items() if way]
        near = mistake.within <= _NEAR and self.level.settings.speed <= _NEAR
        corners = ((x - _NEAR, y - _NEAR), (x + _NEAR, y + _NEAR)) if near else None
        overlay = replace(scene.overlay, labels={}, marks=marks)
        return [replace(scene, overlay=overlay, show_dots=False, close_up=corners)]

    def page(self, window: Window) -> Page:
        page, level = super().page(window), self.level
        if self.mistake is not None and not self._at_mistake:
            return page
        words = Text(self._waiting, "muted")
        if self.finding is not None:
            words = in_colours(review_words(level, self.finding), level.settings.ghosts)
        return replace(page, panel=[Words(words, "What went wrong?")])

    def keys(self) -> list[Key]:
        label = "mistake" if self.mistake and not self._at_mistake else ""
        own = [Key("v", self._rewind, "Back to what went wrong", label), self.back_key()]
        return self.viewer.keys() + own * (self.viewer.cursor is None)


def review_words(level: Level, finding: PostMortem) -> str:
    """The review's text: the mistake, a better move, and what that move is proved to gain."""
    you, mistake = "he" if level.pacman else "you", finding.mistake
    if mistake is None:
        thoughts = [f"{catcher(level.end)} caught {'him' if level.pacman else 'you'}."]
        thoughts.append("" if finding.doomed else "No better move was found.")
    else:
        thoughts = [_blame(level, mistake, you), _other_move(level.board, mistake, you)]
        thoughts.append(_worth(level, mistake, you))
    if finding.doomed:
        team = team_of(level.settings)
        thoughts.append(f"From the start, {team} could force a capture whatever {you} did.")
    return "\n\n".join(thought[0].upper() + thought[1:] for thought in thoughts if thought)


def _blame(level: Level, mistake: Mistake, you: str) -> str:
    state, played = mistake.state, mistake.played
    if mistake.within:
        way = _way(level.board, state.pacman, played) or "on"
        move = f"went {way}" if played else "stood still"
        return f"after {you} {move}, the ghosts could force a capture."
    ghost = catcher(level.engine.finish_round(state, played))
    if not played:
        return f"{you} stood still, and {ghost} came."
    if played[-1] in level.engine.blockers(state):
        return f"{you} ran into {ghost}."
    return f"{you} ran to where {ghost} was going."


def _other_move(board: Board, mistake: Mistake, you: str) -> str:
    here, played, other = mistake.state.pacman, mistake.played, mistake.alternative
    if other == played[: len(other)]:
        return f"{you} could have {'stopped sooner' if other else 'stood still'}."
    if played and played == other[: len(played)]:
        return f"{you} could have run further."
    way = _way(board, here, other)
    if not way or way == _way(board, here, played):
        way = "the way of the arrows"
    return f"{way}{',' * (',' in way)} was open."


def _way(board: Board, start: Tile, steps: Sequence[Tile]) -> str:
    """A path in words, such as "left" or "left, then up", or "" if it turns more than once."""
    legs = [leg for leg, _ in groupby(heading(board, *step) for step in pairwise((start, *steps)))]
    return ", then ".join(legs) if len(legs) <= 2 else ""


def _worth(level: Level, mistake: Mistake, you: str) -> str:
    """A sentence on what Pac-Man would have gained by the better move in place of his mistake."""
    settings = level.settings
    match mistake.safety:
        case "forever":
            reason = f" {haven_reason(settings.ghosts)}" * (settings.speed == math.inf)
            return f"From there {you} could escape forever.{reason}"
        case "clears":
            return "That would have cleared the board."
        case "outlasts":
            return f"From there {you} could last to the end."
        case "delays":
            return "That would only have put it off."
        case "unknown":
            return "That may only have put the capture off." if mistake.within else ""


def make_mode(options: ReplayOptions | ReviewOptions, host: Host) -> Mode:
    """The replay or review that the options ask for. With no capture to review, it is a replay."""
    if isinstance(options, ReplayOptions):
        return ReplayMode(options, host, open_recording(options.file))
    recording, last = options.recording, len(options.recording.levels) - 1
    if options.net:
        return ReplayMode(options, host, recording, last)
    if cut := until_capture(recording, last + 1, 0):
        return ReviewMode(options, host, cut)
    return ReplayMode(options, host, recording)
