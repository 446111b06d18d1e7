"""The solver's working graph, and the game of searchers against a robber that defines its task.

Searchers *clear* a multigraph by catching a robber who runs along its edges at any speed. One is
placed on any vertex, or *slides* to it along an edge that has no parallel. If every edge is doubled
nobody can slide, and the fewest who succeed are the treewidth plus one. So the solver counts
searchers throughout, and finds treewidth by doubling the edges.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable

from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.decomposition import V

SINGLE, DOUBLE = 1, 2


class Graph:
    """A loopless multigraph on integers that remembers how it was contracted.

    ``around[v][u]`` is SINGLE or DOUBLE: a third parallel edge changes nothing.
    """

    def __init__(self, around: dict[int, dict[int, int]]) -> None:
        self.around = around
        self._merges: list[tuple[int, int]] = []

    @classmethod
    def of(cls, vertices: Iterable[V], edges: Iterable[tuple[V, V]], sliding: bool) -> Graph:
        """The graph with these vertices numbered in order. Without ``sliding`` edges are DOUBLE."""
        index = {name: vertex for vertex, name in enumerate(dict.fromkeys(vertices))}
        around: dict[int, dict[int, int]] = {vertex: {} for vertex in index.values()}
        for first, second in edges:
            one, other = index[first], index[second]
            if one != other:
                near = around[one]
                near[other] = around[other][one] = (
                    SINGLE if sliding and other not in near else DOUBLE
                )
        return cls(around)

    def __len__(self) -> int:
        return len(self.around)

    def copy(self) -> Graph:
        twin = Graph({vertex: near.copy() for vertex, near in self.around.items()})
        twin._merges = self._merges.copy()
        return twin

    def induced(self, vertices: Iterable[int]) -> Graph:
        kept = dict.fromkeys(vertices)
        part = Graph({v: {u: n for u, n in self.around[v].items() if u in kept} for v in kept})
        part._merges = self._merges.copy()
        return part

    def cost(self, vertex: int) -> int:
        """How many searchers it takes to catch a robber who is shut in on ``vertex`` alone.

        That is a guard on each neighbour, and one more unless a guard can slide.
        """
        near = self.around[vertex]
        return len(near) + (SINGLE not in near.values())

    def make_clique(self, vertices: Collection[int]) -> None:
        """Join every two of ``vertices`` by a double edge."""
        clique = dict.fromkeys(vertices, DOUBLE)
        for vertex in vertices:
            near = self.around[vertex]
            near.update(clique)
            del near[vertex]

    def eliminate(self, vertex: int) -> Collection[int]:
        """Remove ``vertex``, join its neighbours to each other, and return them."""
        near = self.around.pop(vertex)
        for other in near:
            del self.around[other][vertex]
        self.make_clique(near)
        return near

    def contract(self, vertex: int, into: int) -> None:
        """Merge ``vertex`` into a neighbour, or delete an isolated one by passing it as both."""
        around = self.around
        for other, weight in around.pop(vertex).items():
            near = around[other]
            del near[vertex]
            if other != into:
                near[into] = around[into][other] = DOUBLE if into in near else weight
        self._merges.append((vertex, into))

    def best_merge(self, vertex: int) -> tuple[int, int]:
        """The best neighbour to contract ``vertex`` into, as (edges lost, neighbour).

        The edges lost are those that `eliminate` would add and this contraction does not.
        """
        around = self.around
        near = around[vertex]
        missing, best = 0, (0, 0, vertex)
        for one in near:
            beside = around[one]
            gain = 1
            for other, weight in near.items():
                if other != one and (present := beside.get(other, 0)) != DOUBLE:
                    missing += DOUBLE - present
                    gain += 1 if present else weight
            if gain >= best[0]:
                best = max(best, (gain, -len(beside), one))
        return missing // 2 - max(best[0] - 1, 0), best[2]

    def reduce(self, team: int, budget: Budget) -> list[int]:
        """Remove vertices that do not affect whether ``team`` searchers win; return them in order.

        The team can clear such a vertex last, so what is left is no easier. Removing it is also a
        contraction, so what is left is no harder. With double edges these are the vertices of low
        degree whose neighbours, or all but one, are joined to each other.
        """
        around = self.around
        removed = []
        waiting = dict.fromkeys(around)
        while waiting:
            vertex, _ = waiting.popitem()
            near = around[vertex]
            if len(near) > team or self.cost(vertex) > team:
                continue
            budget.spend(1 + len(near) ** 2 // 16)
            loss, into = self.best_merge(vertex)
            if not loss:
                self.contract(vertex, into)
                removed.append(vertex)
                for other in near:
                    waiting[other] = None
                    if len(around[other]) <= 4 * team:
                        waiting.update(dict.fromkeys(around[other]))
        return removed

    def component_of(self, start: int) -> list[int]:
        """The component of ``start``, nearest vertices first."""
        reached, known = [start], {start}
        for vertex in reached:
            for other in self.around[vertex]:
                if other not in known:
                    known.add(other)
                    reached.append(other)
        return reached

    def components(self) -> list[list[int]]:
        found = []
        known: set[int] = set()
        for vertex in self.around:
            if vertex not in known:
                found.append(self.component_of(vertex))
                known.update(found[-1])
        return found

    def zones(self) -> list[list[int]]:
        """For each vertex, the original vertices that were contracted to make it."""
        zones = {vertex: [vertex] for vertex in self.around}
        found = list(zones.values())
        for vertex, into in reversed(self._merges):
            if into in zones:
                zones[vertex] = zones[into]
                zones[into].append(vertex)
        return found
