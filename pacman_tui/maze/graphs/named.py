"""The graphs that have a name, each with its usual drawing."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

import networkx as nx

from pacman_tui.errors import InputError
from pacman_tui.maze.junctions import letters

NAMES = (
    "petersen, cube, octahedron, dodecahedron, wagner, k33, kN, kA,B, cycle-N, path-N, prism-N "
    "and grid-WxH"
)
_MOST_VERTICES, _MOST_COMPLETE = 10_000, 100

Coordinates = tuple[float, float]
"""Rightwards and downwards, in any unit."""
_Drawing: TypeAlias = "tuple[nx.Graph[Any], dict[Any, Coordinates]]"


def named_graph(name: str) -> "nx.Graph[str] | None":
    """The graph, lettered in the reading order of its drawing, ``graph.graph["places"]``."""
    drawing = _drawing(name.strip().lower())
    if drawing is None:
        return None
    plain, places = drawing
    order = sorted(plain, key=lambda node: (round(places[node][1], 6), places[node][0]))
    names = dict(zip(order, letters(len(order)), strict=True))
    edges = [(names[one], names[other]) for one, other in plain.edges]
    graph: nx.Graph[str] = nx.Graph(edges=edges, places={names[n]: places[n] for n in order})
    graph.add_nodes_from(names.values())
    graph.add_edges_from(edges)
    return graph


_MOST_SYMMETRIES = 120


def usual_drawings(graph: "nx.Graph[Any]") -> Iterator[dict[Any, Coordinates]]:
    """The places of a graph's nodes in the drawing of each named graph that is the same."""
    if (own := graph.graph.get("places")) and isinstance(own, dict) and own.keys() == set(graph):
        yield own
    size = len(graph)
    names = [f"grid-{size // rows}x{rows}" for rows in range(1, math.isqrt(size) + 1)]
    names += [f"cycle-{max(size, 3)}", f"prism-{max(size // 2, 3)}"]
    names += ["petersen", "octahedron", "dodecahedron", "wagner"]
    names += [f"k{size}", *(f"k{few},{size - few}" for few in range(2, size // 2 + 1))]
    for known, places in filter(None, map(_drawing, names)):
        if nx.faster_could_be_isomorphic(graph, known):
            # The least, since which comes first differs between versions of networkx.
            matches = islice(nx.vf2pp_all_isomorphisms(graph, known), _MOST_SYMMETRIES)
            if found := [[places[same[node]] for node in graph] for same in matches]:
                yield dict(zip(graph, min(found), strict=True))


def ring(size: int, radius: float = 1, turn: float = 0) -> list[Coordinates]:
    """The corners of a regular polygon, clockwise from the top, moved on by ``turn`` sides."""
    angles = (math.tau * (corner + turn) / size for corner in range(size))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _drawing(name: str) -> "_Drawing | None":
    kind = re.sub(r"[0-9]+", "N", name)
    sizes = [int(digits[:9]) for digits in re.findall(r"[0-9]+", name)]
    if name == "k33":
        kind, sizes = "kN,N", [3, 3]
    most = _MOST_COMPLETE if kind.startswith("k") else _MOST_VERTICES
    if kind in ("kN", "kN,N", "cycle-N", "path-N", "prism-N", "grid-NxN"):
        vertices = sum(sizes) if kind == "kN,N" else math.prod(sizes)
        least = 3 if kind in ("cycle-N", "prism-N") else 1
        if not (min(sizes) >= least and vertices <= most):
            raise InputError(f"the size of {name} is out of range, which is {least} to {most:,}")
    match kind, sizes:
        case "petersen", _:
            return _two_rings(5, 2, 0.55)
        case "cube", _:
            return _drawing("prism-4")
        case "prism-N", [size]:
            return _two_rings(size, 1, 0.45, turn=0 if size % 2 else 0.5)
        case "octahedron", _:
            return nx.circulant_graph(6, [1, 2]), dict(enumerate(ring(6, turn=0.5)))
        case "wagner", _:
            return nx.circulant_graph(8, [1, 4]), dict(enumerate(ring(8, turn=0.5)))
        case "dodecahedron", _:
            return _dodecahedron()
        case "kN", [4]:
            return nx.complete_graph(4), dict(enumerate([*ring(3), (0, 0)]))
        case "kN" | "cycle-N", [size]:
            graph = nx.complete_graph(size) if kind == "kN" else nx.cycle_graph(size)
            return graph, dict(enumerate(ring(size, turn=0 if size % 2 else 0.5)))
        case "kN,N", [upper, lower]:
            rows = enumerate((upper, lower))
            depth = 0.55 * max(upper, lower)
            places = [(x - size / 2, depth * y) for y, size in rows for x in range(size)]
            return nx.complete_bipartite_graph(upper, lower), dict(enumerate(places))
        case "path-N" | "grid-NxN", _:
            grid = nx.grid_2d_graph(sizes[0], math.prod(sizes[1:]))
            return grid, {node: node for node in grid}
    return None


def _two_rings(size: int, stride: int, radius: float, turn: float = 0) -> _Drawing:
    """A polygon with spokes to an inner ring, whose vertices are joined ``stride`` apart."""
    graph = nx.cycle_graph(size)
    for at in range(size):
        graph.add_edges_from([(at, size + at), (size + at, size + (at + stride) % size)])
    return graph, dict(enumerate(ring(size, 1, turn) + ring(size, radius, turn)))


def _dodecahedron() -> _Drawing:
    graph = nx.cycle_graph(5)
    for at in range(5):
        on = (at + 1) % 5
        nx.add_path(graph, [at, 5 + at, 10 + at, 15 + at, 15 + on])
        graph.add_edge(10 + at, 5 + on)
    return graph, dict(enumerate(ring(5) + ring(5, 0.68) + ring(5, 0.55, 0.5) + ring(5, 0.26, 0.5)))
