"""What the solvers need to know about a game, and what a proof search costs and returns."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

P = TypeVar("P", bound=Hashable)

INFINITE = 1 << 62
"""The proof number of a disproved position, and the other way round."""


class Game(Protocol[P]):
    """The attacker tries to reach a won position, and the defender tries to prevent it.

    A player who has no move loses. Proof searches need every line of play to end, so a game with
    cycles must count its remaining moves in its positions.
    """

    def outcome(self, position: P, /) -> bool | None:
        """True if the attacker has won, False if he never will, None while the game goes on."""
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
    nodes: int = INFINITE
    """Positions that may be generated. The expansion that passes this number is the last."""
    memory: int = INFINITE
    """Positions that may be held at one time."""


UNLIMITED = Budget()


@dataclass(frozen=True)
class Proof(Generic[P]):
    wins: bool | None
    """Whether the attacker wins. None if the budget ran out: that disproves nothing."""
    nodes: int
    peak: int
    """The most positions held at one time."""
    move: P | None = None
    """A successor that keeps the win, if the player to move is the winner."""


Search = Callable[[Game[P], P, Budget], Proof[P]]


def first_numbers(game: Game[P], position: P) -> tuple[int, int]:
    """A leaf's proof and disproof numbers: each of a player's moves has to be answered."""
    outcome = game.outcome(position)
    if outcome is not None:
        return (0, INFINITE) if outcome else (INFINITE, 0)
    return game.move_counts(position)
