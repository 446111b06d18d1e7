"""The base of every mode that is played on a board of the user's choosing."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS
from pacman_tui.maze.source import ChosenBoard
from pacman_tui.modes.defaults import Setup, changed, resolve
from pacman_tui.modes.options import BoardOptions
from pacman_tui.modes.preparation import PreparedBoard, Requirements, reseeded
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.screen import BaseScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.haven.haven import Haven


class GameScreen(BaseScreen):
    """Has the board made and studied in the background, and tells the mode through hooks."""

    REMEMBERED: ClassVar[bool] = True
    """Whether the title offers these choices again."""

    def __init__(self, options: BoardOptions) -> None:
        super().__init__()
        self.options = options
        self.chosen: ChosenBoard | None = None
        self.facts: BoardFacts | None = None
        self.haven: Haven | None = None
        self.setup: Setup = resolve(options)
        """Complete once `ready`."""
        self.ready = False
        """`begin` has been called since the last change."""
        self.solving = False
        self._last_good: BoardOptions | None = None
        self._loader = Loader(self, self._learn, self._give_up)

    def board_loaded(self) -> None:
        """`chosen` is a new board. There is no study of it yet."""

    def begin(self) -> None:
        """`facts` is prepared for `setup`: start a fresh game."""

    def facts_improved(self) -> None:
        """`facts`, `solving` or `status` has changed during a game."""

    def halt(self) -> None:
        """Stop the game in hand: `begin` will follow."""

    @property
    def needs(self) -> Requirements:
        return resolve(self.options).needs

    @property
    def status(self) -> str:
        """What the background process is doing, if anything."""
        if not self.ready or self.facts is None:
            return "Making the board..." if self.chosen is None else "Planning the net..."
        if self.solving:
            return f"Solving: {self.facts.threshold(self.setup.rules)} (x stops)"
        return ""

    def on_mount(self) -> None:
        if self.app.recall(self.options.spec) is None:
            self.call_after_refresh(self._load)  # so that the first frame waits for nothing
        else:
            self.call_later(self._load)

    def change(self, **changes: Any) -> None:
        """Start a fresh game, with these options changed."""
        self.options = changed(self.options, **changes)
        self.setup = resolve(self.options)
        self.ready = False
        self.halt()
        self.set_paused(False)
        self._load()

    def _load(self) -> None:
        self._loader.load(self.options.spec, self.needs)

    def _learn(self, known: PreparedBoard) -> None:
        if self.chosen is None or self.chosen.spec != known.chosen.spec:
            self.chosen, self.facts, self.haven = known.chosen, None, None
            self.options = replace(self.options, spec=self.chosen.spec)
            for notice in self.chosen.notices:
                self.notice(notice)
            self.board_loaded()
        if known.facts is None or not (self.ready or known.meets(self.needs)):
            return
        self.facts, self.haven, self.solving = known.facts, known.haven, not known.final
        if self.ready:
            self.facts_improved()
        else:
            threshold = known.facts.threshold(self.needs.rules)
            self.setup = resolve(self.options, threshold, haven=self.haven is not None)
            self.ready = True
            try:
                self.begin()
            except InputError as error:
                self.ready = False
                self._give_up(error)
                return
            self._last_good = self.options
            if self.REMEMBERED and self.options.spec.repeatable:
                self.call_after_refresh(self._remember_settings)
        self.wake()
        if not self.is_active:
            self.interrupt()

    def _remember_settings(self) -> None:
        from pacman_tui.storage.last_settings import LastSettings

        self.app.storage.remember_settings(LastSettings.of(self.options.mode, self.options.given()))

    def _give_up(self, error: InputError) -> None:
        """Keep the game that is running, or else go back to the last one that worked."""
        if self.ready:
            self.action_stop_solver()
        elif self._last_good is None or self._last_good == self.options:
            self.app.refuse(error)
            return
        else:
            self.options, self.setup = self._last_good, resolve(self._last_good)
            self._load()
        self.notice(str(error))

    def action_more_ghosts(self, step: int) -> None:
        ghosts = self.setup.ghosts
        if ghosts is not None and 1 <= ghosts + step <= MOST_GHOSTS:
            self.change(ghosts=ghosts + step)

    def action_new_seed(self) -> None:
        self.change(spec=reseeded(self.options.spec, None))

    def action_enter_seed(self) -> None:
        self.ask("Which seed?", self._use_seed)

    def _use_seed(self, text: str) -> None:
        try:
            spec = reseeded(self.options.spec, int(text))
        except InputError as error:
            self.notice(str(error))
        except ValueError:
            self.notice(f"A seed is a whole number, not {text!r}")
        else:
            self.change(spec=spec)

    def action_restart(self) -> None:
        self.change()

    def action_stop_solver(self) -> None:
        known = self.app.recall(self.options.spec)
        if self.ready and known is not None:
            self._loader.cancel()
            self.app.remember(known := replace(known, final=True))
            self._learn(known)
