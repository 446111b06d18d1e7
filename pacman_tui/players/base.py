"""The two kinds of player.

A player is made for one game and is deterministic: the same seed and the same views give the same
moves. That is what lets a match be undone by playing it again.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from pacman_tui.game.events import Move
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.intent import Intent


class Hunter(ABC):
    """Moves the ghosts. The class attributes tell a screen what this kind of hunter can do."""

    name: str
    about: ClassVar[str] = ""
    """One line on how it hunts, for the screens."""
    has_net: ClassVar[bool] = False
    """Whether its `intent` says which junctions the ghosts hold and where he is shut in."""
    walks_tree: ClassVar[bool] = False
    """Whether it goes from bag to bag of `BoardFacts.tree`, the tree that the screens show."""
    promises_capture: ClassVar[bool] = False
    """Whether, given as many ghosts as the threshold, it catches any Pac-Man at any speed."""
    needs_table: ClassVar[bool] = False
    """Whether it needs every position solved first, which takes few ghosts and a small board."""
    own_speed: ClassVar[float | None] = None
    """The Pac-Man speed that this hunter is designed for, if it has one."""
    bound: int | None = None
    """The rounds from the start within which capture is proved, barring an energizer."""
    intent: Intent = Intent()
    """The reasons behind its latest move."""

    @abstractmethod
    def __call__(self, view: View) -> Sequence[Tile]:
        """One announced tile for each ghost."""


class PacmanBot(ABC):
    """Moves Pac-Man."""

    name: str
    needs_table: ClassVar[bool] = False
    """Whether it needs every position solved first."""
    only_flees: ClassVar[bool] = False
    """Whether he ignores the dots, unless the goal is to clear them."""
    plan: Sequence[Tile] = ()
    """The tiles Pac-Man means to cross next, if he plans that far."""
    escapes: bool = False
    """It is proved that no hunter ever catches Pac-Man in this game."""
    caveat: str = ""
    """A note for the user, if the bot must play less well in this game than its name says."""

    def choose_start(self, view: View) -> Tile:
        """Where to begin, once the ghosts are placed."""
        return view.pacman

    @abstractmethod
    def __call__(self, view: View) -> Tile | list[Tile]:
        """The move: a tile of ``view.reachable`` to take a shortest way to, or a list of steps."""

    def steps(self, view: View) -> Move:
        """The bot's move as a list of single steps, whichever form it answered in."""
        return tuple(view.steps_for(self(view)))


class FunctionHunter(Hunter):
    """A hunter whose move is a function of the state."""

    def __init__(self, move: Callable[[State], Move]) -> None:
        self._move, self.name = move, ""

    def __call__(self, view: View) -> Move:
        return self._move(view.state)


class FunctionPacman(PacmanBot):
    """A Pac-Man whose steps are a function of the state."""

    def __init__(self, move: Callable[[State], Move], name: str = "") -> None:
        self._move, self.name = move, name

    def __call__(self, view: View) -> list[Tile]:
        return list(self._move(view.state))
