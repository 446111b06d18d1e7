"""Proof-number search: who wins one position of a game, found without solving all the others.

A position's *proof number* is the fewest unexplored positions that must turn out won for it to be
won, and its *disproof number* the fewest that must turn out lost. Each step explores a position
that counts towards both numbers of the start. PN and PN² keep a tree in memory, and PN* a table.
Won and lost are from the side of the *attacker*, one of the two players.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Generic

from pacman_tui.errors import TooCostly
from pacman_tui.search.game import DRAW, INFINITE, Game, P, attractor

_NODES_BEFORE_CYCLES = 10_000
"""A search looks for repeated positions only after so many nodes, as it may win sooner."""
_POSITION = attrgetter("position")


@dataclass(frozen=True)
class Budget:
    """The limits of one proof search."""

    nodes: int = INFINITE
    """How many positions may be generated. The search stops soon after passing this number."""
    memory: int = INFINITE
    """The most positions that the search may hold in memory at one time."""


UNLIMITED = Budget()


@dataclass(frozen=True)
class Proof(Generic[P]):
    """What a proof search found, and what it cost."""

    wins: bool | None
    """Whether the attacker wins. None if the budget ran out: that disproves nothing."""
    nodes: int
    peak: int
    """The most positions that the search held in memory at one time."""
    move: P | None = None
    """The position to move to, keeping the win or the draw. None if the mover has lost."""
    draw: bool | None = None
    """Whether neither player can force a win. None if the budget ran out."""


def pn_search(game: Game[P], position: P, budget: Budget = UNLIMITED) -> Proof[P]:
    """Plain proof-number search (PN). It gives up when its tree outgrows the memory."""
    return _win_draw_or_loss(partial(_tree_search, two_levels=False), game, position, budget)


def pn2_search(game: Game[P], position: P, budget: Budget = UNLIMITED) -> Proof[P]:
    """PN² search: judge each leaf by a PN search of its own, and keep only the leaf's children.

    That search may grow as large as the kept tree, so a memory of M stands for about M² nodes.
    """
    return _win_draw_or_loss(partial(_tree_search, two_levels=True), game, position, budget)


def pn_star_search(game: Game[P], position: P, budget: Budget = UNLIMITED) -> Proof[P]:
    """PN*: proof-number search run depth first. To ask about many positions, keep a `Prover`."""
    return _win_draw_or_loss(_table_search, game, position, budget)


def _tree_search(game: Game[P], position: P, budget: Budget, two_levels: bool) -> Proof[P]:
    tree = _Tree(game, budget)
    tree.grow(root := _Node(game, position), tree.probe if two_levels else tree.expand)
    wins = not root.proof if root.solved else None
    has_move = root.children and wins == game.attacker_moves(position)
    move = tree.best_child(root).position if has_move else None
    return Proof(wins, tree.nodes, tree.peak, move)


def _table_search(game: Game[P], position: P, budget: Budget) -> Proof[P]:
    return Prover(game, budget.memory).prove(position, budget.nodes)


Search = Callable[[Game[P], P, Budget], Proof[P]]


def _win_draw_or_loss(search: Search[P], game: Game[P], position: P, budget: Budget) -> Proof[P]:
    """Search for the attacker's win, then, if none exists and draws occur, for the defender's."""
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
    """A view of a game that asks whether one chosen player wins. A draw counts as his loss."""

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
        """Run a search on this game. If positions repeat, finish with `attractor` instead."""
        try:
            return search(self, position, budget)
        except _CycleFound as cycle:
            self.may_draw, nodes, peak = True, cycle.nodes, cycle.peak
        held = max(min(budget.nodes - nodes, budget.memory), 0)
        try:
            solution = attractor(self, [position], held)
        except TooCostly:
            return Proof(None, nodes + held, max(peak, held))
        wins, held = position in solution.distance, len(solution.distance) + len(solution.safe)
        move = solution.strategy[position] if wins == bool(self.attacker_moves(position)) else None
        return Proof(wins, nodes + held, max(peak, held), move)


class _CycleFound(Exception):
    """A proof search has met a position twice on one line of play, and might never end."""

    def __init__(self, nodes: int, peak: int) -> None:
        self.nodes, self.peak = nodes, peak


def _first_numbers(game: Game[P], position: P) -> tuple[int, int]:
    """The proof and disproof numbers of a position that has not been explored yet."""
    outcome = game.outcome(position)
    if outcome is not None:
        return (0, INFINITE) if outcome else (INFINITE, 0)
    return game.move_counts(position)


class _Node(Generic[P]):
    __slots__ = ("children", "disproof", "position", "proof")

    def __init__(self, game: Game[P], position: P) -> None:
        self.position = position
        self.proof, self.disproof = _first_numbers(game, position)
        self.children: tuple[_Node[P], ...] = ()

    @property
    def solved(self) -> bool:
        return not (self.proof and self.disproof)


class _Tree(Generic[P]):
    """Grows a PN search tree and counts its nodes. It frees solved subtrees, and merges none."""

    def __init__(self, game: Game[P], budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.nodes = self.held = self.peak = 1

    def grow(self, top: _Node[P], expand: Callable[[_Node[P]], bool], stop: int = INFINITE) -> None:
        """Search below ``top`` until it is solved, a budget ends or ``stop`` nodes are made."""
        path = [top]
        while not top.solved and self.nodes < min(stop, self.budget.nodes):
            while path[-1].children:
                path.append(self.best_child(path[-1]))
            if self.nodes > _NODES_BEFORE_CYCLES and path[-1].position in map(_POSITION, path[:-1]):
                raise _CycleFound(self.nodes, self.peak)
            if not expand(path[-1]):
                return
            self._update(path[-1])
            # Above a node whose numbers stay the same, the way to the next leaf stays the same.
            while len(path) > 1:
                if (node := path.pop()).solved:
                    self._prune(node)
                if not self._update(path[-1]):
                    break

    def expand(self, leaf: _Node[P]) -> bool:
        """Give a leaf its children, up to the first that wins, if there is room for them."""
        successors = self.game.successors(leaf.position)
        if self.held + len(successors) > self.budget.memory:
            return False
        attacks, children = self.game.attacker_moves(leaf.position), []
        for successor in successors:
            children.append(child := _Node(self.game, successor))
            if not (child.proof if attacks else child.disproof):
                break
        leaf.children = tuple(children)
        self.nodes += len(children)
        self.held += len(children)
        self.peak = max(self.peak, self.held)
        return True

    def probe(self, leaf: _Node[P]) -> bool:
        """Expand a leaf as PN² does: search below it, then keep only its children's numbers."""
        self.grow(leaf, self.expand, self.nodes + self.held)
        for child in leaf.children:
            self._prune(child)
        return leaf.solved or bool(leaf.children)

    def best_child(self, node: _Node[P]) -> _Node[P]:
        if self.game.attacker_moves(node.position):
            return min(node.children, key=lambda child: child.proof)
        return min(node.children, key=lambda child: child.disproof)

    def _update(self, node: _Node[P]) -> bool:
        """Work out an expanded node's numbers from its children's. True if they changed."""
        proofs = [child.proof for child in node.children]
        disproofs = [child.disproof for child in node.children]
        before = node.proof, node.disproof
        if self.game.attacker_moves(node.position):
            node.proof, node.disproof = min(proofs, default=INFINITE), min(sum(disproofs), INFINITE)
        else:
            node.proof, node.disproof = min(sum(proofs), INFINITE), min(disproofs, default=INFINITE)
        return before != (node.proof, node.disproof)

    def _prune(self, node: _Node[P]) -> None:
        below, node.children = list(node.children), ()
        for child in below:
            below.extend(child.children)
        self.held -= len(below)


