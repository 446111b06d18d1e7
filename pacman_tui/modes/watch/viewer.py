"""The viewer that `watch` and `replay` share: it shows a game, with keys to pause, step and seek.

The ghosts stand on one bag (a set of junctions) of a tree after another, to form a net round
Pac-Man. A gap is an unguarded exit from the net. A haven is his plan for escaping forever, drawn as
patches of the board called zones. Junctions are named by letters. A frame is one round.
"""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.text import Text

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Direction
from pacman_tui.modes.branches import BEHIND, NO_BRANCHES, Branches, bag_beside, branches_at
from pacman_tui.modes.defaults import HUNTER, Setup
from pacman_tui.modes.keys import Key, toggle
from pacman_tui.modes.mode import Part
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.page import Bags, Odds, Page, Section, Window, Words, Zones
from pacman_tui.modes.scene import Gap, Overlay, Scene
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playhead import Playhead, scene_at
from pacman_tui.plural import count
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import BagTree, Intent
from pacman_tui.strategy.walk.tree import BoardTree

_CAPTION_ROWS = 4
_USUAL_PLAYERS = (HUNTER, Setup.pacman, "perfect")


def game_title(board: str, *players: str) -> str:
    """A game's title: the names of any bots that are not the usual ones, then the board's name."""
    return " · ".join(filter(None, (*(p for p in players if p not in _USUAL_PLAYERS), board)))


def team_of(settings: Settings) -> str:
    return count(settings.ghosts, "flying ghost" if settings.rules == "flying" else "ghost")


def pacman_of(settings: Settings) -> str:
    if settings.speed == math.inf:
        return "an infinitely fast Pac-Man"
    return f"Pac-Man at speed {show_speed(settings.speed)}"


