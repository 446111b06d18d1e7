"""A tree decomposition of a board's junction graph, and the way through it to any tile.

Each node of the tree is a *bag*: a set of junctions for the ghosts to stand on together.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pacman_tui.game.settings import Rules
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import Corridor, trace
from pacman_tui.strategy.intent import BagTree
from pacman_tui.strategy.team import CorridorGraph, Team, link
from pacman_tui.treewidth.decomposition import Decomposition


class Branch(NamedTuple):
    """The part of a tree that lies beyond one of its edges."""

    height: int
    """The number of bags on the branch's longest path away from that edge."""
    largest_bag: int


@dataclass(frozen=True)
class BoardTree(BagTree):
    """A tree of bags, with the board's junctions and corridors. Any bag can serve as the root."""

    graph: CorridorGraph = field(repr=False, compare=False)

    @classmethod
    def of(cls, board: Board, junctions: Collection[Tile], given: Decomposition[Tile]) -> BoardTree:
        """Build from a user's tree of bags, rooted at its first bag that is not empty."""
        neighbours: list[list[int]] = [[] for _ in given.bags]
        for one, other in given.tree:
            neighbours[one].append(other)
            neighbours[other].append(one)
        order = [next((index for index, bag in enumerate(given.bags) if bag), 0)]
        parents: list[int | None] = [None]
        for place, bag in enumerate(order):
            above = parents[place]
            below = [b for b in sorted(neighbours[bag]) if above is None or b != order[above]]
            order += below
            parents += [place] * len(below)
        bags = tuple(tuple(sorted(given.bags[bag], key=reading_order)) for bag in order)
        return cls(bags, tuple(parents), link(trace(board.neighbours, set(junctions))))

    def ghosts_needed(self, rules: Rules) -> int:
        """The ghosts this tree needs: enough to fill any bag, and to trap Pac-Man in a corridor."""
        largest = max(map(len, self.bags))
        return max(largest, Team(rules, largest, largest).pincer if self._corridors else 1)

    def shared(self, bag: int, parent: int | None) -> list[Tile]:
        """The junctions in both ``bag`` and ``parent``, where ghosts stay put between the two."""
        return [] if parent is None else [t for t in self.bags[bag] if t in self.bags[parent]]

    def branch(self, bag: int, parent: int | None) -> Branch:
        """The height and largest bag size of the branch at ``bag``, away from ``parent``."""
        known = self._branches
        if (bag, parent) not in known:
            for here, before in reversed(self.beyond(bag, parent)):
                nexts = [known[near, here] for near in self.neighbours(here) if near != before]
                known[here, before] = Branch(
                    1 + max((branch.height for branch in nexts), default=0),
                    max([len(self.bags[here]), *(branch.largest_bag for branch in nexts)]),
                )
        return known[bag, parent]

    def corridor(self, tile: Tile) -> Corridor:
        """The corridor that a tile lies in, ends included, or a junction alone."""
        return self._corridors.get(tile) or (tile,)

    def home(self, tile: Tile) -> int:
        """A bag that holds this junction, or both ends of this tile's corridor."""
        corridor = self.corridor(tile)
        return max(self._first_bags[corridor[0]], self._first_bags[corridor[-1]])

    def toward(self, bag: int, tile: Tile) -> int | None:
        """The neighbouring bag on a tile's side, or None if the tile is within this bag."""
        corridor = self.corridor(tile)
        if corridor[0] in self.bags[bag] and corridor[-1] in self.bags[bag]:
            return None
        begins, sizes = self._spans
        at = begins[self.home(tile)]
        below = (c for c in self.children[bag] if 0 <= at - begins[c] < sizes[c])
        return next(below, self.parents[bag])

    def sides(self, bag: int, tiles: Iterable[Tile]) -> dict[int, set[Tile]]:
        """Group the tiles that lie outside a bag by the neighbouring bag that leads to them."""
        sides: dict[int, set[Tile]] = {}
        for tile in tiles:
            if (side := self.toward(bag, tile)) is not None:
                sides.setdefault(side, set()).add(tile)
        return sides

    def border(self, corridor: Corridor, cut: Collection[Tile]) -> set[Tile]:
        """The junctions of ``cut`` that can be reached from a corridor without passing another."""
        reached = {corridor[0], corridor[-1]}
        waiting = list(reached)
        for junction in waiting:
            if junction not in cut:
                fresh = [near for near in self.graph[junction] if near not in reached]
                reached.update(fresh)
                waiting += fresh
        return reached.intersection(cut)

    @cached_property
    def _branches(self) -> dict[tuple[int, int | None], Branch]:
        return {}

    @cached_property
    def _corridors(self) -> dict[Tile, Corridor]:
        corridors = (
            corridor
            for out in self.graph.values()
            for corridor in out.values()
            if corridor[0] < corridor[-1]
        )
        return {tile: corridor for corridor in corridors for tile in corridor[1:-1]}

    @cached_property
    def _first_bags(self) -> dict[Tile, int]:
        return {tile: bag for bag in reversed(range(len(self.bags))) for tile in self.bags[bag]}

    @cached_property
    def _spans(self) -> tuple[list[int], list[int]]:
        """Where each bag's subtree begins in a depth-first listing, and its size."""
        begins, sizes = [0] * len(self.bags), [1] * len(self.bags)
        for bag in reversed(range(len(self.bags))):
            sizes[bag] += sum(sizes[child] for child in self.children[bag])
        for bag, children in enumerate(self.children):
            at = begins[bag] + 1
            for child in children:
                begins[child], at = at, at + sizes[child]
        return begins, sizes
