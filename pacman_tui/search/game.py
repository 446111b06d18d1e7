"""Two-player games, solved backwards by `attractor`, and what the proof searches share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Generic, Literal, Protocol, TypeVar

from pacman_tui.errors import TooCostly

P = TypeVar("P", bound=Hashable)

INFINITE = 1 << 62
"""Stands for no limit, and for the work left to prove a position that has been disproved."""
DRAW: Final = "draw"
"""The outcome of a position in which the game has ended with no winner."""
NODES_BEFORE_CYCLES = 10_000
"""A proof search looks for cycles only after so many nodes: it may win sooner."""


class Game(Protocol[P]):
    """The attacker tries to reach a won position, and the defender tries to prevent it.

    A player who has no move loses. Play that never ends is a draw.
    """

    def outcome(self, position: P, /) -> bool | Literal["draw"] | None:
        """True if the attacker has won, False if he has lost, `DRAW`, or None until the end."""
        return None

    def attacker_moves(self, position: P, /) -> bool: ...

    def successors(self, position: P, /) -> Sequence[P]: ...

    def move_counts(self, position: P, /) -> tuple[int, int]:
        """About how many moves the defender, and the attacker, can choose from. Both at least 1.

        They only steer a search. A subclass inherits this: the mover's moves, and 1 for the other.
        """
        moves = max(len(self.successors(position)), 1)
        return (1, moves) if self.attacker_moves(position) else (moves, 1)


@dataclass(frozen=True)
class Budget:
    """The limits of one proof search."""

    nodes: int = INFINITE
    """How many positions may be generated. The search stops soon after passing this number."""
    memory: int = INFINITE
    """Positions that may be held at one time."""


UNLIMITED = Budget()


@dataclass(frozen=True)
class Proof(Generic[P]):
    """What a proof search found, and what it cost."""

    wins: bool | None
    """Whether the attacker wins. None if the budget ran out: that disproves nothing."""
    nodes: int
    peak: int
    """The most positions held at one time."""
    move: P | None = None
    """A successor that keeps the win or the draw, unless the player to move has lost."""
    draw: bool | None = None
    """Whether neither player can force a win. None if the budget ran out."""


class CycleFound(Exception):
    """A proof search has met a position twice on one line of play, and might never end."""

    def __init__(self, nodes: int, peak: int) -> None:
        self.nodes, self.peak = nodes, peak


def first_numbers(game: Game[P], position: P) -> tuple[int, int]:
    """A new leaf's proof and disproof numbers: the positions left to settle for each verdict."""
    outcome = game.outcome(position)
    if outcome is not None:
        return (0, INFINITE) if outcome else (INFINITE, 0)
    return game.move_counts(position)


@dataclass(frozen=True)
class Solution(Generic[P]):
    """Who wins each position of a game, and how."""

    distance: dict[P, int]
    """The positions that the attacker wins, each with the moves of both players that it takes."""
    safe: frozenset[P]
    """The positions that the attacker cannot win, with draws and endless play among them."""
    strategy: dict[P, P]
    """The best successor for whoever moves: the quickest win, a safe move, the slowest loss."""


def attractor(game: Game[P], starts: Iterable[P], most: int = INFINITE) -> Solution[P]:
    """Solve all that can be reached from ``starts``, in time linear in the arcs.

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
    """Spread the wins in ``distance``. ``waiting`` counts the won successors still needed."""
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


Search = Callable[[Game[P], P, Budget], Proof[P]]


def win_draw_or_loss(search: Search[P], game: Game[P], position: P, budget: Budget) -> Proof[P]:
    """Ask a yes-or-no search if the attacker wins and, if draws came up, if the defender does."""
    attack = _WinFor(game, attacker=True)
    first = attack.prove(search, position, budget)
    if first.wins is not False or not attack.may_draw:
        return replace(first, draw=None if first.wins is None else False)
    left = replace(budget, nodes=budget.nodes - first.nodes)
    second = _WinFor(game, attacker=False).prove(search, position, left)
    move = first.move if second.move is None else second.move
    draw = None if second.wins is None else not second.wins
    return Proof(False, first.nodes + second.nodes, max(first.peak, second.peak), move, draw)


class _WinFor(Generic[P]):
    """A game in which one of the two players attacks, and a draw counts as his loss."""

    def __init__(self, game: Game[P], attacker: bool) -> None:
        self._game, self._attacker = game, attacker
        self.successors: Callable[[P], Sequence[P]] = game.successors
        self.attacker_moves: Callable[[P], bool] = game.attacker_moves
        self.move_counts: Callable[[P], tuple[int, int]] = game.move_counts
        if not attacker:
            self.attacker_moves = lambda position: not game.attacker_moves(position)
            self.move_counts = lambda position: game.move_counts(position)[::-1]
        self.may_draw = False

    def outcome(self, position: P) -> bool | None:
        outcome = self._game.outcome(position)
        if outcome == DRAW:
            self.may_draw = True
            return False
        return None if outcome is None else bool(outcome) == self._attacker

    def prove(self, search: Search[P], position: P, budget: Budget) -> Proof[P]:
        """If the search finds a cycle, `attractor` takes over, with what is left of the budget."""
        try:
            return search(self, position, budget)
        except CycleFound as cycle:
            self.may_draw, nodes, peak = True, cycle.nodes, cycle.peak
        held = max(min(budget.nodes - nodes, budget.memory), 0)
        try:
            solution = attractor(self, [position], held)
        except TooCostly:
            return Proof(None, nodes + held, max(peak, held))
        wins, held = position in solution.distance, len(solution.distance) + len(solution.safe)
        move = solution.strategy[position] if wins == bool(self.attacker_moves(position)) else None
        return Proof(wins, nodes + held, max(peak, held), move)
