"""`Mode`, the base class of every way to play, and `Host`, what it may ask of its screen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

from pacman_tui.modes.keys import Key
from pacman_tui.modes.page import Page, Window

if TYPE_CHECKING:
    from pacman_tui.errors import InputError
    from pacman_tui.maze.board import Board, Tile
    from pacman_tui.modes.options import BoardOptions, Options
    from pacman_tui.modes.preparation import RecentBoards
    from pacman_tui.modes.scene import Scene
    from pacman_tui.sound import Cue
    from pacman_tui.storage.store import Storage
    from pacman_tui.worker import WorkerReport

_MODULES = {
    "title": "title.mode",
    "play": "play.mode",
    "campaign": "campaign.mode",
    "daily": "daily",
    "ladder": "ladder",
    "watch": "watch.mode",
    "replay": "watch.replay",
    "review": "watch.replay",
    "learn": "learn.mode",
    "duel": "duel",
    "puzzle": "puzzle",
    "edit": "edit.mode",
}
"""For each mode's name, the module of this package that has its ``make_mode(options, host)``."""


def make_mode(options: Options, host: Host) -> Mode:
    """The mode that some options ask for. Only that one is imported, for a quick start."""
    module = import_module(f"pacman_tui.modes.{_MODULES[options.mode]}")
    mode: Mode = module.make_mode(options, host)
    return mode


class Host(Protocol):
    """The world outside a mode: the screen, or a test's stand-in for it."""

    @property
    def storage(self) -> Storage: ...

    @property
    def boards(self) -> RecentBoards: ...

    def now(self) -> float:
        """Seconds, on a clock that never goes back."""

    def fits(self, board: Board) -> bool:
        """Whether the whole board can be seen beside the panel."""

    def run(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        deliver: Callable[[WorkerReport], object],
    ) -> Callable[[], None]:
        """Start work in another process, and return what cancels it. Modes use a `Loader`."""

    def later(self, action: Callable[[], object]) -> None:
        """Do this once the next frame is on the screen."""

    def notice(self, text: str) -> None:
        """Show a line for a few seconds."""

    def ask(self, question: str, answered: Callable[[str], object]) -> None:
        """Ask for one line of text. Nothing is called if the player cancels."""

    def confirm(self, question: str, agreed: Callable[[], object]) -> None:
        """Ask a question, and call back only if the answer is yes."""

    def show_keys(self) -> None:
        """List the mode's keys, with its `Mode.help`."""

    def switch_sound(self) -> None:
        """Turn the sound off or on, and remember that."""

    def copy(self, text: str) -> None:
        """Send text to the clipboard."""

    def say_on_exit(self, text: str) -> None:
        """Print this, in place of any such text before it, once the terminal is given back."""

    def open(self, options: Options) -> None:
        """Go to another mode, in place of this one."""

    def visit(self, options: Options) -> None:
        """Open another mode over this one, which resumes when the other is left."""

    @property
    def visiting(self) -> bool:
        """Whether another mode waits for this one to end."""

    def leave(self) -> None:
        """Go back to the mode that waits for this one, or else to the title."""

    def refuse(self, error: InputError) -> None:
        """This mode cannot start: go back to where it was chosen, with the reason."""

    def quit(self) -> None:
        """End the program."""


class Part:
    """Something on the screen that takes time and clicks: a mode, or a game that a mode holds.

    Each method that is not overridden passes its work on to the `parts`.
    """

    parts: Sequence[Part] = ()

    def scenes(self) -> Sequence[Scene]:
        """The boards to draw: none yet, one, or two side by side."""
        return [scene for part in self.parts for scene in part.scenes()]

    @property
    def page_version(self) -> object:
        """A cheap value that changes whenever time alone changes the screen's words or keys."""
        return [part.page_version for part in self.parts]

    @property
    def moving(self) -> bool:
        """Whether anything is changing with time. If not, the host runs no frames."""
        return any(part.moving for part in self.parts)

    @property
    def at_stake(self) -> bool:
        """Whether a game is under way, so that a key that would end it asks first."""
        return any(part.at_stake for part in self.parts)

    def advance(self, seconds: float) -> None:
        """Let this much time pass."""
        for part in self.parts:
            part.advance(seconds)

    def click(self, tile: Tile) -> None:
        """The player clicked this tile of the board."""
        for part in self.parts:
            part.click(tile)

    def interrupt(self) -> None:
        """The player cannot see the screen, or cannot reach it with keys: a game should pause."""
        for part in self.parts:
            part.interrupt()