class Viewer(Part):
    """Shows a game at the playback position ``playhead``, with the ``tree`` of bags beside it."""

    def __init__(
        self,
        playhead: Playhead,
        narrator: Narrator,
        tree: BagTree | None = None,
        title: str = "",
        *,
        dots: bool = True,
    ) -> None:
        self.playhead, self.narrator, self.tree = playhead, narrator, tree
        self._title, self._dots = title, dots
        self.paused = self.all_letters = False
        self.longest_skip = sys.maxsize
        """The most rounds that the End key skips."""
        self.zones_in: Callable[[Frame], Haven | None] = lambda frame: None
        """The haven whose zones a frame shows in place of the net, if any."""
        self.cursor: int | None = None
        """The index of the bag selected while the user explores the tree, or else None."""

    def keep_choices(self, other: "Viewer") -> None:
        """Copy another viewer's playback speed, and whether it labels every junction."""
        self.playhead.pace, self.all_letters = other.playhead.pace, other.all_letters

    @property
    def frame(self) -> Frame:
        return self.playhead.timeline.frame

    @property
    def moving(self) -> bool:
        return not (self.paused or self.playhead.finished)

    @property
    def page_version(self) -> object:
        return self.playhead.timeline.index, self.paused

    def advance(self, seconds: float) -> None:
        stepping = self.playhead.stop_at is not None
        self.playhead.advance(seconds)
        if stepping and self.playhead.stop_at is None:
            self.pause()

    def pause(self) -> None:
        """Pause, going back to the start of the round so that nobody is drawn between tiles."""
        self.paused = True
        self.playhead.jump(self.playhead.timeline.index)

    def interrupt(self) -> None:
        if self.moving:
            self.pause()

    # The picture and the words

    def scenes(self) -> Sequence[Scene]:
        if self.cursor is not None:
            still = scene_at(self.playhead, Overlay())
            return [replace(still, overlay=self._overlay(), show_dots=False)]
        return [replace(scene_at(self.playhead, self._overlay()), show_dots=self._dots)]

    def _overlay(self) -> Overlay:
        """The marks drawn over the board. By default only the bag and the gap get their letters."""
        intent, labels = self._intent, self.narrator.labels
        gap, zones = self._gap, self._zones
        if self.tree is not None and self.cursor is not None:
            intent, gap = Intent(bag=self.tree.bags[self.cursor]), None
        elif zones:  # the net's signs would hide them
            intent, gap = Intent(roles=intent.roles), None
        if not self.all_letters:
            named = (*intent.bag, gap.tile) if gap else intent.bag
            labels = {tile: labels[tile] for tile in named if tile in labels}
        parts = {tone: part for tone, part in self._cut.parts.items() if tone != BEHIND}
        return Overlay(intent, labels, zones.zones if zones else (), parts=parts, gap=gap)

    @property
    def _gap(self) -> Gap | None:
        """Any gap to draw, with the seconds until it closes unless playback waits for text."""
        tile, usable = self.frame.gap, self.frame.usable_gap
        if tile and usable and usable.closes and not (self.playhead.reading or self.frame.slip):
            return Gap(tile, usable.closes.seconds)
        return Gap(tile) if tile else None

    @property
    def _zones(self) -> Haven | None:
        return self.zones_in(self.frame) if self.cursor is None else None

    @property
    def _intent(self) -> Intent:
        """The ghosts' plan in this frame, with no bag unless their bot goes from bag to bag."""
        intent, walks = self.frame.intent, self.narrator.hunter.walks_tree
        return intent if walks else replace(intent, bag=(), tree=None, node=None)

    @property
    def _cut(self) -> Branches:
        """The parts into which the bag at `cursor` cuts the board."""
        if self.cursor is None or not isinstance(self.tree, BoardTree):
            return NO_BRANCHES
        board, root = self.playhead.engine.board, self.frame.intent.root
        return branches_at(board, self.tree, self.cursor, root)

    @property
    def _shows_tree(self) -> bool:
        return self.narrator.hunter.walks_tree or self.cursor is not None

    def page(self, mode: str, odds: Odds, window: Window) -> Page:
        """The heading and panel. ``mode`` is the heading's first word.

        In a small window ``odds`` loses its text once the first net has formed, to fit the tree in.
        """
        opening = self.frame.is_opening and self.cursor is None
        if self._shows_tree and not (window.roomy or opening):
            odds = replace(odds, verdict="", note="")
        settings = self.playhead.engine.settings
        heading = Text.assemble(
            (mode, "bold pacman"),
            f" {team_of(settings)}, and {pacman_of(settings)}",
            (f" · {self._title}" if self._title else "", "muted"),
        )
        return Page(heading, self._tally(), [odds, *self.sections()])

    def sections(self) -> list[Section]:
        """The panel's sections: the caption, the tree or zones, and the countdown to capture."""
        narrator, frame, zones, intent = self.narrator, self.frame, self._zones, self._intent
        rows = None if zones else _CAPTION_ROWS
        words = narrator.tell(frame, zones).words(len(frame.before.ghosts), rows)
        if self.tree is not None and self.cursor is not None:
            cut = narrator.tell_cut(self.tree.bags[self.cursor], self._cut)
            words = Words(cut, "This bag's cut", _CAPTION_ROWS)
        figure: list[Section] = []
        if zones:
            figure = [Zones(zones, frame.before)]
        elif self._shows_tree:
            tree = Bags(self.tree, intent.node, narrator.labels, ghosts=frame.before.ghosts)
            intent = replace(intent, gap=frame.gap)
            figure = [replace(tree, intent=intent, branches=self._cut.tones, cursor=self.cursor)]
        return [words, *figure, narrator.countdown(frame)]

    def _tally(self) -> Text:
        """The top line: any score, the round, "paused", and any unusual playback speed."""
        state, pace = self.frame.before, self.playhead.pace
        number = state.round if self.frame.is_ending else state.round + 1
        line = Text.assemble(("round ", "muted"), (f"{number:,}", "bold bright"))
        if self.playhead.engine.settings.goal == "clear":
            line = Text.assemble((f"{state.score:,} ", "bright"), ("points, ", "muted"), line)
        if self._held and not self._over:
            line += Text.assemble(" ", (" paused ", "bold background on warn"))
        return line + Text(f" {pace:g}x" * (pace != 1), "good")

    # The keys

    def keys(self) -> list[Key]:
        """The viewer's keys. While `cursor` is on a bag, arrows move in the tree, not in time."""
        exploring = self.cursor is not None
        pause = "again" if self._over else "play " if self._held else "pause"
        return [
            Key("Space, p", self._toggle_pause, "Pause, or go on", pause),
            Key("◄►", self._step_round, "A round back or on", "across" if exploring else "step"),
            Key("▲▼", self._step_bag, "A bag back or on", "up, down" * exploring),
            Key("Home", self._rewind, "To the start"),
            Key("End", self._skip, "To the end"),
            Key("[ ]", self.playhead.change_pace, "Slower or faster"),
            *[Key("t", self._explore, "Move about the tree, and see each bag's cut")]
            * isinstance(self.tree, BoardTree),
            *[Key("Esc", self._explore, "Back to the game", "game")] * exploring,
            Key("a", toggle(self, "all_letters"), "Show the letters of all the junctions"),
        ]

    @property
    def _held(self) -> bool:
        """Whether the game is paused, or will pause once it has played the step asked for."""
        return self.paused or self.playhead.stop_at is not None

    @property
    def _over(self) -> bool:
        return self.frame.is_ending and self.playhead.timeline.at_end

    def _settle(self) -> Playhead:
        """Stop exploring the tree, skip to the end of any step in play, and return the playhead."""
        self.cursor = None
        if self.playhead.stop_at is not None:
            self.playhead.jump(self.playhead.stop_at)
            self.paused = True
        return self.playhead

    def _go(self, index: int) -> None:
        """Go to frame ``index`` and pause: by playing on if it is later, or else by jumping."""
        timeline = self.playhead.timeline
        self.paused = index <= timeline.index or timeline.at_end
        if self.paused:
            self.playhead.jump(index)
        else:
            self.playhead.step_to(index)

    def _toggle_pause(self) -> None:
        self._settle()
        if self._over:
            self._rewind()
            self.paused = False
        elif self.paused:
            self.paused = False
        else:
            self.pause()

    def _step_round(self, step: int) -> None:
        if self.cursor is None:
            self._go(self._settle().timeline.index + step)
        else:
            self._move_cursor(Direction((step, 0)))

    def _step_bag(self, step: int) -> None:
        if self.cursor is None:
            timeline = self._settle().timeline
            self._go(timeline.next_bag() if step > 0 else timeline.previous_bag())
        else:
            self._move_cursor(Direction((0, step)))

    def _explore(self) -> None:
        """Begin or stop moving about the tree."""
        leaving = self.cursor is not None
        self._settle()
        self.pause()
        if not leaving:
            self.cursor = self._intent.node or 0

    def _move_cursor(self, direction: Direction) -> None:
        tree = self.tree
        assert isinstance(tree, BoardTree) and self.cursor is not None
        self.cursor = bag_beside(tree, self.cursor, self.frame.intent.root, direction)

    def _rewind(self) -> None:
        if self._settle().timeline.first:
            self.playhead.timeline.restart()
        self.playhead.jump(0)

    def _skip(self) -> None:
        self.playhead.jump(self._settle().timeline.index + self.longest_skip)
        self.paused = True
