"""The solver for a networkx graph, or anything that lists its vertices and edges like one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from pacman_tui.errors import InputError
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.decomposition import Decomposition, V
from pacman_tui.treewidth.solver import solve

_V_co = TypeVar("_V_co", covariant=True)


class _Network(Protocol[_V_co]):
    def nodes(self) -> Iterable[_V_co]: ...

    def edges(self) -> Iterable[tuple[_V_co, _V_co]]: ...


@dataclass(frozen=True)
class Result(Generic[V]):
    """Bounds on a graph's treewidth, and what proves them."""

    treewidth: Bounds
    decomposition: Decomposition[V]
    """Its width is ``treewidth.upper``."""
    zones: tuple[frozenset[V], ...]
    """Contracting each to a point, and dropping the rest, leaves treewidth ``treewidth.lower``."""


def check_time_limit(seconds: float | None) -> None:
    if seconds is not None and not seconds >= 0:
        raise InputError(f"the time limit must be 0 or more seconds, not {seconds}")


def decompose(graph: _Network[V], time_limit: float | None = None) -> Result[V]:
    """The treewidth of ``graph``, or the best bounds proved within ``time_limit`` seconds.

    Directions, loops and repeated edges are ignored.
    """
    check_time_limit(time_limit)
    budget = Budget(time_limit)
    vertices, edges = list(graph.nodes()), list(graph.edges())
    best = solve(vertices, edges, budget)
    return Result(best.bounds, Decomposition.from_order(vertices, edges, best.order), best.zones)
