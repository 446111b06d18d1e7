"""Upper bounds: quick elimination orders, and `Repair`, which improves one piece by piece.

Eliminating a vertex removes it and joins its neighbours. An order of all the vertices gives a tree
decomposition, with a bag for each vertex and its neighbours at that time.
Read backwards, the order tells *searchers* which vertices to occupy to *clear* the graph of a
robber. That takes a searcher for each vertex of a bag, or one fewer if one can slide along an edge.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import count

from pacman_tui.treewidth.blocks import clearing_order
from pacman_tui.treewidth.budget import Budget, Task
from pacman_tui.treewidth.decomposition import Decomposition
from pacman_tui.treewidth.graph import SINGLE, Graph

_COUNTED_DEGREE = 12  # above this, counting a vertex's fill costs more than it tells
_LARGEST_DEGREE = 300  # above this, the fill would take too much memory


def team_for(graph: Graph, order: Sequence[int]) -> int:
    """How many searchers clear the graph by this elimination order, its last vertex first."""
    team = 0
    above: dict[int, int] = {}
    guards_of: dict[int, set[int]] = {}
    for vertex in order:
        near = graph.around[vertex]
        guards = set()
        below = []
        above[vertex] = vertex
        for other in near:
            if other not in above:
                guards.add(other)
                continue
            while above[other] != other:
                above[other] = other = above[above[other]]
            if other != vertex:
                above[other] = vertex
                below.append(guards_of.pop(other))
        slides = SINGLE in near.values() and any(
            near[guard] == SINGLE and not any(guard in held for held in below) for guard in guards
        )
        for held in below:
            if len(held) > len(guards):
                guards, held = held, guards
            guards |= held
        guards.discard(vertex)
        guards_of[vertex] = guards
        if len(guards) >= team:
            team = len(guards) + (not slides)
    return team


def sweep(graph: Graph) -> list[int]:
    """An elimination order that crosses each component from end to end. It suits open rooms."""
    return [
        vertex for part in graph.components() for vertex in reversed(graph.component_of(part[-1]))
    ]


def least_fill(graph: Graph, team: int, budget: Budget) -> Task[list[int] | None]:
    """The order that always eliminates the vertex which adds fewest edges.

    None if it would take more than ``team`` searchers.
    """
    graph = graph.copy()
    around = graph.around
    team = min(team, _LARGEST_DEGREE)

    def rank(vertex: int) -> tuple[bool, int, int, int]:
        near = around[vertex].keys()
        degree = len(near)
        fill = degree * (degree - 1)
        if degree <= _COUNTED_DEGREE:
            for other in near:
                fill -= len(near & around[other].keys())
        return degree > team or graph.cost(vertex) > team, fill, degree, vertex

    ranks = {}
    for vertex in around:
        budget.spend(1)
        ranks[vertex] = rank(vertex)
    heap = list(ranks.values())
    heapify(heap)
    order = []
    while around:
        entry = heappop(heap)
        too_costly, _, degree, vertex = entry
        if ranks[vertex] is not entry:
            continue
        if too_costly:
            return None
        budget.spend(1 + degree + degree * degree // 64)
        order.append(vertex)
        for other in graph.eliminate(vertex):
            ranks[other] = rank(other)
            heappush(heap, ranks[other])
        yield
    return order


class Repair:
    """A tree decomposition that shrinks an oversized bag by solving the bags round it exactly."""

    def __init__(self, graph: Graph, order: list[int], budget: Budget) -> None:
        self._graph = graph
        self._budget = budget
        self._bags: dict[int, frozenset[int]] = {}
        self._links: dict[int, list[int]] = {}
        self._names = count()
        self._add(graph, order)

    def fit(self, team: int) -> Task[bool]:
        """Shrink every bag until ``team`` searchers can hold it.

        Gives up and returns False if that means solving over three quarters of the graph exactly.
        """
        self._budget.spend(len(self._bags) // 4)
        for node in [node for node in self._bags if not self._fits(node, team)]:
            size = team + 10
            while node in self._bags:
                region, vertices = self._region(node, size, team)
                if 4 * len(vertices) > 3 * len(self._graph):
                    return False
                yield from self._solve(region, vertices, team)
                size = len(vertices) * 4 // 3
        return True

    def order(self) -> list[int]:
        """An elimination order that needs no more searchers than the bags do."""
        order: list[int] = []
        placed: set[int] = set()
        nodes = [next(iter(self._bags))]
        known = set(nodes)
        for node in nodes:
            self._budget.spend(2)
            own = sorted(self._bags[node] - placed)
            order += sorted(own, key=lambda vertex: self._slid_to(vertex, node))
            placed.update(own)
            nodes += [other for other in self._links[node] if other not in known]
            known.update(self._links[node])
        return order[::-1]

    def _slid_to(self, vertex: int, node: int) -> bool:
        """Whether a searcher can slide to ``vertex``, by an edge that only this bag holds."""
        near = self._graph.around[vertex]
        return any(
            near.get(other) == SINGLE
            and not any({vertex, other} <= self._bags[link] for link in self._links[node])
            for other in self._bags[node]
        )

    def _fits(self, node: int, team: int) -> bool:
        bag = self._bags[node]
        return len(bag) <= team or (
            len(bag) == team + 1 and any(self._slid_to(vertex, node) for vertex in bag)
        )

    def _region(self, start: int, size: int, team: int) -> tuple[set[int], set[int]]:
        """A subtree round the bag ``start`` with ``size`` vertices, as its bags and vertices.

        It grows first across the tree edges whose two bags share most.
        """
        region: set[int] = set()
        vertices: set[int] = set()
        border = [(-team, 0, start)]
        while border and (len(vertices) < size or -border[0][0] >= team):
            self._budget.spend(1)
            _, distance, node = heappop(border)
            bag = self._bags[node]
            region.add(node)
            vertices |= bag
            for other in self._links[node]:
                if other not in region:
                    heappush(border, (-len(bag & self._bags[other]), distance + 1, other))
        return region, vertices

    def _solve(self, region: set[int], vertices: set[int], team: int) -> Task[None]:
        """Replace the bags ``region`` by ones that ``team`` searchers can hold, if such exist."""
        bags, links = self._bags, self._links
        torso = self._graph.induced(sorted(vertices))
        outside = {
            other: bags[node] & bags[other]
            for node in sorted(region)
            for other in links[node]
            if other not in region
        }
        for separator in outside.values():
            self._budget.spend(len(separator))
            torso.make_clique(sorted(separator))
        order = yield from clearing_order(torso, team, self._budget)
        if order is None:
            return
        for node in region:
            del bags[node], links[node]
        nodes = self._add(torso, order)
        for other, separator in outside.items():
            node = next(node for node in nodes if separator <= bags[node])
            links[node].append(other)
            links[other] = [node if link in region else link for link in links[other]]

    def _add(self, graph: Graph, order: list[int]) -> list[int]:
        self._budget.spend(2 * len(graph))
        edges = [(v, u) for v, near in graph.around.items() for u in near if v < u]
        decomposition = Decomposition.from_order(graph.around, edges, order)
        nodes = [next(self._names) for _ in decomposition.bags]
        for node, bag in zip(nodes, decomposition.bags, strict=True):
            self._bags[node], self._links[node] = bag, []
        for parent, child in decomposition.tree:
            self._links[nodes[parent]].append(nodes[child])
            self._links[nodes[child]].append(nodes[parent])
        return nodes