class _Exhausted(Exception):
    """PN* has used up its nodes or its memory."""


class Prover(Generic[P]):
    """PN* for a game with no draws or cycles. It keeps what it learns for later calls.

    It stays below a position until the numbers there reach the limits at which PN would turn to a
    sibling. Only the current line must be held. A table remembers the rest; when that is full, the
    entries that took least work are dropped, which costs time but never changes an answer.
    """

    def __init__(self, game: Game[P], memory: int = INFINITE) -> None:
        self.game = game
        self._memory = memory
        self._table: dict[P, tuple[int, int, int]] = {}
        """For each position searched: its proof number, disproof number, and the nodes spent."""
        self._nodes = self._allowed = self._on_line = self._peak = 0
        self._line: set[P] = set()
        self._winning_move: P | None = None
        """In the position searched last, a move that wins for the player to move, if any does."""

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

        Yields each successor that must be searched first, with its two limits. ``costs`` holds the
        successors' proof numbers and ``risks`` their disproof numbers, or the reverse if the
        defender is to move.
        """
        if self._nodes >= self._allowed:
            raise _Exhausted
        attacks = self.game.attacker_moves(position)
        mine, theirs = (0, 1) if attacks else (1, 0)
        cost_limit, risk_limit = (proof_limit, disproof_limit)[:: 1 if attacks else -1]
        successors = self.game.successors(position)
        self._line.add(position)
        if self._nodes > _NODES_BEFORE_CYCLES and not self._line.isdisjoint(successors):
            raise _CycleFound(self._nodes, self._peak)
        began = self._nodes
        self._on_line += len(successors)
        self._make_room()
        costs, risks = [], []
        for successor in successors:
            self._nodes += 1
            known = self._table.get(successor) or _first_numbers(self.game, successor)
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
