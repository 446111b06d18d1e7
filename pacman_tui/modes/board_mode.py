"""The base of the modes (ways to play) that load and analyse a board that the user chose."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import Setup, changed, resolve
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Loader, Mode
from pacman_tui.modes.options import BoardOptions
from pacman_tui.modes.preparation import PreparedBoard, Requirements, prepare, reseeded

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene
    from pacman_tui.strategy.facts import BoardFacts


class BoardLoader(Loader):
    """Loads and analyses a board in the background, reusing what is already known about it."""

    def __init__(
        self,
        host: Host,
        on_board: Callable[[PreparedBoard], object] = lambda _: None,
        on_error: Callable[[InputError], object] = lambda _: None,
    ) -> None:
        def receive(board: PreparedBoard) -> None:
            host.boards.remember(board)
            on_board(board)

        super().__init__(host, receive, on_error)

    def load(self, spec: BoardSpec, needs: Requirements) -> None:
        """Start loading. ``on_board`` is called each time that more is known about the board."""
        self.cancel()
        known = self._host.boards.recall(spec)
        if known is None or not (known.final and known.meets(needs)):
            self.run(prepare, known or spec, needs)
        if known is not None:
            self._on_result(known)


class BoardMode(Mode):
    """A mode whose board is made and analysed in the background, and then given to `begin`."""

    remembered = True
    """Whether the options are stored, and offered again on the title screen."""
    dotted = True
    """Whether the board is drawn with its dots before the game begins."""
    options: BoardOptions

    def __init__(self, options: BoardOptions, host: Host) -> None:
        super().__init__(options, host)
        self.board: PreparedBoard | None = None
        """The board, and what is known about it so far."""
        self.setup: Setup = resolve(options)
        """The game's choices. Its number of ghosts may be unknown until the mode is `ready`."""
        self.ready = False
        """Whether `begin` has been called since the options last changed."""
        self._last_good: BoardOptions | None = None
        self._loader = BoardLoader(host, self._receive, self._give_up)

    @abstractmethod
    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        """Start the game that `setup` describes. An `InputError` restores the last good options."""

    def halt(self) -> None:
        """Discard the current game, as another is about to begin or the mode is over."""
        self.parts = ()

    def close(self) -> None:
        self.halt()

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        """Called during a game when the board's background analysis improves or stops."""

    @property
    def needs(self) -> Requirements:
        """What must be known about the board before `begin`."""
        return resolve(self.options).needs

    @property
    def choices_to_offer(self) -> BoardOptions | None:
        return self.options if self.remembered else None

    @property
    def solving(self) -> bool:
        return self.ready and self.board is not None and not self.board.final

    @property
    def status(self) -> str:
        """What the background process is doing, if anything."""
        if self.board is None:
            return "Making the board..."
        if not self.ready or self.board.facts is None:
            return "Planning the net..."
        if self.solving:
            return f"Solving: {self.board.facts.threshold(self.setup.rules)} (x stops)"
        return ""

    def scenes(self) -> Sequence[Scene]:
        if self.parts or self.board is None:
            return super().scenes()
        from pacman_tui.modes.scene import Scene

        return [Scene(self.board.chosen.board, show_dots=self.dotted)]

    def start(self) -> None:
        if self.host.boards.recall(self.options.spec) is None:
            self.host.later(self._load)  # so that the first frame waits for nothing
        else:
            self._load()

    def change(self, **changes: Any) -> None:
        """Start a fresh game, with these options changed."""
        self.halt()
        self.options = changed(self.options, **changes)
        self.setup, self.ready = resolve(self.options), False
        self._load()

    def restart(self) -> None:
        self.change()

    def ghosts_key(self, label: str = "") -> Key:
        return Key("+ -", self._add_ghosts, "One more or one fewer ghost", label, ends_game=True)

    def new_board_key(self, label: str = "") -> Key:
        return Key("n", self._new_board, "A new board", label, ends_game=True)

    def restart_key(self, label: str = "") -> Key:
        return Key("r", self.restart, "Start again", label, ends_game=True)

    def board_keys(self) -> list[Key]:
        """The keys that change the board, restart or stop the analysis. None is in the footer."""
        seed = Key("e", lambda: self.host.ask("Which seed?", self._use_seed), "Enter a seed")
        return [self.new_board_key(), seed, self.restart_key(), *self.solver_keys()]

    def solver_keys(self) -> list[Key]:
        return [Key("x", self._stop_solver, "Stop the solver")] if self.solving else []

    def _load(self) -> None:
        self._loader.load(self.options.spec, self.needs)

    def _receive(self, board: PreparedBoard) -> None:
        if self.board is None or self.board.chosen.spec != board.chosen.spec:
            self.options = replace(self.options, spec=board.chosen.spec)
            for notice in board.chosen.notices:
                self.host.notice(notice)
        self.board = board
        if self.ready and board.facts is not None:
            self.improve(board, board.facts)
        elif board.facts is not None and board.meets(self.needs):
            self._begin(board, board.facts)

    def _begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        threshold = facts.threshold(self.needs.rules)
        self.setup = resolve(self.options, threshold, haven=board.haven is not None)
        self.ready = True
        try:
            self.begin(board, facts)
        except InputError as error:
            self.ready = False
            self._give_up(error)
            return
        self._last_good = options = self.options
        if self.remembered and options.spec.repeatable:
            self.host.later(lambda: self._remember(options))

    def _remember(self, options: BoardOptions) -> None:
        from pacman_tui.storage.last_settings import LastSettings

        self.host.storage.remember_settings(LastSettings.of(options.mode, options.given()))

    def _give_up(self, error: InputError) -> None:
        """Report an error. Keep any running game, or else return to the last good options."""
        if self.ready:
            self._stop_solver()
        elif self._last_good is None or self._last_good == self.options:
            self.host.refuse(error)
            return
        else:
            self.options, self.setup = self._last_good, resolve(self._last_good)
            self._load()
        self.host.notice(str(error))

    def _add_ghosts(self, step: int) -> None:
        ghosts = self.setup.ghosts
        if ghosts is not None and 1 <= ghosts + step <= MOST_GHOSTS:
            self.change(ghosts=ghosts + step)

    def _new_board(self) -> None:
        self.change(spec=reseeded(self.options.spec, None))

    def _use_seed(self, text: str) -> None:
        try:
            spec = reseeded(self.options.spec, int(text))
        except InputError as error:
            self.host.notice(str(error))
        except ValueError:
            self.host.notice(f"A seed is a whole number, not {text!r}")
        else:
            self.change(spec=spec)

    def _stop_solver(self) -> None:
        if self.board is not None:
            self._loader.cancel()
            self.host.boards.remember(board := replace(self.board, final=True))
            self._receive(board)
