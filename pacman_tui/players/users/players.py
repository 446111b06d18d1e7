"""A user's bot as a player. Each of its moves is checked before the game sees it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, TypeVar

from pacman_tui.errors import IllegalMove, InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.players.users.answers import Answer, BotFunction, BotRole, ask, seed_random
from pacman_tui.players.users.faults import bot_fault
from pacman_tui.players.users.hosting import HostedBot
from pacman_tui.players.users.script import Script

BotMove = TypeVar("BotMove")


def name_of(bot: str | BotFunction) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


class _LocalBot:
    """A callable, run in this process."""

    def __init__(self, function: BotFunction, role: BotRole, seed: int) -> None:
        seed_random(role, seed)
        self._function = function
        self._role = role
        self._file = getattr(getattr(function, "__code__", None), "co_filename", None)
        self._engine: Engine | None = None

    def __call__(self, view: View) -> Answer:
        # A frozen graph still takes attributes, so each bot scribbles on a board of its own.
        self._engine = self._engine or Engine(replace(view.board), view.engine.settings)
        return ask(self._function, self._role, View(self._engine, view.state, view.net), self._file)


class _UsersPlayer:
    _role: ClassVar[BotRole]

    def __init__(self, bot: str | BotFunction, seed: int, move_limit: float | None = None) -> None:
        """Raises `BotFault`, as do its moves. Only a file's bot is held to ``move_limit``."""
        self.name = name_of(bot)
        self._bot: Callable[[View], Answer]
        if not isinstance(bot, str):
            self._bot = _LocalBot(bot, self._role, seed)
            return
        script = Script(bot, self._role)
        try:
            self._bot = HostedBot(script, self._role, seed, move_limit)
        except InputError as error:
            raise bot_fault(self.name, None, error, self._role) from None

    def _ask(self, view: View, check: Callable[[View, Answer], BotMove]) -> BotMove:
        try:
            return check(view, self._bot(view))
        except InputError as error:
            raise bot_fault(self.name, view.round, error, self._role) from error.__cause__


class UsersHunter(_UsersPlayer, Hunter):
    _role = "hunter"

    def __call__(self, view: View) -> Sequence[Tile]:
        return self._ask(view, _check_announcement)


class UsersPacman(_UsersPlayer, PacmanBot):
    _role = "pacman"

    def __call__(self, view: View) -> Answer:
        return self._ask(view, _check_run)


def _check_announcement(view: View, move: Answer) -> list[Tile]:
    if not isinstance(move, list):
        raise IllegalMove(f"it returned the tile {move}, not a list with a tile for each ghost")
    view.engine.announce(view.state, move)
    return move


def _check_run(view: View, move: Answer) -> Answer:
    if not isinstance(move, list):
        if move not in view.reachable:
            raise IllegalMove(f"{move} is not in view.reachable (Pac-Man is on {view.pacman})")
        return move
    steps = move[1:] if move[:1] == [view.pacman] else move  # networkx's paths hold their start
    view.engine.run(view.state, steps)
    return steps
