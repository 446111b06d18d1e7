"""The race to the exits of a pocket that the team could clear, if only it were shut."""

from __future__ import annotations

from dataclasses import dataclass

from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.net.pockets import pocket_plan
from pacman_tui.strategy.team import GhostMove, Team

_MOST_JUNCTIONS = 24
_HOPE = 2
"""Rounds by which a ghost may be late. Few players make straight for the right exit."""


@dataclass(frozen=True)
class Seal:
    """A pocket round Pac-Man, and a ghost for each of its exits."""

    inside: frozenset[Tile]
    exits: dict[int, Tile]
    """The junction that each ghost must reach."""

    def moves(self, facts: BoardFacts, view: View) -> dict[int, GhostMove]:
        moves = {}
        for ghost, target in self.exits.items():
            here = view.ghosts[ghost]
            (tile,) = facts.distance_cache.walk(here, target, 1)
            moves[ghost] = GhostMove(tile, "guard" if here == target else "walk", target)
        return moves

    def is_shut(self, view: View) -> bool:
        return all(view.ghosts[ghost] == target for ghost, target in self.exits.items())


def find_seal(facts: BoardFacts, team: Team, view: View) -> Seal | None:
    """Grow a pocket from Pac-Man, through each exit that no ghost can shut in time."""
    board, links = facts.board, facts.links
    steps = board.distances([view.pacman], limit=80)
    taken = {view.pacman} & links.keys()
    for _ in range(_MOST_JUNCTIONS):
        inside = board.distances([view.pacman], _Except(links, taken))
        exits = {n for tile in inside for n in board.neighbours[tile] if n not in inside}
        if not exits or len(exits) > team.ghosts + 3 or not exits <= steps.keys():
            return None
        deadlines = {tile: steps[tile] / view.speed + _HOPE for tile in exits}
        shut = _match(facts, view, deadlines)
        open_ = exits - set(shut.values())
        if not open_:
            plan = pocket_plan(board, links, team, inside, sorted(exits))
            return Seal(frozenset(inside), shut) if plan else None
        taken.add(min(open_, key=lambda tile: (steps[tile], tile)))
    return None


def _match(facts: BoardFacts, view: View, deadlines: dict[Tile, float]) -> dict[int, Tile]:
    """As many exits as possible, each with a ghost of its own that gets there in time."""
    able = {}
    for tile in sorted(deadlines):
        near = facts.board.distances([tile], limit=int(deadlines[tile]))
        able[tile] = sorted((near[at], g) for g, at in enumerate(view.ghosts) if at in near)
    shut: dict[int, Tile] = {}

    def assign(tile: Tile, tried: set[int]) -> bool:
        for _, ghost in able[tile]:
            if ghost not in tried:
                tried.add(ghost)
                if ghost not in shut or assign(shut[ghost], tried):
                    shut[ghost] = tile
                    return True
        return False

    for tile in able:
        assign(tile, set())
    return shut


@dataclass(frozen=True)
class _Except:
    """The junctions that are not ``taken``, without listing them."""

    junctions: dict[Tile, dict[Tile, tuple[Tile, ...]]]
    taken: set[Tile]

    def __contains__(self, tile: object) -> bool:
        return tile in self.junctions and tile not in self.taken
