"""`watch`: bots play one game with an explanation beside it, or two games side by side.

The ghosts stand on bags (sets of junctions, joined in a tree called a decomposition) to form a net
round Pac-Man. The threshold is the fewest ghosts that catch him at any speed. With fewer, the net
has a gap, an unguarded exit, and he stays safe by moving between patches called zones.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import Any

from rich.text import Text

from pacman_tui.errors import InputError
from pacman_tui.matches.rules import settings_against
from pacman_tui.maze.board import Tile
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.board_mode import BoardMode
from pacman_tui.modes.defaults import SPEEDS, Setup, resolve
from pacman_tui.modes.keys import Key, toggle
from pacman_tui.modes.mode import Host, Mode
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.page import Page, Window, Words
from pacman_tui.modes.preparation import PreparedBoard, Requirements
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.decomposition import GivenTree
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playhead import bot_game
from pacman_tui.modes.watch.viewer import Viewer, game_title, pacman_of, team_of
from pacman_tui.players import roster
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven

_LONGEST_SKIP = 200
"""The most rounds that the End key skips, since a game may have no end."""
SMALL_BOARD = BoardSpec(seed=400, style="braid", size=(6, 5), threshold=4)
"""The default board of `CompareMode`. Two copies fit in 80 columns, with large figures.

The gap left by three ghosts is at the junction where the fourth stands in the other game.
"""


class WatchMode(BoardMode):
    """One game, with what the ghosts are doing and why."""

    options: WatchOptions
    viewer: Viewer | None = None
    """The viewer of the latest game. It is one of the `parts` until the options change."""
    as_graph = _zones_pinned = False
    _given: GivenTree | None = None

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        if self.options.decomposition is None:
            self._given, viewer = None, _bots_viewer(self.setup, facts, board.chosen.title)
        else:
            self._given = given = GivenTree.read(self.options, facts.board)
            self.setup = given.setup(self.options, facts, haven=board.haven is not None)
            viewer = given.viewer(self.setup, facts)
        viewer.keep_choices(self.viewer or viewer)
        self.parts, self.viewer = [viewer], viewer
        viewer.longest_skip, viewer.zones_in = _LONGEST_SKIP, self._zones_in

    def restart(self) -> None:
        """Start again, rereading any decomposition file. If that fails, the present game stays."""
        try:
            if self._given and self.board and self.ready:
                self._given.read(self.options, self.board.chosen.board)
        except InputError as error:
            self.host.notice(str(error))
        else:
            self.change()

    def change(self, **changes: Any) -> None:
        """Start again with changed options. A new board drops the user's decomposition file."""
        if "spec" in changes:
            changes["decomposition"] = None
        elif changes and self._given and self._given.grade.fault:
            self.host.notice("These bags break a rule. Mend the file, and r reads it again.")
            return
        super().change(**changes)

    def page(self, window: Window) -> Page:
        viewer, board, command = self.viewer, self.board, Text(self.options.command(), "muted")
        if not (self.ready and viewer and board and board.facts):
            waiting = Words(Text(self.status, "muted"), "One moment")
            return Page(Text("WATCH", "bold pacman"), panel=[waiting], aside=command)
        sure = self._given is None or self._given.suffices(self.setup)
        hunter = self.setup.hunter if sure else ""
        page = viewer.page("WATCH", odds(board.facts, self.setup.settings(), hunter), window)
        cropped = self.options.spec.maze == "classic" and not self.host.fits(board.chosen.board)
        status = Text(self.status or "--maze classic-small would fit." * cropped, "muted")
        aside = "" if self.status else command
        return replace(page, status=status, aside=aside, as_graph=self.as_graph)

    @property
    def _haven(self) -> Haven | None:
        haven = self.board.haven if self.board and self.setup.speed == math.inf else None
        return haven if haven and haven.zones else None

    def _zones_in(self, frame: Frame) -> Haven | None:
        """The zones to draw in a frame, if any: before the first net, or always if pinned on.

        They are otherwise hidden, as zones and a net drawn together cannot be read.
        """
        shown = frame.escapes and frame.is_opening
        return self._haven if shown or self._zones_pinned else None

    def keys(self) -> list[Key]:
        viewer, on_maze = self.viewer if self.ready else None, self.options.spec.graph is None
        exploring = viewer is not None and viewer.cursor is not None
        zones = "zones" if self._haven and not exploring else ""
        return [
            *(viewer.keys() if viewer else ()),
            self.ghosts_key("ghosts"),
            Key("z", self._pin_zones, "Show the zones that save Pac-Man", zones),
            *[Key("m", toggle(self, "as_graph"), "The maze, or its graph of junctions")] * on_maze,
            *[Key("f", self._other_rules, "Flying or walking ghosts")] * on_maze,
            Key("s", self._next_speed, "Pac-Man's next speed"),
            Key("g", self._other_goal, "The other goal: clear or survive"),
            *self.board_keys(),
            *[self.back_key()] * (not exploring),
        ]

    def _pin_zones(self) -> None:
        if self._haven:
            self._zones_pinned = not self._zones_pinned
        else:
            self.host.notice("Zones show how an infinitely fast Pac-Man escapes too few ghosts.")

    def _other_rules(self) -> None:
        self.change(rules="walking" if self.setup.rules == "flying" else "flying", speed=None)

    def _next_speed(self) -> None:
        if self.setup.rules == "flying":
            self.host.notice("Against flying ghosts Pac-Man runs any distance.")
        else:
            self.change(speed=next((it for it in SPEEDS if it > self.setup.speed), SPEEDS[0]))

    def _other_goal(self) -> None:
        self.change(goal=None if self.options.goal == "clear" else "clear")


