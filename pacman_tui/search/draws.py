"""Games that can be drawn. A proof search answers yes or no, so a value takes two of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, Protocol

from pacman_tui.search.game import Budget, P, Search

LOSS, DRAW, WIN = -1, 0, 1


class ScoredGame(Protocol[P]):
    """As `Game`, but it ends with a score."""

    def score(self, position: P, /) -> int | None:
        """The attacker's `LOSS`, `DRAW` or `WIN`, or None while the game goes on."""

    def attacker_moves(self, position: P, /) -> bool: ...

    def successors(self, position: P, /) -> Sequence[P]: ...

    def move_counts(self, position: P, /) -> tuple[int, int]: ...


@dataclass
class AtLeast(Generic[P]):
    """The game that the attacker wins by scoring ``bound`` or more."""

    game: ScoredGame[P]
    bound: int

    def outcome(self, position: P) -> bool | None:
        score = self.game.score(position)
        return None if score is None else score >= self.bound

    def attacker_moves(self, position: P) -> bool:
        return self.game.attacker_moves(position)

    def successors(self, position: P) -> Sequence[P]:
        return self.game.successors(position)

    def move_counts(self, position: P) -> tuple[int, int]:
        return self.game.move_counts(position)


def value_bounds(
    game: ScoredGame[P], position: P, search: Search[P], budget: Budget
) -> tuple[int, int]:
    """The least and the most that the attacker may score. They meet unless the budget ran out."""
    win = search(AtLeast(game, WIN), position, replace(budget, nodes=budget.nodes // 2))
    if win.wins:
        return WIN, WIN
    draw = search(AtLeast(game, DRAW), position, replace(budget, nodes=budget.nodes - win.nodes))
    if draw.wins is False:
        return LOSS, LOSS
    return DRAW if draw.wins else LOSS, WIN if win.wins is None else DRAW
