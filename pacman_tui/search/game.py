"""Two-player games, and `attractor`, which solves every position by working back from the wins.

A position is called *won* if the first player, the *attacker*, can force a win from it.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Generic, Literal, Protocol, TypeVar

from pacman_tui.errors import TooCostly

P = TypeVar("P", bound=Hashable)

INFINITE = 1 << 62
"""A count so large that it stands for no limit."""
DRAW: Final = "draw"
"""The outcome of a position in which the game has ended with no winner."""


class Game(Protocol[P]):
    """A game in which the attacker tries to reach a won position, and the defender to prevent it.

    A player who has no move loses. Play that never ends is a draw.
    """

    def outcome(self, position: P, /) -> bool | Literal["draw"] | None:
        """True if the attacker has won, False if he has lost, `DRAW`, or None until the end."""
        return None

    def attacker_moves(self, position: P, /) -> bool: ...

    def successors(self, position: P, /) -> Sequence[P]: ...

    def move_counts(self, position: P, /) -> tuple[int, int]:
        """Estimate the defender's and the attacker's numbers of moves. Both are at least 1.

        They only steer a search. The default is the true count for the player to move, and 1 for
        the other.
        """
        moves = max(len(self.successors(position)), 1)
        return (1, moves) if self.attacker_moves(position) else (moves, 1)


@dataclass(frozen=True)
class Solution(Generic[P]):
    """Who wins each position of a game, and how."""

    distance: dict[P, int]
    """For each position that the attacker wins, the moves (of both players) until the win."""
    safe: frozenset[P]
    """The positions that the attacker cannot win, with draws and endless play among them."""
    strategy: dict[P, P]
    """Each position's best successor: the quickest win, else a draw, else the slowest loss."""


def attractor(game: Game[P], starts: Iterable[P], most: int = INFINITE) -> Solution[P]:
    """Solve every position reachable from ``starts``, in time linear in the number of moves.

    An attacker's position is won once one successor is, and a defender's once the last one is.
    Taking won positions in the order found makes that successor the best move for either.
    Raises `TooCostly` if there are more than ``most`` positions.
    """
    predecessors: dict[P, list[P]] = {start: [] for start in starts}
    positions = list(predecessors)
    waiting: dict[P, int] = {}
    distance: dict[P, int] = {}
    for position in positions:
        outcome = game.outcome(position)
        if outcome is None:
            successors = game.successors(position)
            waiting[position] = 1 if game.attacker_moves(position) else len(successors)
            outcome = not waiting[position]
            for successor in successors:
                if successor not in predecessors:
                    predecessors[successor] = []
                    positions.append(successor)
                predecessors[successor].append(position)
        if len(positions) > most:
            raise TooCostly(f"the game has more than {most:,} positions")
        if outcome and outcome != DRAW:
            distance[position] = 0
    return _work_back(predecessors, waiting, distance)


def _work_back(
    predecessors: dict[P, list[P]], waiting: dict[P, int], distance: dict[P, int]
) -> Solution[P]:
    """Work back from the won positions. ``waiting`` counts the won successors each still needs."""
    strategy: dict[P, P] = {}
    won = list(distance)
    for position in won:
        for earlier in predecessors[position]:
            waiting[earlier] -= 1
            if not waiting[earlier]:
                distance[earlier] = distance[position] + 1
                strategy[earlier] = position
                won.append(earlier)

    safe = [position for position in predecessors if position not in distance]
    for position in safe:
        for earlier in predecessors[position]:
            strategy.setdefault(earlier, position)
    return Solution(distance, frozenset(safe), strategy)
