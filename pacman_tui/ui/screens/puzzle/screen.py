"""The `puzzle` screen."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.errors import InputError
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.modes.defaults import changed, resolve
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.modes.preparation import prepare_puzzle, reseeded
from pacman_tui.modes.puzzle.attempt import Attempt
from pacman_tui.modes.scene import Scene
from pacman_tui.storage.boards import fingerprint
from pacman_tui.storage.puzzles import PuzzleKey
from pacman_tui.strategy.finite.puzzles import KINDS, LEVELS, Puzzle
from pacman_tui.ui import keys
from pacman_tui.ui.bases.activity import ACTIVITY_KEYS, ActivityScreen
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.keys import Key
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.panel import SidePanel
from pacman_tui.ui.widgets.text import Note

_LEVEL_NAMES = dict(zip(LEVELS, ("easy", "medium", "hard"), strict=True))


class PuzzleScreen(ActivityScreen):
    KEYS = (
        *ACTIVITY_KEYS,
        Key(
            "n", "turn(1)", "The next unsolved puzzle", lambda screen: "" if screen.over else "next"
        ),
        Key("b", "turn(-1)", "The puzzle before"),
        Key("r", "restart", "Try this one again"),
        Key("c", "change_kind", "Change sides: catch, or escape", "sides"),
        Key("+ -", "harder({})", "Harder or easier", "level"),
        Key("g", "new_board", "Generate a new board", "new board"),
        keys.TO_TITLE,
    )
    HELP = (
        "Each round the ghosts show their steps, Pac-Man runs, and they step. He cannot pass a"
        " ghost on the tile that it is leaving. The first hint is a nudge, the second the move."
    )

    def __init__(self, options: PuzzleOptions) -> None:
        super().__init__()
        self.options = options
        self.chosen: ChosenBoard | None = None
        self.solved = self.app.storage.solved_puzzles()
        self._fingerprint = ""
        self._wanted = options
        self._proving = False
        self._loader = Loader(self, self._receive, self._go_without)
        self._task_note = Note("Puzzle")
        self.panel = SidePanel(self._task_note, caption_rows=4)
        self.stage = GameLayout(self.panel)

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        known = self.app.recall(self.options.spec)
        if known is not None:
            self.stage.board.show(Scene(known.chosen.board, show_dots=False))
        self._order(known.chosen if known else None)

    def _order(self, board: BoardSpec | ChosenBoard | None = None, **changes: Any) -> None:
        """The puzzle in hand stays until the new one is made, in case there is none."""
        self._wanted, self._proving = changed(self._wanted, **changes), True
        setup, board = resolve(self._wanted), board or self.chosen or self.options.spec
        self._loader.run(prepare_puzzle, board, setup.kind, setup.level, setup.number)
        self.show()

    def _receive(self, made: tuple[ChosenBoard, Puzzle]) -> None:
        chosen, puzzle = made
        if self.chosen is None or self.chosen.spec != chosen.spec:
            for notice in chosen.notices:
                self.notice(notice)
        self.chosen, self._proving, self._fingerprint = chosen, False, fingerprint(chosen.board)
        self.options = self._wanted = replace(self._wanted, spec=chosen.spec)
        self.take_up(Attempt(puzzle))

    def _go_without(self, error: InputError) -> None:
        """Only the puzzle that was first asked for is refused. Any other gives way to the last."""
        if self.activity is None and self._wanted == self.options:
            self.app.refuse(error)
            return
        self._wanted, self._proving = self.options, False
        self.notice(str(error))
        if self.activity is None:
            self._order()
        self.show()

    def _key(self, options: PuzzleOptions) -> PuzzleKey:
        setup = resolve(options)
        return PuzzleKey(self._fingerprint, setup.kind, setup.level, setup.number)

    def describe(self) -> None:
        attempt, choice = self.activity, resolve(self.options)
        board = Text(self.chosen.title if self.chosen else "")
        title = Text.assemble(("PUZZLE  ", "bold pacman"), board)
        self.stage.header.show(title, attempt.progress() if attempt else "")
        panel = self.panel
        panel.only(self._task_note, *(panel.caption, panel.table, panel.legend) if attempt else ())
        if isinstance(attempt, Attempt):
            key = self._key(self.options)
            if attempt.status == "won" and key not in self.solved:
                self.solved = self.app.storage.solve_puzzle(key)
            mark = ", solved" if key in self.solved else ""
            puzzle = attempt.puzzle
            self._task_note.show(
                Text.assemble((puzzle.title, "bold pacman"), "\n", attempt.task),
                f"Puzzle {choice.number}, {_LEVEL_NAMES[choice.level]}{mark}",
            )
            side = "You are the ghosts" if puzzle.kind == "catch" else "You are Pac-Man"
            heading = {"open": side, "won": "Solved", "lost": "Not solved"}[attempt.status]
            panel.caption.show(attempt.message(), heading)
            panel.table.show(attempt.diagram(), "Ghosts")
            panel.legend.show(*attempt.legend())
        tally = f"{len(self.solved):,} solved" if self.solved else ""
        left = "Proving a puzzle..." if self._proving else Text(tally, "good")
        self.show_status(left, Text(self.options.command(), "muted"))

    def onward(self) -> str:
        return "next" if self.activity and self.activity.status == "won" else "retry"

    def go_on(self) -> None:
        if self.activity is not None and self.activity.status == "lost":
            self.action_restart()
        elif not self._proving:
            self.action_turn(1)

    def action_restart(self) -> None:
        if isinstance(self.activity, Attempt):
            self.take_up(Attempt(self.activity.puzzle))

    def action_turn(self, steps: int) -> None:
        number = resolve(self._wanted).number + steps
        while steps > 0 and self._key(replace(self._wanted, number=number)) in self.solved:
            number += 1
        if number >= 1:
            self._order(number=number)

    def action_change_kind(self) -> None:
        self._order(kind=KINDS[1 - KINDS.index(resolve(self._wanted).kind)])

    def action_harder(self, step: int) -> None:
        if (level := resolve(self._wanted).level + step) in LEVELS:
            self._order(level=level)

    def action_new_board(self) -> None:
        spec = reseeded(self.options.spec, None)
        self._order(spec, spec=spec, number=None)


make_screen = PuzzleScreen
