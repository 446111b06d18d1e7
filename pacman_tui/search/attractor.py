"""The attractor: every position from which the attacker can force a win, found backwards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic

from pacman_tui.search.game import Game, P


@dataclass(frozen=True)
class Solution(Generic[P]):
    distance: dict[P, int]
    """The attacker's winning region, with the moves of both players that the win takes."""
    safe: frozenset[P]
    """The defender's winning region. Endless play counts for him."""
    strategy: dict[P, P]
    """The best successor for whoever moves: the quickest win, a safe move, the slowest loss."""


def attractor(game: Game[P], starts: Iterable[P]) -> Solution[P]:
    """Solve all that can be reached from ``starts``, in time linear in the arcs.

    An attacker's position is won once one successor is, and a defender's once the last one is.
    Taking won positions in the order found makes that successor the best move for either.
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
        if outcome:
            distance[position] = 0

    strategy: dict[P, P] = {}
    won = list(distance)
    for position in won:
        for earlier in predecessors[position]:
            waiting[earlier] -= 1
            if not waiting[earlier]:
                distance[earlier] = distance[position] + 1
                strategy[earlier] = position
                won.append(earlier)

    safe = [position for position in positions if position not in distance]
    for position in safe:
        for earlier in predecessors[position]:
            strategy.setdefault(earlier, position)
    return Solution(distance, frozenset(safe), strategy)
