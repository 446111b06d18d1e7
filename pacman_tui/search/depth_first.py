"""PN*: proof-number search run depth first, under thresholds.

The search stays below a node until its numbers reach the thresholds at which best-first search
would turn to a sibling. Both numbers have a threshold, so disproofs come as readily as proofs. Only
the current line must be held. A table remembers the rest and merges transpositions; when it is
full, the entries that took least work are dropped, which costs time and never truth.
"""

from collections.abc import Iterator
from typing import Generic

from pacman_tui.search.game import (
    INFINITE,
    NODES_BEFORE_CYCLES,
    UNLIMITED,
    Budget,
    CycleFound,
    Game,
    P,
    Proof,
    first_numbers,
    win_draw_or_loss,
)


def pn_star_search(game: Game[P], position: P, budget: Budget = UNLIMITED) -> Proof[P]:
    """PN*, for one position. To ask about many, keep a `Prover`."""
    return win_draw_or_loss(_search, game, position, budget)


def _search(game: Game[P], position: P, budget: Budget) -> Proof[P]:
    return Prover(game, budget.memory).prove(position, budget.nodes)


class _Exhausted(Exception):
    pass


class Prover(Generic[P]):
    """Proves wins in a game with no draws or cycles, and keeps what it learns for later calls."""

    def __init__(self, game: Game[P], memory: int = INFINITE) -> None:
        self.game = game
        self._memory = memory
        self._table: dict[P, tuple[int, int, int]] = {}
        """Proof number, disproof number, and the nodes spent on finding them."""
        self._nodes = self._allowed = self._on_line = self._peak = 0
        self._line: set[P] = set()
        self._winning_move: P | None = None
        """That of the position whose search ended last, if the player to move has one."""

    def prove(self, position: P, nodes: int = INFINITE) -> Proof[P]:
        self._nodes = self._on_line = self._peak = 1
        self._allowed, self._line = nodes, set()
        outcome = self.game.outcome(position)
        if outcome is not None:
            return Proof(bool(outcome), 1, 1)
        stack = [self._descend(position, INFINITE, INFINITE)]  # a line may outgrow Python's stack
        try:
            while stack:
                if deeper := next(stack[-1], None):
                    stack.append(self._descend(*deeper))
                else:
                    stack.pop()
        except _Exhausted:
            return Proof(None, self._nodes, self._peak)
        return Proof(not self._table[position][0], self._nodes, self._peak, self._winning_move)

    def _descend(
        self, position: P, proof_limit: int, disproof_limit: int
    ) -> Iterator[tuple[P, int, int]]:
        """Search until the proof or disproof number reaches its limit, and store both.

        It yields each successor that must be searched first, with the limits for that.
        For the player to move, ``costs`` are the numbers for winning by each move, of which the
        least counts, and ``risks`` those for each move failing, which add up.
        """
        if self._nodes >= self._allowed:
            raise _Exhausted
        attacks = self.game.attacker_moves(position)
        mine, theirs = (0, 1) if attacks else (1, 0)
        cost_limit, risk_limit = (proof_limit, disproof_limit)[:: 1 if attacks else -1]
        successors = self.game.successors(position)
        self._line.add(position)
        if self._nodes > NODES_BEFORE_CYCLES and not self._line.isdisjoint(successors):
            raise CycleFound(self._nodes, self._peak)
        began = self._nodes
        self._on_line += len(successors)
        self._make_room()
        costs, risks = [], []
        for successor in successors:
            self._nodes += 1
            known = self._table.get(successor) or first_numbers(self.game, successor)
            costs.append(known[mine])
            risks.append(known[theirs])
            if not costs[-1]:
                break

        while True:
            cost = min(costs, default=INFINITE)
            risk = min(sum(risks), INFINITE - 1) if cost else INFINITE
            if cost >= cost_limit or risk >= risk_limit:
                break
            best = costs.index(cost)
            rival = min(costs[:best] + costs[best + 1 :], default=INFINITE)
            # Running a quarter past the rival spares most of the switching to and fro.
            limits = min(cost_limit, rival + rival // 4 + 1), risk_limit - risk + risks[best]
            yield successors[best], limits[mine], limits[theirs]
            found = self._table[successors[best]]
            costs[best], risks[best] = found[mine], found[theirs]

        proof, disproof = (cost, risk) if attacks else (risk, cost)
        self._on_line -= len(successors)
        work = self._table.get(position, (0, 0, 0))[2] + self._nodes - began
        self._table[position] = proof, disproof, work
        self._line.discard(position)
        self._winning_move = None if cost else successors[costs.index(0)]

    def _make_room(self) -> None:
        room = self._memory - self._on_line
        if room < 0:
            raise _Exhausted
        if len(self._table) > room:
            ranked = sorted(self._table.items(), key=lambda entry: -entry[1][2])
            self._table = dict(ranked[: room // 2])
        self._peak = max(self._peak, self._on_line + len(self._table))
