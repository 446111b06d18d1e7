"""The hint in real time: the line that `guide` would run from here."""

from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.strategy.walk.lookout import Lookout

_STEPS_SHOWN = 12


class Hint:
    """Looks ahead once a round, and again whenever Pac-Man leaves the line."""

    def __init__(self, match: Match, hunter: TreeHunter) -> None:
        self.hunter = hunter
        self._match, self._lookout = match, Lookout(match.engine, hunter.walk)
        self._state: State | None = None
        self._line: list[Tile] = []

    def path(self) -> list[Tile]:
        """His next steps. There are none while an energizer has broken the net."""
        state, before, hunter = self._match.state, self._state, self.hunter
        self._state, territory = state, hunter.intent.territory
        if hunter.net is None or territory is None or state.halted or any(state.frightened):
            self._line = []
        elif before is None or before.round != state.round or before.pacman != state.pacman:
            if before and before.round == state.round and self._line[:1] == [state.pacman]:
                del self._line[0]
            else:
                line = self._lookout.line(hunter.net, state, territory)
                self._line = [tile for steps in line for tile in steps]
        return self._line[:_STEPS_SHOWN]