class CompareMode(BoardMode):
    """Two games on one board, side by side: against the threshold's ghosts, and one fewer."""

    options: WatchOptions
    parts: Sequence[Viewer]
    remembered = dotted = False
    help = (
        "Ghosts on junctions shut Pac-Man in the lit part of the maze. To make it smaller,"
        " one more ghost must move in while they stay. With one ghost fewer, a guard has to do it."
    )

    def __init__(self, options: WatchOptions, host: Host) -> None:
        if options.spec == BoardSpec():
            options = replace(options, spec=SMALL_BOARD)
        super().__init__(options, host)

    @property
    def needs(self) -> Requirements:
        return replace(super().needs, shortfall=1, plans=True)

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        threshold = facts.threshold(self.setup.rules)
        if not threshold.exact:
            if board.final:
                raise InputError(f"--compare needs an exact threshold, and this one is {threshold}")
            return
        if threshold.upper == 1:
            raise InputError("one ghost is enough on this board, so there is no smaller team")
        fewer = replace(self.options, ghosts=threshold.upper - 1)
        short = resolve(fewer, threshold, haven=board.haven is not None)
        posts = _first_posts(facts, threshold.upper)
        self.parts = [
            _bots_viewer(replace(short, ghosts=len(team)), facts, "", team)
            for team in (posts, posts[:-1])
        ]

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        """Take the solver's newer result: start both games once the threshold is exact or final."""
        if not self.parts and (board.final or facts.threshold(self.setup.rules).exact):
            self.change()

    def advance(self, seconds: float) -> None:
        """Run both games, in step round by round until Pac-Man first escapes a net."""
        running = [viewer for viewer in self.parts if viewer.moving]
        rounds = [viewer.frame.before.round for viewer in running if not viewer.frame.restarts]
        for viewer in running:
            ahead = not viewer.frame.restarts and viewer.frame.before.round > min(rounds)
            if not (ahead and viewer.playhead.ghost_progress >= 0.5):
                viewer.advance(seconds)

    def scenes(self) -> Sequence[Scene]:
        scenes = [replace(it, overlay=replace(it.overlay, labels={})) for it in super().scenes()]
        return scenes if self.parts else scenes * 2

    def page(self, window: Window) -> Page:
        heading = Text("WATCH", "bold pacman")
        if not self.parts:
            return Page(heading, status=Text(self.status, "muted"), captions=["", ""])
        engine = self.parts[0].playhead.engine
        board, settings = engine.board, engine.settings
        heading = Text.assemble(heading, f" The same board, and {pacman_of(settings)}")
        paused = Text(" paused " * self._paused, "bold background on warn")
        status = Text(f"On this board, a net with no gap takes {team_of(settings)}.", "bright")
        columns, rows = 4 * board.width - 2, board.height + 6
        cropped = not board.names and (columns > window.width or rows > window.height)
        aside = Text(f"A window of {columns}x{rows} fits it." * cropped, "warn")
        return Page(heading, paused, (), status, aside, [*map(_side_caption, self.parts)])

    def keys(self) -> list[Key]:
        label = "play " if self._paused else "pause"
        return [
            Key("Space, p", self._toggle_pause, "Pause, or go on", label),
            self.restart_key("again"),
            self.new_board_key("new board"),
            Key("[ ]", self._change_pace, "Slower or faster"),
            *self.solver_keys(),
            self.back_key(),
        ]

    @property
    def _paused(self) -> bool:
        return any(viewer.paused for viewer in self.parts)

    def _toggle_pause(self) -> None:
        if not self._paused:
            self.interrupt()
            return
        for viewer in self.parts:
            viewer.paused = False

    def _change_pace(self, step: int) -> None:
        for viewer in self.parts:
            viewer.playhead.change_pace(step)


