"""The screen on which a game is watched, live or recorded, with the keys that move through it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.branches import NO_BRANCHES, bag_beside, branches_at
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.modes.watch.captions import countdown
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.picture import scene_at
from pacman_tui.modes.watch.playback import Playback
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import Key
from pacman_tui.ui.widgets.layout import ROOMY, GameLayout
from pacman_tui.ui.widgets.panel import SidePanel
from pacman_tui.ui.widgets.text import wrap

_CAPTION_ROWS, _BRIEF_ROWS, _NARROWEST = 6, 4, 34
_TALL = 48
_FEW_LABELS = 26
"""With more, in an open room where most tiles are junctions, only those in play are named."""


PLAYBACK_KEYS = (
    Key("Space, p", "pause", "Pause, or go on", lambda screen: screen.pause_label),
    Key("◄►", "round({})", "A round back or on", lambda s: "across" if s.exploring else "round"),
    Key("▲▼", "bag({})", "A bag back or on", lambda s: "up, down" if s.exploring else "bag"),
    Key("End", "skip", "To the end"),
)
EXPLORE = Key(
    "t",
    "explore",
    "Move about the tree with the arrows, and see each bag's cut",
    lambda screen: "game" if screen.exploring else "tree",
    when=lambda screen: screen.playback is not None and isinstance(screen.playback.tree, BoardTree),
)
PACE = Key("[ ]", "pace({})", "Slower or faster", "pace")
REWIND = Key("Home", "rewind", "To the start", "rewind")


class PlaybackScreen(BaseScreen):
    MODE: ClassVar[str]
    LONGEST_SKIP: ClassVar[int] = 200
    """The rounds that End plays at once, since a game may have no end."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.playback: Playback | None = None
        self.panel = SidePanel(caption_rows=_CAPTION_ROWS)
        self.stage = GameLayout(self.panel)
        self._pace: float = 1
        self._explained = True
        self._reporting = False
        self._cursor: int | None = None
        """The bag being looked at in a paused game."""
        self._told: Frame | None = None
        self._overlay = Overlay()

    def compose(self) -> ComposeResult:
        self._choose_sections()
        yield self.stage

    def status_line(self) -> tuple[str, str]:
        """A message, and the command that shows this game."""
        return "", ""

    def show_odds(self, *, brief: bool) -> None:
        """Fill the gauge."""

    def ended(self) -> None:
        """The last frame has been played out."""

    def load(self, playback: Playback | None) -> None:
        """Show a game from where its playhead stands, at the pace of the last one."""
        self.playback, self._told, self._cursor = playback, None, None
        if playback is not None:
            playback.playhead.pace = self._pace
        self.draw()
        self.wake()

    def moving(self) -> bool:
        return self.playback is not None and not self.playback.playhead.finished

    def frame(self, seconds: float) -> None:
        if self.playback is None:
            return
        playhead = self.playback.playhead
        stepping = playhead.stop_at is not None
        playhead.advance(seconds)
        if stepping and playhead.stop_at is None:
            self.set_paused(True)
        if playhead.timeline.frame is self._told and not playhead.finished:
            self.stage.board.show(self.picture(self.playback))  # the words change once a round
        else:
            self.draw()
        if playhead.finished and not self.paused:
            self.ended()

    def paused_changed(self) -> None:
        """A paused picture is always a position of the game, never one between two."""
        if self.paused and self.playback is not None:
            self.playback.playhead.jump(self.playback.playhead.timeline.index)
        elif self.exploring:
            self._cursor = self._told = None
        self.draw()

    def draw(self) -> None:
        playback, stage = self.playback, self.stage
        stage.status.show(*(Text(text, "muted") for text in self.status_line()))
        stage.hints.show(self.footer())
        if playback is None:
            stage.header.show(Text(self.MODE, "bold pacman"))
            return
        frame = playback.playhead.timeline.frame
        if frame is not self._told:
            self._told = frame
            self.explain(playback, frame)
        stage.board.show(self.picture(playback))
        stage.header.show(self._heading(playback), self._position(playback))

    def picture(self, playback: Playback) -> Scene:
        if self.exploring:
            scene = scene_at(playback.playhead, Overlay())
            return replace(scene, overlay=self._overlay, show_dots=False)
        if not self._explained:
            return scene_at(playback.playhead, Overlay())
        return replace(scene_at(playback.playhead, self._overlay), show_dots=playback.show_dots)

    def zones_in(self, frame: Frame) -> Sequence[frozenset[Tile]]:
        """The zones to shade in place of the territory."""
        return ()

    def explain(self, playback: Playback, frame: Frame) -> None:
        """Make the overlay and fill the panel, for a frame that has just come up."""
        engine, panel, tree, cursor = (
            playback.playhead.engine,
            self.panel,
            playback.tree,
            self._cursor,
        )
        intent, zones = frame.intent, () if self.exploring else self.zones_in(frame)
        if not playback.walks_tree:  # `bags` leaves a bag before it is whole, so it holds none
            intent = replace(intent, bag=(), tree=None, node=None)
        focus = intent.node if cursor is None else cursor
        branches = NO_BRANCHES
        if isinstance(tree, BoardTree) and focus is not None and not zones:
            branches = branches_at(engine.board, tree, focus, intent.root)
        panel.bags.show(
            tree,
            intent.node,
            playback.labels,
            intent=intent,
            ghosts=frame.before.ghosts,
            branches=branches.tones,
            cursor=cursor,
        )
        panel.caption.rows = _BRIEF_ROWS if self._brief else _CAPTION_ROWS
        if tree is not None and cursor is not None:
            intent = Intent(bag=tree.bags[cursor])
            panel.caption.show(playback.narrator.tell_cut(intent.bag, branches), "This bag's cut")
        else:
            self._tell(playback, frame, zones=bool(zones))
        labels = playback.labels if playback.has_net or self.exploring else {}
        crowded = len(labels) > max(len(engine.board.tiles) // 3, _FEW_LABELS)
        if crowded and not engine.board.names:
            named = (*intent.bag, *intent.targets)
            labels = {tile: labels[tile] for tile in named if tile and tile in labels}
        if zones:  # the net's signs would hide them
            intent, labels = Intent(roles=intent.roles), {}
        self._overlay = Overlay(intent, labels, zones, parts=branches.parts)
        self.show_odds(brief=self._brief)
        panel.countdown.show(
            *countdown(frame, engine.settings, playback.caveat, enough=playback.narrator.enough)
        )
        move = "landing" if engine.settings.rules == "flying" else "step"
        net = ("guard", "gap") if playback.has_net else ()
        shade = ("zone",) if zones else ("territory",) if net and not branches.parts else ()
        panel.legend.show(*shade, *net, move, "target", "path")
        self._choose_sections()

    def _tell(self, playback: Playback, frame: Frame, *, zones: bool) -> None:
        """Beside a tree in a small window, the reason is given only if it fits."""
        caption, ghosts = playback.narrator.tell(frame, zones=zones), len(frame.before.ghosts)
        text = caption.text(ghosts)
        if self._brief and len(wrap(text, _NARROWEST)) > _BRIEF_ROWS:
            text = caption.text(ghosts, why=False)
        self.panel.caption.show(text, caption.title)

    @property
    def exploring(self) -> bool:
        return self._cursor is not None

    @property
    def _shows_tree(self) -> bool:
        return self.playback is not None and (self.playback.walks_tree or self.exploring)

    @property
    def _brief(self) -> bool:
        return self._shows_tree and self.app.size.height < ROOMY

    def wait(self, message: str) -> None:
        """Empty the panel, as there is no game to show yet."""
        self.panel.caption.show(Text(message, "muted"), "One moment")
        self.panel.bags.show(None, None, {}, "")
        self.panel.countdown.show()

    def report(self, title: str, words: Text) -> None:
        """Give the panel over to a longer text, or with no words take it back."""
        self.panel.table.show(words, title)
        self._reporting = bool(words)
        self._choose_sections()

    def on_resize(self) -> None:
        self.retell()

    def retell(self) -> None:
        """Explain the same frame afresh."""
        self._told = None
        self.draw()

    def _choose_sections(self) -> None:
        panel = self.panel
        if self._reporting:
            panel.only(panel.gauge, panel.table)
            return
        tree = panel.minor if self._overlay.zones else panel.bags if self._shows_tree else None
        legend = panel.legend if self.app.size.height >= _TALL or not tree else None
        panel.only(panel.gauge, panel.caption, tree, panel.countdown, legend)

    def _heading(self, playback: Playback) -> Text:
        settings = playback.playhead.engine.settings
        game = "flying" if settings.rules == "flying" else f"speed {show_speed(settings.speed)}"
        return Text.assemble(
            (self.MODE, "bold pacman"),
            f" {playback.hunter} v {playback.pacman} · {game}",
            (f" · {playback.title}" if playback.title else "", "muted"),
        )

    def _position(self, playback: Playback) -> Text:
        playhead = playback.playhead
        frame, pace = playhead.timeline.frame, f"{playhead.pace:g}x"
        state = frame.before
        number = state.round if frame.is_ending else state.round + 1
        line = Text.assemble(("round ", "muted"), (f"{number:,} ", "bold bright"))
        if playhead.engine.settings.goal == "clear":
            line = Text.assemble((f"{state.score:,} ", "bright"), ("points, ", "muted"), line)
        if self._over:
            return Text.assemble(line, (" end ", "bold background on muted"))
        if self._held:
            return Text.assemble(line, (f" paused {pace} ", "bold background on warn"))
        return Text.assemble(line, (f"► {pace}", "good"))

    @property
    def _held(self) -> bool:
        """Paused, or only playing out one step."""
        return self.paused or (
            self.playback is not None and self.playback.playhead.stop_at is not None
        )

    @property
    def _over(self) -> bool:
        timeline = self.playback.playhead.timeline if self.playback else None
        return timeline is not None and timeline.frame.is_ending and timeline.at_end

    @property
    def pause_label(self) -> str:
        return "again" if self._over else "play " if self._held else "pause"

    def settle(self) -> Playhead | None:
        """Finish a step that is still being played, so that keys never wait, and leave the tree."""
        playhead = self.playback.playhead if self.playback else None
        if self.exploring:
            self._cursor = self._told = None
        if playhead is not None and playhead.stop_at is not None:
            playhead.jump(playhead.stop_at)
        return playhead

    def _go(self, playhead: Playhead, index: int) -> None:
        """Play on to a later frame, or jump back to an earlier one, and stay there."""
        if index > playhead.timeline.index and not playhead.timeline.at_end:
            playhead.step_to(index)
            self.set_paused(False)
        else:
            playhead.jump(index)
            self.set_paused(True)
        self.draw()
        self.wake()

    def action_pause(self) -> None:
        held = self._held
        if self.settle():
            over = self._over
            if over:
                self.action_rewind()
            self.set_paused(not (held or over))
            self.draw()

    def action_round(self, step: int) -> None:
        if self.exploring:
            self._move_cursor(Direction((step, 0)))
        elif playhead := self.settle():
            self._go(playhead, playhead.timeline.index + step)

    def action_bag(self, step: int) -> None:
        if self.exploring:
            self._move_cursor(Direction((0, step)))
        elif playhead := self.settle():
            timeline = playhead.timeline
            self._go(playhead, timeline.next_bag() if step > 0 else timeline.previous_bag())

    def action_explore(self) -> None:
        leaving = self.exploring
        if playhead := self.settle():
            self.set_paused(True)
            if not leaving:
                node = playhead.timeline.frame.intent.node if self._shows_tree else None
                self._cursor, self._told = node or 0, None
            self.draw()

    def _move_cursor(self, direction: Direction) -> None:
        playback, cursor = self.playback, self._cursor
        assert playback is not None and isinstance(playback.tree, BoardTree) and cursor is not None
        root = playback.playhead.timeline.frame.intent.root
        self._cursor, self._told = bag_beside(playback.tree, cursor, root, direction), None
        self.draw()

    def action_back(self) -> None:
        if self.exploring:
            self.action_explore()
        else:
            super().action_back()

    def action_rewind(self) -> None:
        held = self._held
        if playhead := self.settle():
            if playhead.timeline.first:
                playhead.timeline.restart()
            playhead.jump(0)
            self.set_paused(held)
            self.draw()
            self.wake()

    def action_skip(self) -> None:
        if playhead := self.settle():
            playhead.jump(playhead.timeline.index + self.LONGEST_SKIP)
            self._go(playhead, playhead.timeline.index)

    def action_pace(self, step: int) -> None:
        if self.playback is not None:
            self.playback.playhead.change_pace(step)
            self._pace = self.playback.playhead.pace
            self.draw()

    def action_overlay(self) -> None:
        self._explained = not self._explained
        self.draw()
