"""The base of every mode that is played on a board of the user's choosing."""

from __future__ import annotations

from dataclasses import fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding, BindingType

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS, Rules
from pacman_tui.maze.source import BoardSpec, Chosen
from pacman_tui.modes.preparation import PreparedBoard, Requirements, first_study, prepare
from pacman_tui.modes.request import Request
from pacman_tui.ui.background import Job
from pacman_tui.ui.bases.screen import BaseScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.haven.haven import Haven
    from pacman_tui.strategy.study import Study


def reseeded(spec: BoardSpec, seed: int | None) -> BoardSpec:
    """A board of the same kind from another seed. A named board gives way to a generated one."""
    return BoardSpec(seed=seed) if spec.maze is not None else replace(spec, seed=seed)


class GameScreen(BaseScreen):
    """Has the board made and studied in the background, and tells the mode through hooks."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "plus,equals_sign", "more_ghosts(1)", "One more or one fewer ghost", key_display="+"
        ),
        Binding(
            "minus,underscore", "more_ghosts(-1)", "One more or one fewer ghost", key_display="-"
        ),
        Binding("n", "new_seed", "A new board"),
        Binding("e", "enter_seed", "Enter a seed"),
        Binding("r", "restart", "Start again"),
        Binding("x", "stop_solver", "Stop the solver"),
    ]
    SHORTFALL: ClassVar[int] = 0
    """With no number of ghosts asked for, the team is this many under the threshold."""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self.request = request
        self.chosen: Chosen | None = None
        self.study: Study | None = None
        self.haven: Haven | None = None
        self.ghosts = request.ghosts or 1
        self.ready = False
        """`begin` has been called since the last change."""
        self.solving = False
        self._last_good: Request | None = None
        self._survey: Job | None = None

    def board_loaded(self) -> None:
        """`chosen` is a new board. There is no study of it yet."""

    def begin(self) -> None:
        """`study` is prepared for `rules` and `ghosts`: start a fresh game."""

    def study_improved(self) -> None:
        """`study`, `solving` or `status` has changed during a game."""

    def halt(self) -> None:
        """Stop the game in hand: `begin` will follow."""

    @property
    def rules(self) -> Rules:
        return self.request.rules or "walking"

    @property
    def needs(self) -> Requirements:
        return Requirements(self.rules, self.request.ghosts, self.SHORTFALL)

    @property
    def status(self) -> str:
        """What the background process is doing, if anything."""
        if not self.ready or self.study is None:
            return "Making the board..." if self.chosen is None else "Planning the net..."
        if self.solving:
            return f"Solving: {self.study.threshold(self.rules)} (x stops)"
        return ""

    def on_mount(self) -> None:
        if self.app.recall(self.request.spec) is None:
            self.call_after_refresh(self._look)  # so that the first frame waits for nothing
        else:
            self.call_later(self._look)

    def change(self, **changes: Any) -> None:
        """Start a fresh game, with these fields of the request changed."""
        self.request = replace(self.request, **changes)
        self.ready = False
        self.halt()
        self.set_paused(False)
        self._look()

    def _look(self) -> None:
        if self._survey is not None:
            self._survey.cancel()
        needs, known = self.needs, self.app.recall(self.request.spec)
        if known is not None:
            self._learn(known)
        start = partial(self.work, on_result=self._learn, on_error=self._give_up)
        if known is None or known.study is None:
            source = known.chosen if known else self.request.spec
            self._survey = start(first_study, source, self.rules, on_done=self._look)
        elif not (known.final and known.meets(needs)):
            self._survey = start(prepare, known, needs)

    def _learn(self, findings: PreparedBoard) -> None:
        self.app.remember(findings)
        if self.chosen is None or self.chosen.spec != findings.chosen.spec:
            self.chosen, self.study, self.haven = findings.chosen, None, None
            self.request = replace(self.request, spec=self.chosen.spec)
            for notice in self.chosen.notices:
                self.notice(notice)
            self.board_loaded()
        if findings.study is None or not (self.ready or findings.meets(self.needs)):
            return
        self.study, self.haven, self.solving = findings.study, findings.haven, not findings.final
        if self.ready:
            self.study_improved()
        else:
            self.ghosts, self.ready = self.needs.team(findings.study), True
            try:
                self.begin()
            except InputError as error:
                self.ready = False
                self._give_up(error)
                return
            self._last_good = self.request
            self.call_after_refresh(self._remember_settings)
        self.wake()
        if not self.is_active:
            self.interrupt()

    def _remember_settings(self) -> None:
        from pacman_tui.storage.last_settings import LastSettings

        chosen = {field.name: getattr(self.request, field.name) for field in fields(LastSettings)}
        self.app.storage.remember_settings(LastSettings(**chosen))

    def _give_up(self, error: InputError) -> None:
        """Keep the game that is running, or else go back to the last one that worked."""
        if self.ready:
            self.action_stop_solver()
        elif self._last_good is None or self._last_good == self.request:
            self.app.refuse(error)
            return
        else:
            self.request = self._last_good
            self._look()
        self.notice(str(error))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "stop_solver":
            return self.solving
        return super().check_action(action, parameters)

    def action_more_ghosts(self, step: int) -> None:
        if self.request.ghosts is None and self._last_good is None:
            return
        ghosts = (self.request.ghosts or self.ghosts) + step
        if 1 <= ghosts <= MOST_GHOSTS:
            self.change(ghosts=ghosts)

    def action_new_seed(self) -> None:
        self.change(spec=reseeded(self.request.spec, None))

    def action_enter_seed(self) -> None:
        self.ask("Which seed?", self._use_seed)

    def _use_seed(self, text: str) -> None:
        try:
            spec = reseeded(self.request.spec, int(text))
        except InputError as error:
            self.notice(str(error))
        except ValueError:
            self.notice(f"A seed is a whole number, not {text!r}")
        else:
            self.change(spec=spec)

    def action_restart(self) -> None:
        self.change()

    def action_stop_solver(self) -> None:
        known = self.app.recall(self.request.spec)
        if self.ready and self._survey is not None and known is not None:
            self._survey.cancel()
            self._learn(replace(known, final=True))
