"""The built-in graphs, such as "petersen", and the layout of any graph in a small window.

A built-in graph gets its textbook drawing. Any other starts from networkx's spring layout, or a
ring. Each vertex in turn then moves to the point of a coarse *lattice* (a square grid of points)
where the drawing is easiest to read.
"""

import math
import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from pacman_tui.errors import InputError
from pacman_tui.maze.junctions import letters
from pacman_tui.maze.limits import MOST_DRAWN

NAMES = (
    "petersen, cube, octahedron, dodecahedron, wagner, k33, kN, kA,B, cycle-N, path-N, prism-N "
    "and grid-WxH"
)
_MOST_VERTICES, _MOST_COMPLETE = 10_000, 100
_MOST_SYMMETRIES = 120

Coordinates = tuple[float, float]
"""A position (x, y) in any unit, with y growing downwards."""
_Drawing: TypeAlias = "tuple[nx.Graph[Any], dict[Any, Coordinates]]"

_SIDE = 20
"""The lattice's width and height in steps: one for each row of the smallest window."""
_FINE = 3
"""The finished drawing is this much finer than the lattice, so that polygons stay regular."""
_APART, _CLEAR = 3.5, 1.7
"""The lattice steps that a vertex should keep from other vertices, and from their edges."""
_SPRINGS, _TRIES, _SWEEPS, _REACH = 6, 2, 4, 3.7
"""Spring layouts made; how many get improved; passes over the vertices; radius of a near move."""

Points = NDArray[np.complex128]


def named_graph(name: str) -> "nx.Graph[str] | None":
    """The graph of that name, if there is one. ``graph.graph["places"]`` is its usual drawing.

    Its vertices are lettered, and so numbered, as in a textbook: round a cycle, outer ring before
    inner ring, one side of kA,B before the other, and a grid row by row.
    """
    drawing = _named_drawing(name.strip().lower())
    if drawing is None:
        return None
    plain, places = drawing
    names = dict(zip(sorted(plain), letters(len(plain)), strict=True))
    edges = [(names[one], names[other]) for one, other in plain.edges]
    graph: nx.Graph[str] = nx.Graph(edges=edges, places={names[n]: places[n] for n in names})
    graph.add_nodes_from(names.values())
    graph.add_edges_from(edges)
    return graph


