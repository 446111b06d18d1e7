"""The `puzzle` screen."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pacman_tui.errors import InputError
from pacman_tui.maze.source import BoardSpec, Chosen
from pacman_tui.modes.puzzle.attempt import Attempt
from pacman_tui.modes.puzzle.setting import Choice, set_puzzle
from pacman_tui.modes.request import Request
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns.activity import Key
from pacman_tui.strategy.finite.puzzles import KINDS, LEVELS, Puzzle
from pacman_tui.ui.background import Job
from pacman_tui.ui.bases.activity import ActivityScreen
from pacman_tui.ui.bases.game import reseeded
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.legend import LegendView
from pacman_tui.ui.widgets.text import Note

_LEVEL_NAMES = dict(zip(LEVELS, ("easy", "medium", "hard"), strict=True))


class PuzzleScreen(ActivityScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "turn(1)", "The next puzzle"),
        Binding("b", "turn(-1)", "The puzzle before"),
        Binding("r", "restart", "Try this one again"),
        Binding("c", "change_kind", "Change sides: catch, or escape"),
        Binding("plus,equals_sign", "harder(1)", "Harder or easier", key_display="+"),
        Binding("minus,underscore", "harder(-1)", "Harder or easier", key_display="-"),
        Binding("g", "new_board", "Generate a new board"),
    ]
    HELP = (
        "Each round the ghosts show their steps, Pac-Man runs, and they step. He cannot pass a"
        " ghost on the tile that it is leaving. The first hint is a nudge, the second the move."
    )

    def __init__(self, request: Request) -> None:
        super().__init__()
        self.choice = Choice.of(request)
        self.request = self.choice.request(request.spec)
        self.chosen: Chosen | None = None
        self.solved: set[tuple[BoardSpec, Choice]] = set()
        self._wanted = self.choice
        self._job: Job | None = None
        self._task_note, self._turn, self._team = Note("Puzzle"), Note(rows=4), Note("Ghosts")
        self._legend = LegendView()
        self.stage = GameLayout(self._task_note, self._turn, self._team, self._legend)

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        known = self.app.recall(self.request.spec)
        if known is not None:
            self.stage.board.show(Scene(known.chosen.board, show_dots=False))
        self._order(self.choice, known.chosen if known else self.request.spec)

    def _order(self, choice: Choice, board: BoardSpec | Chosen | None = None) -> None:
        """The puzzle in hand stays until the new one is made, in case there is none."""
        if self._job is not None:
            self._job.cancel()
        self._wanted = choice
        self._job = self.work(
            set_puzzle,
            board or self.chosen or self.request.spec,
            choice,
            on_result=partial(self._receive, choice),
            on_error=self._go_without,
        )
        self.show()

    def _receive(self, choice: Choice, made: tuple[Chosen, Puzzle]) -> None:
        chosen, puzzle = made
        if self.chosen is None or self.chosen.spec != chosen.spec:
            for notice in chosen.notices:
                self.notice(notice)
        self.chosen, self.choice, self._job = chosen, choice, None
        self.request = choice.request(chosen.spec)
        self.take_up(Attempt(puzzle))

    def _go_without(self, error: InputError) -> None:
        if self.activity is None:
            self.app.refuse(error)
            return
        self._wanted, self._job = self.choice, None
        self.notice(str(error))
        self.show()

    def describe(self) -> None:
        attempt, choice = self.activity, self.choice
        board = Text(self.chosen.title if self.chosen else "")
        title = Text.assemble(("PUZZLE  ", "bold pacman"), board)
        self.stage.header.show(title, attempt.progress() if attempt else "")
        self._turn.display = self._team.display = attempt is not None
        if isinstance(attempt, Attempt):
            if attempt.status == "won":
                self.solved.add((self.request.spec, choice))
            puzzle = attempt.puzzle
            self._task_note.show(
                Text.assemble((puzzle.title, "bold pacman"), "\n", attempt.task),
                f"Puzzle {choice.number}, {_LEVEL_NAMES[choice.level]}",
            )
            side = "You are the ghosts" if puzzle.kind == "catch" else "You are Pac-Man"
            heading = {"open": side, "won": "Solved", "lost": "Not solved"}[attempt.status]
            self._turn.show(attempt.message(), heading)
            self._team.show(attempt.diagram())
            self._legend.show(*attempt.legend())
        tally = f"{len(self.solved)} solved" * bool(self.solved)
        left = "Proving a puzzle..." if self._job else Text(tally, "good")
        self.show_status(left, Text(self.request.command(), "muted"))

    def own_keys(self) -> list[Key]:
        others: list[Key] = [
            ("c", "sides", "change_kind"),
            ("+ -", "level", "harder(1)"),
            ("g", "new board", "new_board"),
            ("Esc", "title", "back"),
        ]
        if self.activity is None or self.activity.status == "open":
            return [("n", "next", "turn(1)"), *others]
        return [("Enter", "next" if self.activity.status == "won" else "retry", "confirm"), *others]

    def go_on(self) -> None:
        if self.activity is not None and self.activity.status == "lost":
            self.action_restart()
        elif self._job is None:
            self.action_turn(1)

    def action_restart(self) -> None:
        if isinstance(self.activity, Attempt):
            self.take_up(Attempt(self.activity.puzzle))

    def action_turn(self, steps: int) -> None:
        if (number := self._wanted.number + steps) >= 1:
            self._order(replace(self._wanted, number=number))

    def action_change_kind(self) -> None:
        self._order(replace(self._wanted, kind=KINDS[1 - KINDS.index(self._wanted.kind)]))

    def action_harder(self, step: int) -> None:
        if (level := self._wanted.level + step) in LEVELS:
            self._order(replace(self._wanted, level=level))

    def action_new_board(self) -> None:
        self._order(replace(self._wanted, number=1), reseeded(self.request.spec, None))


def make_screen(request: Request) -> PuzzleScreen:
    return PuzzleScreen(request)
