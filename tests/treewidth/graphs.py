"""Seeded graphs for the solver's tests and benchmarks."""

from random import Random

import networkx as nx

from tests.treewidth.brute import multigraph


def random_multigraph(seed, largest=9):
    """Vertices and edges, with loops, repeats, lone vertices and several components."""
    random = Random(seed)
    size = random.randint(1, largest)
    count = random.randint(0, size * random.choice([2, 3, 5]))
    edges = [(random.randrange(size), random.randrange(size)) for _ in range(count)]
    if seed % 2:
        edges = sorted({(min(edge), max(edge)) for edge in edges})
    return list(range(size)), edges


def random_maze(seed, width, height):
    """A connected part of a grid with its corridors drawn as edges, some of them parallel."""
    random = Random(seed)
    grid = nx.grid_2d_graph(width, height)
    grid.remove_edges_from([edge for edge in grid.edges if random.random() < 0.12])
    part = max(nx.connected_components(grid), key=len)
    graph = multigraph(sorted(part), [edge for edge in grid.edges if edge[0] in part])
    for vertex in sorted(part):
        ends = [other for _, other in graph.edges(vertex)]
        if len(ends) == len(set(ends)) == 2:
            graph.remove_node(vertex)
            graph.add_edge(*ends)
    return graph


def lists(graph):
    return list(graph), list(graph.edges())
