"""The tour: going from step to step, and the page that tells each one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.keys import Key
from pacman_tui.modes.learn.dodging import Dodge, LastStand
from pacman_tui.modes.learn.material import TourBoard, gather
from pacman_tui.modes.learn.script import STEPS, TourContext, emphasised
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.options import ClimbOptions, LearnOptions
from pacman_tui.modes.page import Legend, Page, Section, Space, Window, Words, Zones, link
from pacman_tui.modes.turns.mode import ActivityMode
from pacman_tui.strategy.facts import BoardFacts

_CONTENTS_FROM = 46
"""The rows that a window needs to list the steps."""


class Tour(ActivityMode):
    """The steps of `STEPS`, in any order. Their boards are prepared in the background."""

    help = "The mouse works too: click the board, a bag of the tree, or a step at the bottom."
    smallest = Window(62, 24)

    def __init__(self, options: LearnOptions, host: Host) -> None:
        super().__init__(options, host)
        self.index = resolve(options).step - 1
        self.lesson: TourContext | None = None
        self.passed: set[int] = set()
        self._facts: dict[TourBoard, BoardFacts] = {}

    def start(self) -> None:
        loader = Loader(self.host, self._receive, lambda error: self.host.notice(str(error)))
        loader.run(gather, self._place)

    def keys(self) -> list[Key]:
        skip = "" if self.over else "skip"
        return [
            *super().keys(),
            Key("n, PageDown", partial(self._go_to, self.index + 1), "The next step", skip),
            Key("b, PageUp", partial(self._go_to, self.index - 1), "The step before", "back"),
            Key("r", self._begin_step, "Try this step again", "retry"),
            self.back_key(),
        ]

    def onward(self) -> tuple[str, Callable[[], object]]:
        if self.activity is not None and self.activity.status == "lost":
            return "retry", self._begin_step
        if self.index + 1 < len(STEPS):
            return "next", partial(self._go_to, self.index + 1)
        return "the ladder", partial(self.host.open, ClimbOptions())

    def finished(self) -> None:
        if self.activity is not None and self.activity.status == "won":
            self.passed.add(self.index)

    def follow(self, target: Any) -> None:
        """A string is a step's index, and a number is the activity's own."""
        if isinstance(target, str):
            self._go_to(int(target))
        else:
            super().follow(target)

    def page(self, window: Window) -> Page:
        lesson, title = self.lesson, STEPS[self.index].title
        waiting = [Words(Text("Setting up the board...", "muted"), title)]
        return Page(
            Text.assemble(("LEARN  ", "bold pacman"), f"Step {self.index + 1} of {len(STEPS)}"),
            lesson.activity.progress() if lesson else "",
            self._panel(lesson, window) if lesson else waiting,
            Text().join(map(self._pip, range(len(STEPS)))),
            Text(LearnOptions(self.index + 1).command(), "muted"),
        )

    def _panel(self, lesson: TourContext, window: Window) -> list[Section]:
        activity, tall = lesson.activity, window.height >= _CONTENTS_FROM
        story = lesson.moral() if activity.status == "won" else lesson.story
        goal = {
            "open": Words(Text(lesson.goal, "bold bright"), "Goal"),
            "won": Words(Text("Enter goes on.", "bold good"), "Done"),
            "lost": Words(Text("Enter tries again; u undoes.", "bold warn"), "Not yet"),
        }[activity.status]
        legend = Legend(activity.legend() if activity.status == "open" else ())
        panel: list[Section] = [Words(emphasised(story), STEPS[self.index].title)]
        news = Words(activity.message())
        if isinstance(activity, LastStand):
            return [*panel, goal, news, activity.bags, legend]
        if isinstance(activity, Dodge) and activity.haven:
            zones = Zones(activity.haven, activity.scene().state or activity.state)
            return [*panel, goal, news, zones, *([legend] if tall else [])]
        if figure := activity.diagram():
            panel += [Space(), Words(figure)]
        panel += [Space(), goal, news, Space(), legend]
        if tall:
            contents = Text("\n").join(map(self._entry, range(len(STEPS))))
            panel += [Space(fills=True), Words(contents, "The tour")]
        return panel

    def _pip(self, index: int) -> Text:
        sign, tone = ("●", "good") if index in self.passed else ("·", "muted")
        if index == self.index:
            sign, tone = "►", "pacman"
        return link(Text(f"{sign} ", tone), str(index))

    def _entry(self, index: int) -> Text:
        title = Text(STEPS[index].title, "bright" if index == self.index else "muted")
        return Text.assemble(self._pip(index), link(title, str(index)))

    @property
    def _place(self) -> TourBoard:
        """The classic board is the short one unless the window has room for the real one."""
        place = STEPS[self.index].place
        if place == "classic" and not self.host.fits(BoardSpec(maze=place).load().board):
            return "classic-small"
        return place

    def _receive(self, found: tuple[TourBoard, BoardFacts]) -> None:
        self._facts.update([found])
        if self.lesson is None:
            self._begin_step()

    def _go_to(self, index: int) -> None:
        if 0 <= index < len(STEPS):
            self.index = index
            self._begin_step()
        elif index > 0:
            self.host.notice("This is the last step. Esc leaves the tour.")

    def _begin_step(self) -> None:
        facts = self._facts.get(self._place)
        self.lesson = STEPS[self.index].begin(facts) if facts else None
        self.activity = self.lesson.activity if self.lesson else None


def make_mode(options: LearnOptions, host: Host) -> Tour:
    return Tour(options, host)
