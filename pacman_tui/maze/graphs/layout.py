"""Where a graph's vertices go, so that it can be read in a small window.

A graph with a name gets its usual drawing. Any other starts from networkx's springs, or a ring.
Each vertex in turn then moves to the point of a coarse lattice where it is least in the way.
"""

import math
from itertools import combinations
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from pacman_tui.maze.graphs.named import ring, usual_drawings
from pacman_tui.maze.limits import MOST_DRAWN

_SIDE = 20
"""The lattice has a step for each row of the smallest window."""
_FINE = 3
"""Places to a step, which keeps the usual drawings regular in a large window."""
_APART, _CLEAR = 3.5, 1.7
"""The steps that a vertex should keep from other vertices, and from their edges."""
_SPRINGS, _TRIES, _SWEEPS, _REACH = 6, 2, 4, 3.7

Points = NDArray[np.complex128]


def lay_out(graph: "nx.Graph[Any]") -> dict[Any, tuple[int, int]]:
    """A different place for each node of a simple, connected graph, from 0 at the top left."""
    if len(graph) > MOST_DRAWN:
        across = math.isqrt(len(graph) - 1) + 1
        return {node: (at % across, at // across) for at, node in enumerate(graph)}
    usual = (_fitted([places[node] for node in graph]) for places in usual_drawings(graph))
    roomy = (it for it in usual if min(abs(a - b) for a, b in combinations(it, 2)) > 1.99)
    points = next(roomy, None)
    if points is None:
        points = _search(nx.convert_node_labels_to_integers(graph))
    # Rounded about the middle, so that a symmetric drawing stays so.
    fine = np.round(np.round((points - complex(_SIDE, _SIDE) / 2) * _FINE, 6))
    fine -= complex(fine.real.min(), fine.imag.min())
    return {node: (int(at.real), int(at.imag)) for node, at in zip(graph, fine, strict=True)}


def _fitted(places: list[Any], stretch: bool = False) -> Points:
    """Places as large as fits the lattice, and in its middle."""
    xy = np.array(places, dtype=float)
    xy -= (xy.max(axis=0) + xy.min(axis=0)) / 2
    spans = np.maximum(np.ptp(xy, axis=0), 1e-9)
    xy = xy * _SIDE / (spans if stretch else spans.max()) + _SIDE / 2
    return np.array([complex(x, y) for x, y in xy])


def _search(graph: "nx.Graph[int]") -> Points:
    if graph.number_of_edges() > 3 * len(graph):  # on a ring no edge can run through a vertex
        around = dict(zip(nx.dfs_preorder_nodes(graph), ring(len(graph)), strict=True))
        return _fitted([around[node] for node in graph])
    costs = _Costs(graph)
    springs = (nx.spring_layout(graph, seed=seed, iterations=80) for seed in range(_SPRINGS))
    starts = [_fitted([places[node] for node in graph], stretch=True) for places in springs]
    starts.sort(key=costs.total)
    return min(map(costs.improve, starts[:_TRIES]), key=costs.total)


class _Costs:
    """How hard a drawing is to read, as a sum over its vertices."""

    def __init__(self, graph: "nx.Graph[int]") -> None:
        self._graph = graph
        self._edges = np.array(graph.edges)
        self._length = 1.5 * _SIDE / math.sqrt(len(graph))

    def total(self, points: Points) -> float:
        return sum(float(self._at(points, node, points[[node]])[0]) for node in self._graph)

    def improve(self, points: Points) -> Points:
        """A vertex tries the points around it, and a few far ones."""
        steps = np.arange(_SIDE + 1)
        lattice = (steps + 1j * steps[:, None]).ravel()
        far = (lattice.real % 4 == 0) & (lattice.imag % 4 == 0)
        points = points.copy()
        for _ in range(_SWEEPS):
            for node in self._graph:
                sites = lattice[far | (abs(lattice - points[node]) < _REACH)]
                points[node] = sites[np.round(self._at(points, node, sites), 6).argmin()]
        return points

    def _at(self, points: Points, node: int, sites: Points) -> NDArray[np.float64]:
        """The cost of a vertex and its edges at each of these sites, with all else in place."""
        starts, ends = points[self._edges[(self._edges != node).all(axis=1)]].T
        others, near = np.delete(points, node), points[list(self._graph[node])]
        gaps, ways = abs(sites[:, None] - others), sites[:, None] - near
        crowding = 1e6 * (gaps < 1.99) + 30 * np.maximum(_APART - gaps, 0)
        cost = (crowding + 0.3 * self._length / (gaps + 0.5)).sum(axis=1)
        cost += ((abs(ways) / self._length) ** 2 + 0.4 * (ways.real * ways.imag != 0)).sum(axis=1)
        cost += _grazing(sites[:, None], starts, ends).sum(axis=1)
        here, there = sites[:, None, None], near[:, None]
        cost += (_grazing(others, here, there) * (others != there)).sum(axis=(1, 2))
        crossings = _across(here, there, starts, ends) & _across(starts, ends, here, there)
        return np.asarray(cost + 4 * crossings.sum(axis=(1, 2)))


def _grazing(points: Any, starts: Any, ends: Any) -> Any:
    """The cost of points that lie close to edges."""
    ways = ends - starts
    along = ((points - starts) * ways.conjugate()).real / np.maximum(abs(ways) ** 2, 1e-9)
    gaps = abs(starts + np.clip(along, 0, 1) * ways - points)
    return 100 * np.maximum(_CLEAR - gaps, 0) ** 2


def _across(start: Any, end: Any, one: Any, other: Any) -> Any:
    """Whether two points are on opposite sides of a line."""
    back = (end - start).conjugate()
    return ((one - start) * back).imag * ((other - start) * back).imag < -1e-9
