"""The exact test of one width: Tamaki's positive-instance-driven search (ESA 2017)."""

from collections.abc import Sequence
from heapq import heappop, heappush

from pacman_tui.treewidth.bits import Block, components, members
from pacman_tui.treewidth.budget import Budget


class BlockSearch:
    def __init__(
        self, adjacent: Sequence[int], width: int, slides: Sequence[int] | None, budget: Budget
    ) -> None:
        self.adjacent = adjacent
        self.width = width
        self.slides = slides
        self.budget = budget
        self.everything = (1 << len(adjacent)) - 1
        self.cleared: dict[int, int] = {}
        self.queue: list[tuple[int, int, int]] = []
        self.seen: set[int] = set()
        self.waiting: dict[int, list[tuple[int, list[Block]]]] = {}
        self.fronts: list[tuple[int, int, list[Block]]] = []
        self.opened: set[int] = set()
        self.guarding = [0] * len(adjacent)
        self.room = [0] * (width + 2)

    def run(self) -> list[int] | None:
        for vertex, around in enumerate(self.adjacent):
            if around.bit_count() <= self.width:
                bag = around | 1 << vertex
                self._try_bag(bag, bag, components(self.adjacent, self.everything ^ bag))
        while self.queue and self.everything not in self.cleared:
            _, block, guards = heappop(self.queue)
            self._grow(block, guards)
        return self._order(self.everything) if self.everything in self.cleared else None

    def _grow(self, block: int, guards: int) -> None:
        adjacent, seen = self.adjacent, self.seen
        self.budget.spend(10)
        for bag, parts in self.waiting.pop(block, ()):
            self._settle(bag, parts)
        room = self.room[: guards.bit_count() + 1]
        for vertex in members(guards):
            held = self.guarding[vertex]
            room = [room[i] & held | room[i + 1] for i in range(len(room) - 1)]
        for index in members(room[0]):
            rest, front, behind = self.fronts[index]
            bag = front | guards
            if block & ~rest or bag in seen:
                continue
            seen.add(bag)
            self.budget.spend(3)
            ahead = components(adjacent, rest & ~(block | bag))
            parts = [*behind, (block, guards), *ahead]
            full = [part for part, around in ahead if around == bag]
            if not full:
                self._try_bag(bag, bag ^ guards, parts)
            elif bag.bit_count() <= self.width:
                for part in full:
                    self._open(part, bag, parts)
        parts = components(adjacent, self.everything ^ block ^ guards)
        for part, around in parts:
            if around == guards:
                self._open(part, guards, [*parts, (block, guards)])

    def _open(self, rest: int, front: int, parts: list[Block]) -> None:
        if rest in self.opened:
            return
        self.opened.add(rest)
        behind = [part for part in parts if part[0] != rest]
        bit = 1 << len(self.fronts)
        self.fronts.append((rest, front, behind))
        for spare in range(self.width + 2 - front.bit_count()):
            self.room[spare] |= bit
        for vertex in members(front):
            self.guarding[vertex] |= bit
            bag = front | self.adjacent[vertex] & rest
            if bag.bit_count() <= self.width + 1:
                self.budget.spend(3)
                self._try_bag(bag, bag, behind + components(self.adjacent, rest & ~bag))

    def _try_bag(self, bag: int, doubtful: int, parts: list[Block]) -> None:
        if any(around == bag for _, around in parts):
            return
        slides = self.slides if bag.bit_count() > self.width else None
        allowed = slides is None
        for vertex in members(doubtful):
            covered = bit = 1 << vertex
            for _, around in parts:
                if around & bit:
                    covered |= around
            if bag & ~(covered | self.adjacent[vertex]):
                return
            if slides and slides[vertex] & bag & ~covered:
                allowed = True
        if allowed:
            self._settle(bag, parts, True)

    def _settle(self, bag: int, parts: list[Block], new: bool = False) -> None:
        cleared = self.cleared
        needed = 0
        for part, around in parts:
            if part not in cleared:
                needed |= around
                if new:
                    self.waiting.setdefault(part, []).append((bag, parts))
        if not needed:
            cleared.setdefault(self.everything, bag)
            return
        for _, outlet in parts:
            if not needed & ~outlet:
                block = bag ^ outlet
                for part, around in parts:
                    if around & ~outlet:
                        block |= part
                size = block.bit_count()
                if block not in cleared and 2 * size + outlet.bit_count() <= len(self.adjacent):
                    cleared[block] = bag
                    heappush(self.queue, (-size, block, outlet))

    def _order(self, block: int) -> list[int]:
        bag = self.cleared[block]
        own = members(bag & block)
        if self.slides:
            slides = self.slides
            parts = components(self.adjacent, self.everything ^ bag)

            def stuck(vertex: int) -> bool:
                free = slides[vertex] & bag
                for _, around in parts:
                    if around >> vertex & 1:
                        free &= ~around
                return not free

            own.sort(key=stuck)
        below = components(self.adjacent, block & ~bag)
        return [vertex for part, _ in below for vertex in self._order(part)] + own
