"""Territories that a team below the threshold can still clear."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.players.net.plan import Links, Plan, Team, link, make_plan, split

_MOST_TILES = 1_500
_MOST_VERTICES = 60
_WORK = 1_200
"""Counted in vertices looked at; it comes to a few milliseconds."""


def sealed_pocket(
    board: Board, links: Links, team: Team, ghosts: Sequence[Tile], pacman: Tile
) -> Plan | None:
    """A plan that finishes Pac-Man, if the ghosts already shut him in where they can."""
    held = set(ghosts)
    inside = set(board.distances([pacman], held, _MOST_TILES // 10))
    if len(inside) > _MOST_TILES:
        return None
    # A ghost with the territory all round it guards nothing, and is more use free.
    for tile in sorted(held):
        if any(near in inside for near in board.neighbours[tile]) and all(
            near in inside or near in held for near in board.neighbours[tile]
        ):
            inside.add(tile)
    guards = {near for tile in inside for near in board.neighbours[tile] if near not in inside}
    if not guards or not guards <= held or len(guards) > team.most_guards:
        return None
    return pocket_plan(board, links, team, inside, sorted(guards, key=reading_order))


def pocket_plan(
    board: Board, links: Links, team: Team, inside: Collection[Tile], guards: Sequence[Tile]
) -> Plan | None:
    """A plan for the tiles ``inside``, from ghosts on all the tiles round them."""
    vertices = sorted((tile for tile in inside if tile in links), key=reading_order)
    if len(vertices) > _MOST_VERTICES:
        return None
    if not vertices:
        # A piece of one corridor. Any tile of it serves as a junction, and is never waited for.
        vertices = [next(near for near in board.neighbours[guards[0]] if near in inside)]
    corridors, names = [], {}
    stops = {*vertices, *guards}
    for vertex in vertices:
        for first in board.neighbours[vertex]:
            way = [vertex, first]
            while way[-1] not in stops:
                way.append(next(t for t in board.neighbours[way[-1]] if t != way[-2]))
            corridors.append(tuple(way))
            if way[-1] not in links:
                names[way[-1]] = _junction_beyond(board, links, way[-2], way[-1])
        if vertex not in links:
            names[vertex] = _junction_beyond(board, links, vertex, guards[0])
    own = link(corridors)
    priorities = _Search(own, team).order(frozenset(vertices))
    plan = priorities and make_plan(own, priorities, team, tuple(guards))
    return replace(plan, names=names) if plan else None


def _junction_beyond(board: Board, links: Links, before: Tile, tile: Tile) -> Tile:
    while tile not in links:
        before, tile = tile, next(near for near in board.neighbours[tile] if near != before)
    return tile


class _Search:
    """Tries junctions, those that split the territory best first, for a limited number of steps."""

    def __init__(self, links: Links, team: Team) -> None:
        self._links, self._team = links, team
        self._failed: set[frozenset[Tile]] = set()
        self._work = _WORK

    def order(self, part: frozenset[Tile]) -> list[Tile] | None:
        """The priorities that clear a territory, if any are found."""
        self._work -= len(part) // 4 + 1
        if self._work < 0 or part in self._failed:
            return None
        for target in self._choices(part):
            found = [target]
            for piece in self._pieces(part, target):
                below = self.order(frozenset(piece))
                if below is None:
                    break
                found += below
            else:
                return found
        self._failed.add(part)
        return None

    def _choices(self, part: frozenset[Tile]) -> list[Tile]:
        links, team = self._links, self._team
        ways_in: dict[Tile, list[Tile]] = {}
        for vertex in sorted(part):
            for near in links[vertex]:
                if near not in part:
                    ways_in.setdefault(near, []).append(vertex)
        if len(ways_in) > team.most_guards:
            return []
        slides = [ends[0] for ends in ways_in.values() if len(ends) == 1]
        if slides and (team.slides or len(ways_in) < team.ghosts):
            return slides[:1]
        if len(ways_in) >= team.ghosts:
            return []
        self._work -= len(part)
        return sorted(sorted(part), key=lambda v: max(map(len, self._pieces(part, v)), default=0))

    def _pieces(self, part: frozenset[Tile], target: Tile) -> list[set[Tile]]:
        rest = set(part - {target})
        return split(self._links, rest, [near for near in self._links[target] if near in rest])