def _usual_drawings(graph: "nx.Graph[Any]") -> Iterator[dict[Any, Coordinates]]:
    """Places for the nodes, from the drawing of each named graph that ``graph`` is a copy of."""
    if (own := graph.graph.get("places")) and isinstance(own, dict) and own.keys() == set(graph):
        yield own
    size = len(graph)
    names = [f"grid-{size // rows}x{rows}" for rows in range(1, math.isqrt(size) + 1)]
    names += [f"cycle-{max(size, 3)}", f"prism-{max(size // 2, 3)}"]
    names += ["petersen", "octahedron", "dodecahedron", "wagner"]
    names += [f"k{size}", *(f"k{few},{size - few}" for few in range(2, size // 2 + 1))]
    for known, places in filter(None, map(_named_drawing, names)):
        if nx.faster_could_be_isomorphic(graph, known):
            # The least, since which comes first differs between versions of networkx.
            matches = islice(nx.vf2pp_all_isomorphisms(graph, known), _MOST_SYMMETRIES)
            if found := [[places[same[node]] for node in graph] for same in matches]:
                yield dict(zip(graph, min(found), strict=True))


def _ring(size: int, radius: float = 1, turn: float = 0) -> list[Coordinates]:
    """The corners of a regular polygon, clockwise from the top, moved on by ``turn`` sides."""
    angles = (math.tau * (corner + turn) / size for corner in range(size))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _named_drawing(name: str) -> "_Drawing | None":
    name = {"k33": "k3,3", "cube": "prism-4"}.get(name, name)
    kind = re.sub(r"[0-9]+", "N", name)
    match kind, _sizes(name, kind):
        case "petersen", _:
            return _two_rings(5, 2, 0.55)
        case "prism-N", [size]:
            return _two_rings(size, 1, 0.45, turn=(size % 2 - 1) / 2)
        case "octahedron", _:
            return nx.circulant_graph(6, [1, 2]), dict(enumerate(_ring(6, turn=-0.5)))
        case "wagner", _:
            return nx.circulant_graph(8, [1, 4]), dict(enumerate(_ring(8, turn=-0.5)))
        case "dodecahedron", _:
            return _dodecahedron()
        case "kN", [4]:
            return nx.complete_graph(4), dict(enumerate([*_ring(3), (0, 0)]))
        case "kN" | "cycle-N", [size]:
            graph = nx.complete_graph(size) if kind == "kN" else nx.cycle_graph(size)
            return graph, dict(enumerate(_ring(size, turn=(size % 2 - 1) / 2)))
        case "kN,N", [upper, lower]:
            rows = enumerate((upper, lower))
            depth = 0.55 * max(upper, lower)
            places = [(x - size / 2, depth * y) for y, size in rows for x in range(size)]
            return nx.complete_bipartite_graph(upper, lower), dict(enumerate(places))
        case "path-N" | "grid-NxN", sizes:
            grid = nx.grid_2d_graph(math.prod(sizes[1:]), sizes[0])
            return grid, {(y, x): (x, y) for y, x in grid}
    return None


def _sizes(name: str, kind: str) -> list[int]:
    """The numbers in a name such as "grid-3x4". ``kind`` is its pattern, such as "grid-NxN"."""
    if kind not in ("kN", "kN,N", "cycle-N", "path-N", "prism-N", "grid-NxN"):
        return []
    sizes = [int(digits[:9]) for digits in re.findall(r"[0-9]+", name)]
    vertices = sum(sizes) if kind == "kN,N" else math.prod(sizes)
    least = 3 if kind in ("cycle-N", "prism-N") else 1
    most = _MOST_COMPLETE if kind.startswith("k") else _MOST_VERTICES
    if not (min(sizes) >= least and vertices <= most):
        raise InputError(f"the size of {name} is out of range, which is {least} to {most:,}")
    return sizes


def _two_rings(size: int, stride: int, radius: float, turn: float = 0) -> _Drawing:
    """A polygon with spokes to an inner ring, whose vertices are joined ``stride`` apart."""
    graph = nx.cycle_graph(size)
    for at in range(size):
        graph.add_edges_from([(at, size + at), (size + at, size + (at + stride) % size)])
    return graph, dict(enumerate(_ring(size, 1, turn) + _ring(size, radius, turn)))


def _dodecahedron() -> _Drawing:
    graph = nx.cycle_graph(5)
    for at in range(5):
        on = (at + 1) % 5
        nx.add_path(graph, [at, 5 + at, 10 + at, 15 + at, 15 + on])
        graph.add_edge(10 + at, 5 + on)
    places = _ring(5) + _ring(5, 0.68) + _ring(5, 0.55, 0.5) + _ring(5, 0.26, 0.5)
    return graph, dict(enumerate(places))


def lay_out(graph: "nx.Graph[Any]") -> dict[Any, tuple[int, int]]:
    """A different place for each node of a simple, connected graph, from 0 at the top left."""
    if len(graph) > MOST_DRAWN:
        across = math.isqrt(len(graph) - 1) + 1
        return {node: (at % across, at // across) for at, node in enumerate(graph)}
    usual = (_on_lattice([places[node] for node in graph]) for places in _usual_drawings(graph))
    roomy = (it for it in usual if min(abs(a - b) for a, b in combinations(it, 2)) > 1.99)
    points = next(roomy, None)
    if points is None:
        points = _search_layout(nx.convert_node_labels_to_integers(graph))
    # Rounded about the middle, so that a symmetric drawing stays so.
    fine = np.round(np.round((points - complex(_SIDE, _SIDE) / 2) * _FINE, 6))
    fine -= complex(fine.real.min(), fine.imag.min())
    return {node: (int(at.real), int(at.imag)) for node, at in zip(graph, fine, strict=True)}


def _on_lattice(places: list[Any], stretch: bool = False) -> Points:
    """The places, centred and enlarged to fill the lattice, as complex numbers.

    With ``stretch``, the width and the height are scaled separately.
    """
    xy = np.array(places, dtype=float)
    xy -= (xy.max(axis=0) + xy.min(axis=0)) / 2
    spans = np.maximum(np.ptp(xy, axis=0), 1e-9)
    xy = xy * _SIDE / (spans if stretch else spans.max()) + _SIDE / 2
    return np.array([complex(x, y) for x, y in xy])


def _search_layout(graph: "nx.Graph[int]") -> Points:
    if graph.number_of_edges() > 3 * len(graph):  # on a ring no edge can run through a vertex
        around = dict(zip(nx.dfs_preorder_nodes(graph), _ring(len(graph)), strict=True))
        return _on_lattice([around[node] for node in graph])
    costs = _Costs(graph)
    springs = (nx.spring_layout(graph, seed=seed, iterations=80) for seed in range(_SPRINGS))
    starts = [_on_lattice([places[node] for node in graph], stretch=True) for places in springs]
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
        """Move each vertex in turn to the most readable of its nearby points and a few far ones."""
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
        """The cost of placing ``node`` at each of ``sites``, with the other vertices fixed."""
        starts, ends = points[self._edges[(self._edges != node).all(axis=1)]].T
        others, near = np.delete(points, node), points[list(self._graph[node])]
        gaps, ways = abs(sites[:, None] - others), sites[:, None] - near
        crowding = 1e6 * (gaps < 1.99) + 30 * np.maximum(_APART - gaps, 0)
        cost = (crowding + 0.3 * self._length / (gaps + 0.5)).sum(axis=1)
        cost += ((abs(ways) / self._length) ** 2 + 0.4 * (ways.real * ways.imag != 0)).sum(axis=1)
        cost += _cost_near_edges(sites[:, None], starts, ends).sum(axis=1)
        here, there = sites[:, None, None], near[:, None]
        cost += (_cost_near_edges(others, here, there) * (others != there)).sum(axis=(1, 2))
        crossings = _straddle(here, there, starts, ends) & _straddle(starts, ends, here, there)
        return np.asarray(cost + 4 * crossings.sum(axis=(1, 2)))


def _cost_near_edges(points: Any, starts: Any, ends: Any) -> Any:
    """The penalty for each of ``points`` lying too near an edge from ``starts`` to ``ends``."""
    ways = ends - starts
    along = ((points - starts) * ways.conjugate()).real / np.maximum(abs(ways) ** 2, 1e-9)
    gaps = abs(starts + np.clip(along, 0, 1) * ways - points)
    return 100 * np.maximum(_CLEAR - gaps, 0) ** 2


def _straddle(start: Any, end: Any, one: Any, other: Any) -> Any:
    """Whether ``one`` and ``other`` are on opposite sides of the line from ``start`` to ``end``."""
    back = (end - start).conjugate()
    return ((one - start) * back).imag * ((other - start) * back).imag < -1e-9
