"""A wrapper that keeps a hunter (the ghosts' player) right when moves are undone or overruled."""

from collections.abc import Callable, Sequence

from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Move
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.players.base import Hunter
from pacman_tui.players.roster import make_hunter
from pacman_tui.strategy.facts import BoardFacts


class Adviser(Hunter):
    """Wraps a hunter so that it gives the right move however often the game has been undone.

    A hunter remembers its plan, so it is kept for as long as its moves are the ones played. After
    an undo, the game is replayed to a new hunter. ``make``, if given, builds that hunter.
    """

    def __init__(
        self,
        name: str,
        facts: BoardFacts,
        settings: Settings,
        make: Callable[[], Hunter] | None = None,
    ) -> None:
        self.name = name
        self._make = make or (lambda: make_hunter(name, facts, settings))
        self._engine = Engine(facts.board, settings)
        self._hunter: Hunter | None = None
        self._seen: list[State] = []
        self._tiles: Move = ()

    def __call__(self, view: View) -> Move:
        return self.advise([*self._seen[: view.round], view.state])

    def advise(self, starts: Sequence[State]) -> Move:
        """The tile that each ghost moves to next, given the state at the start of every round."""
        if list(starts[: len(self._seen)]) != self._seen:
            self._hunter, self._seen = None, []
        for state in starts[len(self._seen) :]:
            if self._hunter is None or state.ghosts != self._tiles:
                self._hunter = self._make()
            self._tiles = tuple(self._hunter(View(self._engine, state)))
            self._seen.append(state)
        assert self._hunter is not None
        self.intent = self._hunter.intent
        return self._tiles
