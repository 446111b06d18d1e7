"""The sliding number: how many searchers it takes when they may also slide along edges."""

from collections.abc import Iterable

from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget, OutOfBudget
from pacman_tui.treewidth.decomposition import V
from pacman_tui.treewidth.solver import Solution, decide, shrink


def solve_sliding(
    vertices: Iterable[V],
    edges: Iterable[tuple[V, V]],
    treewidth: Solution[V],
    budget: Budget | None = None,
    *,
    zones: bool = True,
) -> Solution[V]:
    names, edges, budget = list(vertices), list(edges), budget or Budget()
    width = treewidth.bounds.upper
    known = Solution(
        Bounds(max(1, treewidth.bounds.lower), width + 1), treewidth.order, treewidth.zones
    )
    if known.bounds.exact or not treewidth.bounds.exact:
        return known
    single = [frozenset([name]) for name in names]
    try:
        found = decide(single, edges, width, True, budget)
    except OutOfBudget:
        return known
    if found is not None:
        return Solution(Bounds(width, width), tuple(names[i] for i in found), treewidth.zones)
    proof = shrink(single, edges, width, True, budget) if zones else tuple(single)
    return Solution(Bounds(width + 1, width + 1), treewidth.order, proof)
