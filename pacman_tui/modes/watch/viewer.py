"""A game on show, and the keys that move through it: what `watch` and `replay` share."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.text import Text

from pacman_tui.maze.board import Direction
from pacman_tui.modes.branches import NO_BRANCHES, Branches, bag_beside, branches_at
from pacman_tui.modes.keys import Key
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.page import Bags, Countdown, Legend, Section, Window, Words, Zones
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.modes.watch.captions import countdown
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.picture import scene_at
from pacman_tui.modes.watch.playback import Playback
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.tree import BoardTree

_CAPTION_ROWS, _BRIEF_ROWS = 6, 4
_TALL = 48
_FEW_LABELS = 26
"""With more, in an open room where most tiles are junctions, only those in play are named."""


class Viewer:
    """Shows a `Playback` from where its playhead stands, at the pace of the viewer ``before``."""

    def __init__(self, playback: Playback, before: "Viewer | None" = None) -> None:
        self.playback, self.playhead = playback, playback.playhead
        self.playhead.pace = before.playhead.pace if before else 1
        self.explained: bool = before.explained if before else True
        self.paused = False
        self.longest_skip = sys.maxsize
        """The rounds that End plays at once."""
        self.haven_in: Callable[[Frame], Haven | None] = lambda frame: None
        """The haven whose zones a frame shows in place of the net, if any."""
        self.cursor: int | None = None
        """The bag being looked at in a paused game."""
        self._overlay: tuple[object, Overlay] = None, Overlay()

    @property
    def frame(self) -> Frame:
        return self.playhead.timeline.frame

    @property
    def moving(self) -> bool:
        return not (self.paused or self.playhead.finished)

    @property
    def version(self) -> object:
        """Changes whenever the passing of time changes the words."""
        return self.playhead.timeline.index, self.paused

    def advance(self, seconds: float) -> None:
        stepping = self.playhead.stop_at is not None
        self.playhead.advance(seconds)
        if stepping and self.playhead.stop_at is None:
            self.pause()

    def pause(self) -> None:
        """A paused picture is always a position of the game, never one between two."""
        self.paused = True
        self.playhead.jump(self.playhead.timeline.index)

    def interrupt(self) -> None:
        if self.moving:
            self.pause()

    # The picture and the words

    def scene(self) -> Scene:
        if self.cursor is not None:
            return replace(
                scene_at(self.playhead, Overlay()), overlay=self.overlay, show_dots=False
            )
        if not self.explained:
            return scene_at(self.playhead, Overlay())
        return replace(scene_at(self.playhead, self.overlay), show_dots=self.playback.show_dots)

    @property
    def overlay(self) -> Overlay:
        """Made once for each frame."""
        shown = self.frame, self.cursor, self._haven
        if self._overlay[0] != shown:
            self._overlay = shown, self._make_overlay()
        return self._overlay[1]

    @property
    def _haven(self) -> Haven | None:
        return self.haven_in(self.frame) if self.cursor is None else None

    @property
    def _intent(self) -> Intent:
        """`bags` leaves a bag before it is whole, so it is shown holding none."""
        intent = self.frame.intent
        return intent if self.playback.walks_tree else replace(intent, bag=(), tree=None, node=None)

    @property
    def _branches(self) -> Branches:
        tree, intent = self.playback.tree, self._intent
        focus = intent.node if self.cursor is None else self.cursor
        if not isinstance(tree, BoardTree) or focus is None or self._haven:
            return NO_BRANCHES
        return branches_at(self.playhead.engine.board, tree, focus, intent.root)

    def _make_overlay(self) -> Overlay:
        playback, board, intent = self.playback, self.playhead.engine.board, self._intent
        if haven := self._haven:  # the net's signs would hide the zones
            return Overlay(Intent(roles=intent.roles), {}, haven.zones)
        if playback.tree is not None and self.cursor is not None:
            intent = Intent(bag=playback.tree.bags[self.cursor])
        labels = playback.labels if playback.has_net or self.cursor is not None else {}
        if len(labels) > max(len(board.tiles) // 3, _FEW_LABELS) and not board.names:
            named = (*intent.bag, *intent.targets)
            labels = {tile: labels[tile] for tile in named if tile and tile in labels}
        return Overlay(intent, labels, parts=self._branches.parts)

    @property
    def _shows_tree(self) -> bool:
        return self.playback.walks_tree or self.cursor is not None

    def is_brief(self, window: Window) -> bool:
        """Whether the words must give way to the tree."""
        return self._shows_tree and not window.roomy

    def sections(self, window: Window) -> list[Section]:
        playback, frame, haven = self.playback, self.frame, self._haven
        settings, intent = self.playhead.engine.settings, self._intent
        sections: list[Section] = [self._caption(window)]
        if haven:
            sections.append(Zones(haven, frame.before))
        elif self._shows_tree:
            sections.append(
                Bags(
                    playback.tree,
                    intent.node,
                    playback.labels,
                    intent=intent,
                    ghosts=frame.before.ghosts,
                    branches=self._branches.tones,
                    cursor=self.cursor,
                )
            )
        enough = playback.narrator.enough
        sections.append(Countdown(*countdown(frame, settings, playback.caveat, enough=enough)))
        if window.height >= _TALL or not (haven or self._shows_tree):
            move = "landing" if settings.rules == "flying" else "step"
            net = ("guard", "gap") if playback.has_net else ()
            shade = ("zone",) if haven else ("territory",) if net and not self.overlay.parts else ()
            sections.append(Legend((*shade, *net, move, "target", "path"), "Legend"))
        return sections

    def _caption(self, window: Window) -> Words:
        narrator, frame, tree = self.playback.narrator, self.frame, self.playback.tree
        rows = _BRIEF_ROWS if self.is_brief(window) else _CAPTION_ROWS
        if tree is not None and self.cursor is not None:
            cut = narrator.tell_cut(tree.bags[self.cursor], self._branches)
            return Words(cut, "This bag's cut", rows)
        caption, ghosts = narrator.tell(frame, zones=bool(self._haven)), len(frame.before.ghosts)
        return Words(caption.text(ghosts), caption.title, rows, caption.text(ghosts, why=False))

    def heading(self, mode: str) -> Text:
        playback, settings = self.playback, self.playhead.engine.settings
        game = "flying" if settings.rules == "flying" else f"speed {show_speed(settings.speed)}"
        return Text.assemble(
            (mode, "bold pacman"),
            f" {playback.hunter} v {playback.pacman} · {game}",
            (f" · {playback.title}" if playback.title else "", "muted"),
        )

    def tally(self) -> Text:
        frame, pace = self.frame, f"{self.playhead.pace:g}x"
        state = frame.before
        number = state.round if frame.is_ending else state.round + 1
        line = Text.assemble(("round ", "muted"), (f"{number:,} ", "bold bright"))
        if self.playhead.engine.settings.goal == "clear":
            line = Text.assemble((f"{state.score:,} ", "bright"), ("points, ", "muted"), line)
        if self._over:
            return Text.assemble(line, (" end ", "bold background on muted"))
        if self._held:
            return Text.assemble(line, (f" paused {pace} ", "bold background on warn"))
        return Text.assemble(line, (f"► {pace}", "good"))

    # The keys

    def moving_keys(self) -> list[Key]:
        exploring = self.cursor is not None
        pause = "again" if self._over else "play " if self._held else "pause"
        return [
            Key("Space, p", self.toggle_pause, "Pause, or go on", pause),
            Key("◄►", self._step_round, "A round back or on", "across" if exploring else "round"),
            Key("▲▼", self._step_bag, "A bag back or on", "up, down" if exploring else "bag"),
            Key("End", self._skip, "To the end"),
        ]

    def tree_keys(self) -> Sequence[Key]:
        if not isinstance(self.playback.tree, BoardTree):
            return ()
        about = "Move about the tree with the arrows, and see each bag's cut"
        return [Key("t", self.explore, about, "tree" if self.cursor is None else "game")]

    def pace_key(self, label: str = "") -> Key:
        return Key("[ ]", self.playhead.change_pace, "Slower or faster", label)

    def rewind_key(self, label: str = "") -> Key:
        return Key("Home", self._rewind, "To the start", label)

    def overlay_key(self, label: str = "") -> Key:
        return Key("o", self._toggle_overlay, "Show or hide the ghosts' plan", label)

    @property
    def _held(self) -> bool:
        """Paused, or only playing out one step."""
        return self.paused or self.playhead.stop_at is not None

    @property
    def _over(self) -> bool:
        return self.frame.is_ending and self.playhead.timeline.at_end

    def _settle(self) -> Playhead:
        """Finish a step that is still being played, so that keys never wait, and leave the tree."""
        self.cursor = None
        if self.playhead.stop_at is not None:
            self.playhead.jump(self.playhead.stop_at)
            self.paused = True
        return self.playhead

    def _go(self, index: int) -> None:
        """Play on to a later frame, or jump back to an earlier one, and stay there."""
        timeline = self.playhead.timeline
        self.paused = index <= timeline.index or timeline.at_end
        if self.paused:
            self.playhead.jump(index)
        else:
            self.playhead.step_to(index)

    def toggle_pause(self) -> None:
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

    def explore(self) -> None:
        """Begin or stop moving about the tree."""
        leaving = self.cursor is not None
        self._settle()
        self.pause()
        if not leaving:
            self.cursor = self._intent.node or 0

    def _move_cursor(self, direction: Direction) -> None:
        tree = self.playback.tree
        assert isinstance(tree, BoardTree) and self.cursor is not None
        self.cursor = bag_beside(tree, self.cursor, self.frame.intent.root, direction)

    def _rewind(self) -> None:
        if self._settle().timeline.first:
            self.playhead.timeline.restart()
        self.playhead.jump(0)

    def _skip(self) -> None:
        self.playhead.jump(self._settle().timeline.index + self.longest_skip)
        self.paused = True

    def _toggle_overlay(self) -> None:
        self.explained = not self.explained
