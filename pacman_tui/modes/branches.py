"""How one bag of a tree decomposition cuts the board, and moving between bags with arrow keys.

A bag is a set of junctions that ghosts stand on together, and a node of the tree. Each neighbouring
bag leads to a branch, which is drawn in its own tone (the name of a theme colour).
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pacman_tui.maze.board import Board, Direction, Tile
from pacman_tui.modes.names import zone_tone
from pacman_tui.strategy.walk.tree import BoardTree

BEHIND = "faint"
"""The tone of the branch towards the root: the part that the ghosts have already searched."""


class Branches(NamedTuple):
    """The tree's branches at one bag. A corridor between two of the bag's junctions is in none."""

    tones: Mapping[int, str]
    """The tone of each branch, by the index of the neighbouring bag that begins it."""
    parts: Mapping[str, frozenset[Tile]]
    """The tiles that the bag cuts off, by the tone of their branch."""


NO_BRANCHES = Branches({}, {})


@lru_cache(maxsize=2)
def branches_at(board: Board, tree: BoardTree, bag: int, root: int = 0) -> Branches:
    """The branches at ``bag``, with their tones and tiles, taking the bag ``root`` as the root."""
    above = dict(tree.beyond(root, None))[bag]
    below = sorted(near for near in tree.neighbours(bag) if near != above)
    tones = dict(zip(below, map(zone_tone, count()), strict=False))
    if above is not None:
        tones[above] = BEHIND
    parts: dict[str, frozenset[Tile]] = {}
    for side, tiles in tree.sides(bag, board.tiles).items():
        parts[tones[side]] = parts.get(tones[side], frozenset()) | tiles
    return Branches(tones, parts)


def held_bag(tree: BoardTree, ghosts: Collection[Tile]) -> int | None:
    """The index of the largest bag that has a ghost on every junction, or None if no bag has."""
    standing = set(ghosts)
    held = [bag for bag, tiles in enumerate(tree.bags) if tiles and standing.issuperset(tiles)]
    return max(held, key=lambda bag: len(tree.bags[bag]), default=None)


def bag_beside(tree: BoardTree, bag: int, root: int, direction: Direction) -> int:
    """The bag that an arrow key leads to: up is the parent, down a child, sideways the same row."""
    parents = dict(tree.beyond(root, None))

    def children(above: int) -> list[int]:
        return sorted(near for near in tree.neighbours(above) if near != parents[above])

    across, down = direction.value
    if down < 0:
        return bag if (parent := parents[bag]) is None else parent
    if down > 0:
        return max(children(bag), key=lambda child: len(tree.beyond(child, bag)), default=bag)
    row = [root]
    while bag not in row:
        row = [child for above in row for child in children(above)]
    return row[min(max(row.index(bag) + across, 0), len(row) - 1)]
