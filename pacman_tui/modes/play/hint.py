"""The hint in real time: the way that a bot who looks ahead would run from here."""

from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.strategy.walk.lookout import Lookout

_STEPS_SHOWN = 12


class Hint:
    """Suggests a route, planned once a round and again whenever Pac-Man leaves it."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._lookout: Lookout | None = None
        self._state: State | None = None
        self._line: list[Tile] = []

    def path(self) -> list[Tile]:
        """Pac-Man's suggested steps. Empty unless the `tree` bot's ghosts have him fenced in."""
        state, before, hunter = self._match.state, self._state, self._match.hunter
        if not isinstance(hunter, TreeHunter):
            return []
        self._lookout = self._lookout or Lookout(self._match.engine, hunter.walk)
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
