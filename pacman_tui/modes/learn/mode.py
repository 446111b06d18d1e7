"""The tour, a playable tutorial: loading its boards, changing step, and each step's page."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, get_args

from rich.text import Text

from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.activity import Activity, ActivityMode
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.keys import Key
from pacman_tui.modes.learn import yard
from pacman_tui.modes.learn.games import Dodge, LastStand
from pacman_tui.modes.learn.script import STEPS, TourBoard
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.options import LadderOptions, LearnOptions
from pacman_tui.modes.page import Page, Section, Space, Window, Words, link
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import haven_reason


def facts_of(name: TourBoard) -> BoardFacts:
    """Load and analyse a board of the tour. Each step is begun once, to cache what it needs."""
    loaded = parse_board(yard.MAZE) if name == "yard" else BoardSpec(maze=name).load()
    facts = BoardFacts(loaded.board)
    for step in STEPS:
        if name.startswith(step.board):
            step.begin(facts)
    return facts


def _prepare_boards(first: TourBoard) -> Iterator[tuple[TourBoard, BoardFacts]]:
    for name in sorted(get_args(TourBoard), key=lambda name: name != first):
        yield name, facts_of(name)


def _stressed(words: str) -> Text:
    parts = enumerate(words.split("*"))
    return Text.assemble(*((part, "bold pacman") if odd % 2 else part for odd, part in parts))


class Tour(ActivityMode):
    """The mode that shows the `STEPS`, in any order. Their boards load in the background."""

    help = "The mouse works too: click the board, a bag of the tree, or a step at the bottom."
    smallest = Window(62, 24)
    spare_keys: ClassVar = {"t": "hint", "n": "skip", "b": "back"}
    closing_keys: ClassVar = {"u": "undo", "b": "back", "Esc": "leave"}

    def __init__(self, options: LearnOptions, host: Host) -> None:
        super().__init__(options, host)
        self.index = resolve(options).step - 1
        self.passed: set[int] = set()
        self._facts: dict[TourBoard, BoardFacts] = {}

    def start(self) -> None:
        loader = Loader(self.host, self._receive, lambda error: self.host.notice(str(error)))
        loader.run(_prepare_boards, self._board_name)

    def own_keys(self) -> list[Key]:
        def turn(names: str, steps: int, meaning: str) -> Key:
            return Key(names, partial(self._go_to, self.index + steps), meaning, ends_game=True)

        return [
            turn("n, PageDown", 1, "The next step"),
            turn("b, PageUp", -1, "The step before"),
            turn("r", 0, "Try this step again"),
            self.back_key(),
        ]

    def onward(self) -> tuple[str, Callable[[], object]]:
        if self.status == "lost":
            return "try again", partial(self._go_to, self.index)
        if self.index + 1 < len(STEPS):
            return "next", partial(self._go_to, self.index + 1)
        return "the ladder", partial(self.host.open, LadderOptions())

    def finished(self) -> None:
        if self.status == "won":
            self.passed.add(self.index)

    def follow(self, target: Any) -> None:
        """Handle a clicked link: a string is a step's index, and an int goes to the step's task."""
        if isinstance(target, str):
            self._go_to(int(target))
        else:
            super().follow(target)

    def page(self, window: Window) -> Page:
        activity, title = self.activity, STEPS[self.index].title
        return Page(
            Text.assemble(("LEARN  ", "bold pacman"), f"Step {self.index + 1} of {len(STEPS)}"),
            activity.progress() if activity else "",
            self._panel(activity) if activity else [Words("Setting up the board...", title)],
            Text().join(map(self._pip, range(len(STEPS)))),
            Text(LearnOptions(self.index + 1).command(), "muted"),
        )

    def _panel(self, activity: Activity) -> list[Section]:
        """The side panel: the step's story, goal and feedback (once won, its moral), and figure."""
        step, figure = STEPS[self.index], activity.figure()
        story, news = step.story, [Words(Text(step.goal, "bold bright"), "Goal")]
        if activity.status == "won":
            story, news = step.moral, [Words(Text("Enter goes on.", "bold good"))]
            figure = None if isinstance(activity, LastStand) else figure
        elif activity.status == "lost":
            news.append(Words(Text("They caught you. Enter tries again.", "bold warn")))
        else:
            news.append(Words(activity.message(), rows=3))
        if activity.motions and (caption := activity.motions[0].caption):
            news[-1] = Words(caption, "While the tree is broken", rows=2)
        if isinstance(activity, Dodge):
            story = story.format(reason=haven_reason(len(activity.state.ghosts), activity.haven))
        drawing = [Space(), figure] if figure else []
        return [Words(_stressed(story), step.title), Space(), *news, *drawing]

    def _pip(self, index: int) -> Text:
        """A step's clickable mark in the status line: current, passed, or still to do."""
        sign, tone = ("●", "good") if index in self.passed else ("·", "muted")
        return link(
            Text("► ", "pacman") if index == self.index else Text(f"{sign} ", tone), str(index)
        )

    @property
    def _board_name(self) -> TourBoard:
        """The name of this step's board. "classic" becomes "classic-small" if it would not fit."""
        name = STEPS[self.index].board
        if name == "classic" and not self.host.fits(BoardSpec(maze=name).load().board):
            return "classic-small"
        return name

    def _receive(self, found: tuple[TourBoard, BoardFacts]) -> None:
        self._facts.update([found])
        if self.activity is None:
            self._go_to(self.index)

    def _go_to(self, index: int) -> None:
        if index == len(STEPS):
            self.host.notice("This is the last step. Esc leaves the tour.")
        elif index >= 0:
            self.index = index
            facts = self._facts.get(self._board_name)
            self.activity = STEPS[index].begin(facts) if facts else None


make_mode = Tour
