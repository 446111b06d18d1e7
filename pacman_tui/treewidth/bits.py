"""Small graphs with integers as vertex sets: ``adjacent[v]`` has a bit for each neighbour of v."""

from collections.abc import Sequence

Block = tuple[int, int]
"""A connected vertex set and its neighbourhood."""


def members(vertices: int) -> list[int]:
    """The numbers in a set that is held as the bits of an integer, highest first."""
    found = []
    while vertices:
        vertex = vertices.bit_length() - 1
        found.append(vertex)
        vertices ^= 1 << vertex
    return found


def components(adjacent: Sequence[int], vertices: int) -> list[Block]:
    """The connected parts of ``vertices``, each with its neighbourhood in the whole graph."""
    found = []
    while vertices:
        before = vertices
        waiting = vertices & -vertices
        vertices ^= waiting
        reach = 0
        while waiting:
            while waiting:
                vertex = waiting.bit_length() - 1
                waiting ^= 1 << vertex
                reach |= adjacent[vertex]
            waiting = reach & vertices
            vertices ^= waiting
        found.append((before ^ vertices, reach & ~before))
    return found
