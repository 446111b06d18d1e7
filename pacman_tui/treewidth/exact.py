"""Whether a team is enough for a graph, decided exactly."""

from pacman_tui.treewidth.blocks import BlockSearch, TooLarge
from pacman_tui.treewidth.budget import Budget, Task
from pacman_tui.treewidth.graph import SINGLE, Graph

_LARGEST_COMPONENT = 2000


def clearing_order(graph: Graph, team: int, budget: Budget) -> Task[list[int] | None]:
    """An elimination order that ``team`` can follow, or None if there is none."""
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
