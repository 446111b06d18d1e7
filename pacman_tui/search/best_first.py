"""Proof-number search on a tree held in memory: plain PN, and the two-level PN².

A node's proof number is the fewest leaves that must turn out won for it to be won, and its disproof
number the fewest that must turn out lost. Each step expands a leaf that counts towards both at the
root. Transpositions are not merged, and a solved node's subtree is freed at once.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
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

_POSITION = attrgetter("position")


def pn_search(game: Game[P], position: P, budget: Budget = UNLIMITED) -> Proof[P]:
    """Plain PN. It gives up when the tree outgrows the memory."""
    return win_draw_or_loss(
        lambda *given: _Tree(*given).prove(two_levels=False), game, position, budget
    )


def pn2_search(game: Game[P], position: P, budget: Budget = UNLIMITED) -> Proof[P]:
    """PN²: each leaf is judged by a PN search of its own, of which only the top is kept.

    That search may grow as large as the kept tree, so a memory of M stands for about M² nodes.
    """
    return win_draw_or_loss(
        lambda *given: _Tree(*given).prove(two_levels=True), game, position, budget
    )


class _Node(Generic[P]):
    __slots__ = ("children", "disproof", "position", "proof")

    def __init__(self, game: Game[P], position: P) -> None:
        self.position = position
        self.proof, self.disproof = first_numbers(game, position)
        self.children: tuple[_Node[P], ...] = ()

    @property
    def solved(self) -> bool:
        return not (self.proof and self.disproof)


class _Tree(Generic[P]):
    def __init__(self, game: Game[P], position: P, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self.root = _Node(game, position)
        self.nodes = self.held = self.peak = 1

    def prove(self, two_levels: bool) -> Proof[P]:
        root = self.root
        self.grow(root, self.probe if two_levels else self.expand)
        wins = not root.proof if root.solved else None
        move = None
        if root.children and wins == self.game.attacker_moves(root.position):
            move = self._most_proving(root).position
        return Proof(wins, self.nodes, self.peak, move)

    def grow(self, top: _Node[P], expand: Callable[[_Node[P]], bool], stop: int = INFINITE) -> None:
        """Search below ``top`` until it is solved, a budget ends or ``stop`` nodes are made."""
        path = [top]
        while not top.solved and self.nodes < min(stop, self.budget.nodes):
            while path[-1].children:
                path.append(self._most_proving(path[-1]))
            if self.nodes > NODES_BEFORE_CYCLES and path[-1].position in map(_POSITION, path[:-1]):
                raise CycleFound(self.nodes, self.peak)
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
        """Give a leaf its children, with the numbers that a second-level search finds for them."""
        self.grow(leaf, self.expand, self.nodes + self.held)
        for child in leaf.children:
            self._prune(child)
        return leaf.solved or bool(leaf.children)

    def _most_proving(self, node: _Node[P]) -> _Node[P]:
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
