"""Plain, slow answers to check the solver against. Nothing here is shared with it."""

from functools import cache

import networkx as nx


def multigraph(vertices, edges):
    graph = nx.MultiGraph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from((one, other) for one, other in edges if one != other)
    return graph


def searchers(graph, sliding):
    """The fewest searchers who clear every territory, by trying every move."""
    ends = {vertex: [other for _, other in graph.edges(vertex)] for vertex in graph}

    @cache
    def parts(vertices):
        if not vertices:
            return ()
        part = [next(iter(vertices))]
        for vertex in part:
            part += {other for other in ends[vertex] if other in vertices and other not in part}
        return (frozenset(part), *parts(vertices.difference(part)))

    @cache
    def clears(territory, team):
        guards = {other for vertex in territory for other in ends[vertex]} - territory
        moves = territory if len(guards) < team else []
        if sliding and len(guards) == team:
            ways = [[other for other in ends[guard] if other in territory] for guard in guards]
            moves = [way[0] for way in ways if len(way) == 1]
        return any(all(clears(part, team) for part in parts(territory - {v})) for v in moves)

    team = 0
    while not all(clears(part, team) for part in parts(frozenset(graph))):
        team += 1
    return team


def treewidth(graph):
    return searchers(graph, sliding=False) - 1


def sliding_number(graph):
    return searchers(graph, sliding=True)


def searchers_for(graph, order, sliding):
    """The searchers that one elimination order takes."""
    assert len(order) == len(graph) and set(order) == set(graph)
    team, territories = 0, []
    for vertex in order:
        touched = [part for part in territories if not part.isdisjoint(graph[vertex])]
        territory = {vertex}.union(*touched)
        territories = [part for part in territories if part not in touched] + [territory]
        ways = {}
        for inside, guard in graph.edges(territory):
            if guard not in territory:
                ways.setdefault(guard, []).append(inside)
        team = max(team, len(ways) + (not (sliding and [vertex] in ways.values())))
    return team


def contracted(graph, zones):
    """The multigraph on ``zones``, which must be disjoint and connected."""
    owner = {vertex: index for index, zone in enumerate(zones) for vertex in zone}
    assert len(owner) == sum(map(len, zones))
    assert all(nx.is_connected(graph.subgraph(zone)) for zone in zones)
    kept = [(owner[one], owner[other]) for one, other in graph.subgraph(owner).edges()]
    return multigraph(range(len(zones)), kept)
