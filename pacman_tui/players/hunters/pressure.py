"""Flying ghosts who are too few to win, but who make Pac-Man find the right run in every round.

The ghosts land on one *bag* (a set of junctions) after another, along the board's tree
decomposition. Being too few, they leave a way out, which is easy to find if it stays for several
rounds. So they follow the tree only while that threatens Pac-Man's tile, or for one bag after a new
start. Otherwise they begin again, at the bag that leaves him the fewest safe tiles.
"""

from collections import deque

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Tile
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.orders import Ghosts, Net, Step

_MOST_ROOTS = 24
_REMEMBERED = 6
"""How many of their last placements the ghosts avoid, so Pac-Man cannot just run to and fro."""
_WORK = 40_000
"""Divided by the board's tile count, this limits the bags tried as a new start in one round."""


class PressureHunter(TreeHunter):
    """A `TreeHunter` that starts again at another bag whenever its next move is no threat."""

    def __init__(self, facts: BoardFacts, settings: Settings, haven: Haven) -> None:
        super().__init__(facts, settings)
        self.walk = _PressingWalk(facts, settings.ghosts, haven)


class _PressingWalk(Walk):
    def __init__(self, facts: BoardFacts, ghosts: int, haven: Haven) -> None:
        super().__init__(facts.tree, facts.distance_cache, "flying", ghosts, enough=False)
        self._haven = haven
        self._lately: deque[frozenset[Tile]] = deque(maxlen=_REMEMBERED)

    def advance(self, net: Net | None, ghosts: Ghosts, pacman: Tile) -> tuple[Net, Ghosts]:
        board, tree = self._haven.board, self.tree
        self._lately.append(frozenset(ghosts))
        onward, tiles = super().advance(net, ghosts, pacman)
        at_root = net is not None and net.parent is None
        threatens = (onward.parent is not None or onward.is_pincer) and (
            at_root or pacman not in self._safe(ghosts, tiles, pacman)
        )
        if threatens or self.is_certain(onward):
            return onward, tiles
        roots = tree.beyond(
            tree.home(pacman), None, min(_WORK // len(board.tiles) + 1, _MOST_ROOTS)
        )
        nets = [self.take(Step.first(bag), ghosts, pacman) for bag, _ in roots]
        moves = [
            (it, self.orders.moves(it, ghosts, pacman))
            for it in nets
            if set(it.targets) != set(ghosts)
        ]

        def comfort(move: tuple[Net, Ghosts]) -> tuple[bool, bool, bool, int]:
            safe = self._safe(ghosts, move[1], pacman)
            one_step = not safe.isdisjoint(board.neighbours[pacman])
            return pacman in safe, one_step, frozenset(move[1]) in self._lately, len(safe)

        return min([(onward, tiles), *moves], key=comfort)

    def _safe(self, ghosts: Ghosts, tiles: Ghosts, pacman: Tile) -> frozenset[Tile]:
        """The tiles Pac-Man can reach and escape from forever, as the ghosts fly to ``tiles``."""
        guards = {here for here, there in zip(ghosts, tiles, strict=True) if here == there}
        reach = self._haven.board.distances([pacman], guards)
        return self._haven.safe_starts(tiles).intersection(reach)