class Mode(Part, ABC):
    """One way to play. It owns its flow, its progress and its words, and draws nothing.

    The host asks for `scenes` in every frame. It asks for the `page` and the `keys` after each key,
    click, answer, background result or resize, and after a frame in which `page_version` changed.
    """

    help: ClassVar[str] = ""
    """A few sentences shown under the list of keys."""
    smallest: ClassVar[Window] = Window(40, 12)
    """The smallest window in which it can be played."""
    layout: ClassVar[Literal["game", "wide", "title"]] = "game"
    """How the screen is divided: a board beside a panel, a panel alone, or as the title."""

    def __init__(self, options: Options, host: Host) -> None:
        self.options, self.host = options, host

    def start(self) -> None:
        """The mode is about to be shown: begin any loading."""

    @abstractmethod
    def keys(self) -> list[Key]:
        """The keys that work now, in the footer's order. At most five have a label, beside `?`."""

    @abstractmethod
    def page(self, window: Window) -> Page:
        """The words to show in a window of this size."""

    @property
    def real_time(self) -> bool:
        """Whether the timing of keys matters, so that `advance` is called before each one."""
        return False

    @property
    def choices_to_offer(self) -> BoardOptions | None:
        """The options that the title screen should offer after this mode, if it has any."""
        return None

    def take_cue(self) -> Cue | None:
        """The sounds for what has happened since the last call, in a mode that has any."""
        return None

    def drag(self, place: Tile | None, pressed: bool) -> None:
        """The mouse was ``pressed`` on a place of the board, walls too, or moved to it while held.

        The place is None when it is let go.
        """

    def follow(self, target: Any) -> None:
        """The player clicked text that `page.link` made with this ``target``."""

    def close(self) -> None:
        """The mode is over, for any reason, a closed window too: store what should outlast it."""

    def quit(self) -> None:
        """The player asked to end the program. A mode that would lose something can ask first."""
        self.host.quit()

    def all_keys(self) -> list[Key]:
        return [
            *self.keys(),
            Key("?", self.host.show_keys, "These keys", "keys"),
            Key("q", self.quit, "Quit", ends_game=True),
        ]

    def handle(self, pressed: str) -> bool:
        """Act on a key, by the terminal's name for it, and say whether it is one of this mode's."""
        key = next((key for key in self.all_keys() if pressed in key.presses), None)
        if key is None:
            return False
        action = partial(key.action, *key.presses[pressed])
        if key.ends_game and self.at_stake:
            self.host.confirm(f"{key.help}: give up this game?", action)
        else:
            action()
        return True

    def back_key(self, action: Callable[[], object] | None = None) -> Key:
        """The Esc key, which leaves the mode unless it is given another action."""
        label = "back" if self.host.visiting else "title"
        return Key("Esc", action or self.host.leave, "Back", label)


class Loader:
    """Has slow work done in another process, one job at a time: a new job cancels the last."""

    def __init__(
        self,
        host: Host,
        on_result: Callable[[Any], object],
        on_error: Callable[[InputError], object] = lambda _: None,
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        """``on_end`` is called after each job that was not cancelled, once its process is free."""
        self._host, self._on_result, self._on_error = host, on_result, on_error
        self._on_end = on_end
        self.cancel: Callable[[], None] = lambda: None

    def run(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Start a top-level function. ``on_result`` gets what it returns, or each yield."""
        self.cancel()
        self.cancel = self._host.run(function, arguments, self._receive)

    def _receive(self, report: WorkerReport) -> None:
        kind, value = report
        if kind == "result":
            self._on_result(value)
            return
        if kind == "crashed":
            raise RuntimeError(f"background work failed: {value}")
        if kind == "refused":
            self._on_error(value)
        self._on_end()
