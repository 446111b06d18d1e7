"""Tests for a tree decomposition of a given width, by Tamaki's search (ESA 2017).

Some best decomposition has only *potential maximal cliques* as bags (Bouchitté and Todinca): no
part of the graph minus the bag touches the whole bag, and any two of its vertices are adjacent or
touch a common part. The search builds such bags from the leaves upward, and only ever from blocks
that it has already cleared, so it does little on a width that is too small.

- A *block* is a connected set whose neighbours, its guards, form a minimal separator. It is
  *cleared* by a bag that holds its guards and leaves only cleared blocks inside it.
- A *front* is a bag in the making: the guards of some cleared blocks, all of which touch one
  further part, the *rest*. It grows by another cleared block's guards, or by one guard's
  neighbours in the rest, until no such part is left.

The largest cleared block is grown first. When the width is enough, that usually sweeps across the
graph without much search.

The search is Tamaki's *positive-instance-driven* one. *Searchers* hunt a robber on the graph: it
takes the treewidth plus one, or perhaps one fewer if they may *slide* along single edges.
"""

from collections.abc import Sequence
from heapq import heappop, heappush

from pacman_tui.treewidth.bits import Block, SetIndex, components, members
from pacman_tui.treewidth.budget import Budget, Task
from pacman_tui.treewidth.graph import SINGLE, Graph

Parts = tuple[Block, ...]
"""The components that are left when a bag or a front is taken away."""
_LARGEST_COMPONENT = 2000


class TooLarge(Exception):
    """The search would need more memory than it may take."""


