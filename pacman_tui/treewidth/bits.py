"""Small graphs with integers as vertex sets: ``adjacent[v]`` has a bit for each neighbour of v."""

from collections.abc import Sequence

Block = tuple[int, int]
"""A connected set of vertices, and the set of those outside it that it touches."""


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


class SetIndex:
    """An index of vertex sets, to find those whose union with a given set is within a size limit.

    The sets are numbered as they are added, and an answer has a bit for each number.
    """

    def __init__(self, vertices: int, largest: int) -> None:
        self._bit = 1
        self._holding = [0] * vertices  # for each vertex, the sets that hold it
        self._room = [0] * (largest + 1)  # for each count, the sets with room for so many more

    def add(self, vertices: list[int]) -> None:
        bit, self._bit = self._bit, self._bit << 1
        for vertex in vertices:
            self._holding[vertex] |= bit
        for spare in range(len(self._room) - len(vertices)):
            self._room[spare] |= bit

    def with_room_for(self, vertices: int) -> int:
        # room[i] is the sets that can take the vertices so far, and i more.
        room = self._room[: vertices.bit_count() + 1]
        for vertex in members(vertices):
            holding = self._holding[vertex]
            room = [room[i] & holding | room[i + 1] for i in range(len(room) - 1)]
        return room[0]
