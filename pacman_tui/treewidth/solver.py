"""Treewidth, with an elimination order for the upper bound and zones for the lower."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import Generic

from pacman_tui.treewidth.bits import components, members
from pacman_tui.treewidth.blocks import BlockSearch
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget, OutOfBudget
from pacman_tui.treewidth.decomposition import V


@dataclass(frozen=True)
class Solution(Generic[V]):
    bounds: Bounds
    order: tuple[V, ...]
    zones: tuple[frozenset[V], ...]


def decide(
    zones: list[frozenset[V]], edges: list[tuple[V, V]], width: int, sliding: bool, budget: Budget
) -> list[int] | None:
    index = {vertex: i for i, zone in enumerate(zones) for vertex in zone}
    adjacent, doubled = [0] * len(zones), [0] * len(zones)
    for one, other in edges:
        if one in index and other in index and index[one] != index[other]:
            for i, j in (index[one], index[other]), (index[other], index[one]):
                doubled[i] |= adjacent[i] & 1 << j
                adjacent[i] |= 1 << j
    order = []
    for part, _ in components(adjacent, (1 << len(zones)) - 1):
        own = members(part)
        budget.spend(len(own) ** 2 // 50)
        place = {v: 1 << i for i, v in enumerate(own)}
        local = [sum(place[u] for u in members(adjacent[v])) for v in own]
        slides = [sum(place[u] for u in members(adjacent[v] ^ doubled[v])) for v in own]
        found = BlockSearch(local, width, slides if sliding else None, budget).run()
        if found is None:
            return None
        order += [own[i] for i in found]
    return order


def shrink(
    zones: list[frozenset[V]], edges: list[tuple[V, V]], width: int, sliding: bool, budget: Budget
) -> tuple[frozenset[V], ...]:
    with suppress(OutOfBudget):
        for one, other in edges:
            pair = [zone for zone in zones if one in zone or other in zone]
            merged = [zone for zone in zones if zone not in pair] + [frozenset().union(*pair)]
            if len(pair) == 2 and decide(merged, edges, width, sliding, budget) is None:
                zones = merged
    return tuple(zones)


def improve(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Iterator[Solution[V]]:
    names, edges, budget = list(vertices), list(edges), budget or Budget()
    index = {name: i for i, name in enumerate(names)}
    graph: dict[int, set[int]] = {i: set() for i in range(len(names))}
    for one, other in edges:
        if one != other:
            graph[index[one]].add(index[other])
            graph[index[other]].add(index[one])
    heap = [(len(around), v) for v, around in graph.items()]
    heapify(heap)
    upper, sequence = -1, []
    while heap:
        degree, v = heappop(heap)
        if v in graph and degree == len(graph[v]):
            around = graph.pop(v)
            upper = max(upper, degree)
            sequence.append(names[v])
            for u in around:
                graph[u] |= around
                graph[u] -= {u, v}
                heappush(heap, (len(graph[u]), u))
    order, lower = tuple(sequence), min(upper, 0)
    single = [frozenset([name]) for name in names]
    yield Solution(Bounds(lower, upper), order, tuple(single[:1]))
    with suppress(OutOfBudget):
        while lower < upper:
            found = decide(single, edges, lower, False, budget)
            if found is None:
                lower += 1
            else:
                upper, order = lower, tuple(names[i] for i in found)
        if lower > 0:
            proof = shrink(single, edges, lower - 1, False, budget) if zones else tuple(single)
            yield Solution(Bounds(lower, upper), order, proof)


def solve(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Solution[V]:
    *_, best = improve(vertices, edges, budget, zones=zones)
    return best