class BlockSearch:
    """Looks for a decomposition of a connected graph with bags of at most ``width + 1``.

    ``slides`` gives each vertex's single edges, along which a searcher may slide. With it, every
    bag of that full size must hold such an edge, whose ends touch no common part of the rest.
    """

    def __init__(
        self, adjacent: Sequence[int], width: int, slides: Sequence[int] | None, budget: Budget
    ) -> None:
        size = len(adjacent)
        self._adjacent = adjacent
        self._width = width
        self._slides = slides
        self._budget = budget
        self._everything = (1 << size) - 1
        self._steps = 1 + size // 20  # the cost of splitting the graph at one bag
        self._cleared: dict[int, int] = {}  # block -> the bag that clears it
        self._queue: list[tuple[int, int, int, Parts]] = []  # -size, block, guards, other parts
        self._waiting: dict[int, list[tuple[int, Parts]]] = {}  # block -> bags
        self._seen: set[int] = set()
        self._fronts: list[tuple[int, int, Parts]] = []  # rest, front, other parts
        self._rests: set[int] = set()
        self._index = SetIndex(size, width + 1)  # of the fronts

    def run(self) -> Task[list[int] | None]:
        """An elimination order of the width asked for, or None if there is none."""
        adjacent, everything = self._adjacent, self._everything
        for vertex, near in enumerate(adjacent):
            if near.bit_count() <= self._width:
                self._budget.spend(self._steps)
                bag = near | 1 << vertex
                self._try_bag(bag, bag, tuple(components(adjacent, everything ^ bag)))
        capacity = self._budget.memory // (240 + len(adjacent))
        while self._queue and everything not in self._cleared:
            self._grow(*heappop(self._queue)[1:])
            if len(self._seen) + 2 * len(self._fronts) > capacity:
                raise TooLarge
            yield
        return self._order() if everything in self._cleared else None

    def _grow(self, block: int, guards: int, outside: Parts) -> None:
        """Try every bag and front that can be made from a block that has just been cleared."""
        adjacent, seen, fronts = self._adjacent, self._seen, self._fronts
        spend, steps = self._budget.spend, self._steps
        for bag, parts in self._waiting.pop(block, ()):
            self._settle(bag, parts)
        joinable = members(self._index.with_room_for(guards))
        spend(3 + len(joinable) * (8192 + len(fronts)) // 131072)
        for index in joinable:
            rest, front, behind = fronts[index]
            bag = front | guards
            if block & ~rest or bag == guards or bag in seen:
                continue
            seen.add(bag)
            spend(steps)
            ahead = components(adjacent, rest & ~(block | bag))
            parts = (*behind, (block, guards), *ahead)
            full = [part for part, near in ahead if near == bag]
            if not full:
                self._try_bag(bag, bag ^ guards, parts)
            elif bag.bit_count() <= self._width:
                for part in full:
                    self._open(part, bag, parts)
        for part, near in outside:
            if near == guards:
                self._open(part, guards, (*outside, (block, guards)))

    def _open(self, rest: int, front: int, parts: Parts) -> None:
        """Record a front, and try each bag made of it and one guard's neighbours in the rest."""
        if rest in self._rests:
            return
        self._rests.add(rest)
        self._budget.spend(2)
        adjacent, seen = self._adjacent, self._seen
        behind = tuple([part for part in parts if part[0] != rest])
        self._fronts.append((rest, front, behind))
        self._index.add(guards := members(front))
        for vertex in guards:
            bag = front | adjacent[vertex] & rest
            if bag.bit_count() > self._width + 1 or bag in seen:
                continue
            # No part of the rest will touch this guard, so it must reach the others from behind.
            reached = adjacent[vertex] | 1 << vertex
            for _, near in behind:
                if near >> vertex & 1:
                    reached |= near
            if not front & ~reached:
                seen.add(bag)
                self._budget.spend(self._steps)
                self._try_bag(bag, bag, (*behind, *components(adjacent, rest & ~bag)))

    def _try_bag(self, bag: int, doubtful: int, parts: Parts) -> None:
        """Keep ``bag`` if it is a potential maximal clique and, if ``slides`` asks, allows a slide.

        ``parts`` are the components of the graph minus the bag, each with its neighbours. Only the
        vertices in ``doubtful`` are tested, as the others are known to touch a common part.
        """
        slides = self._slides if bag.bit_count() > self._width else None
        held = slides is None
        while doubtful:
            vertex = doubtful.bit_length() - 1
            covered = bit = 1 << vertex
            doubtful ^= bit
            for _, near in parts:
                if near & bit:
                    covered |= near
            if bag & ~(covered | self._adjacent[vertex]):
                return
            if slides and slides[vertex] & bag & ~covered:
                held = True
        if held:
            self._settle(bag, parts)
            for part, _ in parts:
                if part not in self._cleared:
                    self._waiting.setdefault(part, []).append((bag, parts))

    def _settle(self, bag: int, parts: Parts) -> None:
        """Record and queue each block that ``bag`` clears, as all the parts inside are cleared."""
        cleared = self._cleared
        needed = 0
        for part, near in parts:
            if part not in cleared:
                needed |= near
        if not needed:
            cleared.setdefault(self._everything, bag)
            return
        for _, guards in parts:
            if not needed & ~guards:
                block = bag ^ guards
                for part, near in parts:
                    if near & ~guards:
                        block |= part
                if block not in cleared:
                    cleared[block] = bag
                    outside = tuple([part for part in parts if not part[0] & block])
                    heappush(self._queue, (-block.bit_count(), block, guards, outside))

    def _order(self) -> list[int]:
        """The elimination order given by the bags that cleared the whole graph."""
        order = []
        blocks = [self._everything]
        for block in blocks:
            self._budget.spend(self._steps)
            bag = self._cleared[block]
            parts = components(self._adjacent, self._everything ^ bag)
            order += sorted(members(bag & block), key=lambda v: self._slid_to(v, bag, parts))
            blocks += [part for part, _ in parts if part & block]
        return order[::-1]

    def _slid_to(self, vertex: int, bag: int, parts: list[Block]) -> bool:
        ways = self._slides[vertex] & bag if self._slides else 0
        for _, near in parts:
            if near >> vertex & 1:
                ways &= ~near
        return ways != 0


def clearing_order(graph: Graph, team: int, budget: Budget) -> Task[list[int] | None]:
    """An elimination order by which at most ``team`` searchers catch the robber, or None."""
    budget.spend(1 + len(graph) // 4)
    graph = graph.copy()
    order = graph.reduce(team, budget)
    for part in graph.components():
        if len(part) > _LARGEST_COMPONENT:
            raise TooLarge
        bits = {vertex: 1 << index for index, vertex in enumerate(part)}
        adjacent, slides = [], []
        for vertex in part:
            near = graph.around[vertex]
            budget.spend(1 + len(near) // 16)
            adjacent.append(sum(bits[other] for other in near))
            slides.append(sum(bits[other] for other in near if near[other] == SINGLE))
        if any(slides):
            found = yield from BlockSearch(adjacent, team, slides, budget).run()
        else:
            found = yield from BlockSearch(adjacent, team - 1, None, budget).run()
        if found is None:
            return None
        order += [part[index] for index in found]
    return order
