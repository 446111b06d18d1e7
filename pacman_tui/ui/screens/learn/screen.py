"""The `learn` screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.learn.dodging import Dodge, LastStand
from pacman_tui.modes.learn.material import TourBoard, gather
from pacman_tui.modes.learn.script import STEPS, TourContext, emphasised
from pacman_tui.modes.options import ClimbOptions, LearnOptions
from pacman_tui.ui import keys
from pacman_tui.ui.bases.activity import ACTIVITY_KEYS, ActivityScreen
from pacman_tui.ui.bases.duel import show_walk
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.draw.scale import fits
from pacman_tui.ui.keys import Key
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.panel import SidePanel
from pacman_tui.ui.widgets.text import Note

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts

_PANEL_TEXT = 34
"""The columns of text in the narrowest panel."""
_NEWS_ROWS = 3
_CONTENTS_FROM = 46
"""The rows that a window needs to list the steps."""


class LearnScreen(ActivityScreen):
    KEYS = (
        *ACTIVITY_KEYS,
        Key("n, PageDown", "turn(1)", "The next step", lambda s: "" if s.over else "skip"),
        Key("b, PageUp", "turn(-1)", "The step before", "back"),
        Key("r", "restart", "Try this step again", "retry"),
        keys.TO_TITLE,
    )
    HELP = "The mouse works too: click the board, a bag of the tree, or a step at the bottom."
    MIN_SIZE = (62, 24)

    def __init__(self, options: LearnOptions) -> None:
        super().__init__()
        self.index = resolve(options).step - 1
        self.lesson: TourContext | None = None
        self.passed: set[int] = set()
        self._studies: dict[TourBoard, BoardFacts] = {}
        self._story, self._figure, self._goal = Note("Tour"), Note(), Note("Goal")
        self._contents = Note("The tour").add_class("contents")
        self.panel = SidePanel(self._story, self._figure, self._goal, self._contents, legend="")
        self.stage = GameLayout(self.panel)

    @property
    def place(self) -> TourBoard:
        """The classic board is the short one unless the window has room for the real one."""
        place = STEPS[self.index].place
        room = GameLayout.board_room(*self.app.size)
        if place == "classic" and not fits(BoardSpec(maze=place).load().board, *room):
            return "classic-small"
        return place

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.show()
        Loader(self, self._receive, lambda error: self.notice(str(error))).run(gather, self.place)

    def _receive(self, found: tuple[TourBoard, BoardFacts]) -> None:
        self._studies.update([found])
        if self.lesson is None:
            self.action_restart()

    def describe(self) -> None:
        step, lesson = STEPS[self.index], self.lesson
        activity = lesson.activity if lesson else None
        if activity and activity.status == "won":
            self.passed.add(self.index)
        self.stage.header.show(
            Text.assemble(("LEARN  ", "bold pacman"), f"Step {self.index + 1} of {len(STEPS)}"),
            activity.progress() if activity else "",
        )
        command = LearnOptions(self.index + 1).command()
        self.show_status(Text().join(map(self._pip, range(len(STEPS)))), Text(command, "muted"))
        if lesson is None:
            self._story.show(Text("Setting up the board...", "muted"), step.title)
        else:
            self._tell(step.title, lesson)
        panel, contents = self.panel, self.app.size.height >= _CONTENTS_FROM
        panel.only(
            self._story,
            self._figure if activity and activity.diagram() else None,
            *(self._goal, panel.caption) if lesson else (),
            panel.legend if lesson and (contents or not isinstance(activity, Dodge)) else None,
            panel.bags if isinstance(activity, LastStand) else None,
            panel.minor if isinstance(activity, Dodge) else None,
            self._contents if contents and not isinstance(activity, LastStand | Dodge) else None,
        )
        self._contents.show(Text("\n").join(map(self._entry, range(len(STEPS)))))
        self._space_out()

    def _space_out(self) -> None:
        """Blank lines between the panel's parts, as far as there is room."""
        parts = [part for part in (self._goal, self._figure, self.panel.legend) if part.display]
        rows = sum(len(part.draw(_PANEL_TEXT, 0)) for part in (self._story, *parts)) + _NEWS_ROWS
        filled = self.panel.bags.display or self.panel.minor.display
        spare = 0 if filled else GameLayout.board_room(*self.app.size)[1] - rows
        for index, part in enumerate(parts):
            part.set_class(index < spare, "spaced")

    def _pip(self, index: int) -> Text:
        sign, tone = ("●", "good") if index in self.passed else ("·", "muted")
        if index == self.index:
            sign, tone = "►", "pacman"
        return Text(f"{sign} ", tone).on(click=f"turn({index - self.index})")

    def _entry(self, index: int) -> Text:
        title = Text(STEPS[index].title, "bright" if index == self.index else "muted")
        return Text.assemble(self._pip(index), title.on(click=f"turn({index - self.index})"))

    def _tell(self, title: str, lesson: TourContext) -> None:
        activity = lesson.activity
        won = activity.status == "won"
        self._story.show(emphasised(lesson.moral() if won else lesson.story), title)
        self._figure.show(activity.diagram())
        if activity.status == "open":
            self._goal.show(Text(lesson.goal, "bold bright"), "Goal")
        elif won:
            self._goal.show(Text("Enter goes on.", "bold good"), "Done")
        else:
            self._goal.show(Text("Enter tries again; u undoes.", "bold warn"), "Not yet")
        self.panel.caption.show(activity.message())
        self.panel.legend.show(*(activity.legend() if activity.status == "open" else ()))
        if isinstance(activity, LastStand):
            show_walk(self.panel, activity)
        if isinstance(activity, Dodge) and activity.haven:
            self.panel.minor.show(activity.haven, activity.scene().state or activity.state)

    def onward(self) -> str:
        if self.activity is not None and self.activity.status == "lost":
            return "retry"
        return "next" if self.index + 1 < len(STEPS) else "the ladder"

    def go_on(self) -> None:
        if self.activity is not None and self.activity.status == "lost":
            self.action_restart()
        elif self.index + 1 < len(STEPS):
            self.action_turn(1)
        else:
            self.app.open(ClimbOptions())

    def action_turn(self, steps: int) -> None:
        if 0 <= self.index + steps < len(STEPS):
            self.index += steps
            self.action_restart()
        elif steps > 0:
            self.notice("This is the last step. Esc leaves the tour.")

    def action_restart(self) -> None:
        facts = self._studies.get(self.place)
        self.lesson = STEPS[self.index].begin(facts) if facts else None
        self.take_up(self.lesson.activity if self.lesson else None)


make_screen = LearnScreen
