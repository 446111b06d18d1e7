"""The two kinds of player: a `Hunter` moves all the ghosts, and a `PacmanBot` moves Pac-Man.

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
    """Whether `intent` says which junctions the ghosts hold, and where they shut Pac-Man in."""
    walks_tree: ClassVar[bool] = False
    """Whether the ghosts follow `BoardFacts.tree`, the tree decomposition that screens show."""
    promises_capture: ClassVar[bool] = False
    """Whether it catches any Pac-Man at any speed, given the ghosts that the board requires."""
    needs_table: ClassVar[bool] = False
    """Whether it needs every position solved first, and so suits only small boards and teams."""
    own_speed: ClassVar[float | None] = None
    """The Pac-Man speed that this hunter is designed for, if it has one."""
    bound: int | None = None
    """The rounds from the start within which capture is proved, barring an energizer."""
    intent: Intent = Intent()
    """The reasons for the hunter's latest move, for the screens to draw and explain."""

    @abstractmethod
    def __call__(self, view: View) -> Sequence[Tile]:
        """Return the tile that each ghost will move to. Pac-Man sees these before he moves."""


class PacmanBot(ABC):
    """Moves Pac-Man."""

    name: str
    needs_table: ClassVar[bool] = False
    """Whether the bot needs every position of the game solved before it can play."""
    only_flees: ClassVar[bool] = False
    """Whether this Pac-Man ignores the dots, unless the game's goal is to eat them all."""
    plan: Sequence[Tile] = ()
    """The tiles Pac-Man means to cross next, if he plans that far."""
    escapes: bool = False
    """It is proved that no hunter ever catches Pac-Man in this game."""
    caveat: str = ""
    """A note for the user, if the bot must play less well in this game than its name says."""

    def choose_start(self, view: View) -> Tile:
        """Return the tile on which Pac-Man begins, chosen once the ghosts are placed."""
        return view.pacman

    @abstractmethod
    def __call__(self, view: View) -> Tile | list[Tile]:
        """Return Pac-Man's steps, or a tile of ``view.reachable`` to go to by a shortest way."""

    def steps(self, view: View) -> Move:
        """Ask the bot for its move, and return it as single steps even if it named one tile."""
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