def _first_posts(facts: BoardFacts, ghosts: int) -> list[Tile]:
    """The ghosts' starting tiles: the tree's root bag first, so both games begin with one net."""
    junctions = dict.fromkeys(tile for bag in facts.tree.bags for tile in bag)
    tiles = (tile for tile in (*junctions, *facts.board.ghosts) if tile != facts.board.pacman)
    return list(islice(cycle(tiles), ghosts))


def _side_caption(viewer: Viewer) -> Text:
    """The caption of one compared game: the number of ghosts, and how their net is doing."""
    frame, title = viewer.frame, Text(team_of(viewer.playhead.engine.settings), "bold bright")
    if frame.is_ending:
        title.append(": caught", "bad")
        words = "Every way out had a guard, so he is caught." if frame.promise else "He is caught."
    elif frame.slip:
        words = "One way out has no guard, so Pac-Man slips through it."
    elif frame.gap:
        words = "They need a ghost to move in, so one way out has no guard."
    elif frame.intent.phase in ("closing", "pincer"):
        words = "They guard every way out, and still have a ghost to move in."
    elif frame.restarts:
        words = "He got out where they had no ghost left to guard. They try again."
    else:
        words = "They try to shut Pac-Man in."
    if frame.slip or frame.restarts:
        title.append(": he escapes", "good")
    return Text.assemble(title, "\n", words)


def _bots_viewer(
    setup: Setup, facts: BoardFacts, board_title: str, posts: Sequence[Tile] = ()
) -> Viewer:
    settings = settings_against(setup.hunter, facts, setup.settings(facts))
    hunter, labels = partial(roster.make_hunter, setup.hunter), facts.analysis.junctions.labels
    playhead = bot_game(facts, settings, hunter, setup.pacman, posts)
    narrator = Narrator(playhead.engine, labels, roster.hunter_class(setup.hunter), setup.caveat)
    title = game_title(board_title, setup.hunter, setup.pacman)
    dots = setup.goal == "clear" or not roster.pacman_class(setup.pacman).only_flees
    return Viewer(playhead, narrator, facts.tree, title, dots=dots)


def make_mode(options: WatchOptions, host: Host) -> Mode:
    return (CompareMode if options.compare else WatchMode)(options, host)
