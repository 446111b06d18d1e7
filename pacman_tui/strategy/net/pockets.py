"""Pockets: parts of the board in which even a small team catches Pac-Man, once he is shut in."""

from __future__ import annotations

from collections.abc import Collection, Container, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.net.plan import Plan, make_plan
from pacman_tui.strategy.team import CorridorGraph, Team, link
from pacman_tui.treewidth.bits import Block, components, members

_MOST_TILES = 1_500
_MOST_VERTICES = 60
_WORK = 1_200
"""The most vertices that one search for a pocket's plan looks at: a few milliseconds' work."""


def sealed_pocket(
    board: Board, graph: CorridorGraph, team: Team, ghosts: Sequence[Tile], pacman: Tile
) -> Plan | None:
    """A plan that catches Pac-Man, if the ghosts as they stand shut him into a pocket."""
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
    return pocket_plan(board, graph, team, inside, sorted(guards, key=reading_order))


def pocket_plan(
    board: Board, graph: CorridorGraph, team: Team, inside: Collection[Tile], guards: Sequence[Tile]
) -> Plan | None:
    """A plan to catch Pac-Man in the tiles ``inside``, with a ghost on each exit in ``guards``."""
    vertices = sorted((tile for tile in inside if tile in graph), key=reading_order)
    if len(vertices) > _MOST_VERTICES:
        return None
    if not vertices:
        # A piece of one corridor. Any tile of it serves as a junction, and is never waited for.
        vertices = [next(near for near in board.neighbours[guards[0]] if near in inside)]
    corridors, names = [], {}
    stops = {*vertices, *guards}
    for vertex in vertices:
        for first in board.neighbours[vertex]:
            corridors.append(corridor := _follow(board, (vertex, first), stops))
            if corridor[-1] not in graph:
                names[corridor[-1]] = _follow(board, corridor[-2:], graph)[-1]
        if vertex not in graph:
            names[vertex] = _follow(board, (vertex, guards[0]), graph)[-1]
    own = link(corridors)
    placement_order = _Search(own, team).placement_order(vertices)
    plan = placement_order and make_plan(own, placement_order, team, tuple(guards))
    return replace(plan, names=names) if plan else None


def _follow(board: Board, way: Corridor, stops: Container[Tile]) -> Corridor:
    """A path, extended along its corridor until it ends on one of ``stops``."""
    while way[-1] not in stops:
        way += (next(near for near in board.neighbours[way[-1]] if near != way[-2]),)
    return way


class _Search:
    """A short search for an order in which ghosts occupy a pocket's junctions to catch Pac-Man.

    It tries first the junctions that leave the smallest pieces. It runs in most rounds of a game
    with too few ghosts, so for speed its vertex sets are the bits of integers.
    """

    def __init__(self, graph: CorridorGraph, team: Team) -> None:
        self._tiles = sorted(graph)
        self._bit = {tile: 1 << index for index, tile in enumerate(self._tiles)}
        self._adjacent = [sum(map(self._bit.__getitem__, graph[tile])) for tile in self._tiles]
        self._team = team
        self._failed: set[int] = set()
        self._work = _WORK

    def placement_order(self, vertices: Sequence[Tile]) -> list[Tile] | None:
        """An order of occupying these junctions that catches Pac-Man, or None if none is found."""
        part = sum(map(self._bit.__getitem__, vertices))
        reach = reduce(or_, map(self._adjacent.__getitem__, members(part)))
        order = self._order(part, reach & ~part)
        return None if order is None else [self._tiles[vertex] for vertex in order]

    def _order(self, part: int, guards: int) -> list[int] | None:
        self._work -= part.bit_count() // 4 + 1
        if self._work < 0 or part in self._failed:
            return None
        for target, pieces in self._choices(part, guards):
            found = [target]
            for piece in pieces:
                below = self._order(*piece)
                if below is None:
                    break
                found += below
            else:
                return found
            if self._work < 0:
                break
        self._failed.add(part)
        return None

    def _choices(self, part: int, guards: int) -> list[tuple[int, list[Block]]]:
        """The junctions that a ghost may occupy next, each with the pieces of ``part`` left."""
        adjacent, team, posts = self._adjacent, self._team, guards.bit_count()
        if posts > team.most_guards:
            return []
        ways_in = [adjacent[guard] & part for guard in members(guards)]
        slides = [ends for ends in ways_in if ends.bit_count() == 1]
        if slides and (team.slides or posts < team.ghosts):
            targets = members(min(slides))
        elif posts >= team.ghosts:
            return []
        else:
            self._work -= part.bit_count()
            targets = members(part)[::-1]
        choices = [(target, components(adjacent, part ^ 1 << target)) for target in targets]
        return sorted(choices, key=lambda c: max((p.bit_count() for p, _ in c[1]), default=0))
