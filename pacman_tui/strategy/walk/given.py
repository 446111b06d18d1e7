"""Walking a tree that somebody else has made: any width, with bags to spare."""

from collections.abc import Collection

from pacman_tui.game.settings import Rules
from pacman_tui.maze.board import Board, Tile, reading_order
from pacman_tui.maze.junctions import Corridor, trace
from pacman_tui.strategy.net.distances import DistanceCache
from pacman_tui.strategy.net.plan import Team, link
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.decomposition import Decomposition


def hang(board: Board, vertices: Collection[Tile], given: Decomposition[Tile]) -> BoardTree:
    """The bags, parents first, from the first that is not empty. Their tree must be one tree."""
    neighbours: list[list[int]] = [[] for _ in given.bags]
    for one, other in given.tree:
        neighbours[one].append(other)
        neighbours[other].append(one)
    order = [next((index for index, bag in enumerate(given.bags) if bag), 0)]
    parents: list[int | None] = [None]
    for place, bag in enumerate(order):
        above = parents[place]
        below = [near for near in sorted(neighbours[bag]) if above is None or near != order[above]]
        order += below
        parents += [place] * len(below)
    bags = tuple(tuple(sorted(given.bags[bag], key=reading_order)) for bag in order)
    return BoardTree(bags, tuple(parents), link(trace(board.neighbours, set(vertices))))


def team_for(tree: BoardTree, rules: Rules) -> int:
    """A ghost for each junction of the largest bag, and enough for a pincer in any corridor."""
    largest = max(map(len, tree.bags))
    has_corridors = any(
        len(corridor) > 2 for out in tree.graph.values() for corridor in out.values()
    )
    return max(largest, Team(rules, largest, largest).pincer if has_corridors else 1)


class GivenWalk(Walk):
    """A walk in which no guard slides, since that takes a tree that was made for it."""

    def __init__(self, tree: BoardTree, routes: DistanceCache, rules: Rules, ghosts: int) -> None:
        needed = team_for(tree, rules)
        super().__init__(tree, routes, rules, ghosts, enough=ghosts >= needed)
        self.size = min(ghosts, needed)
        self.team = Team(rules, self.size, self.size)

    def _slide(self, bag: int, parent: int | None) -> Corridor:
        return ()
