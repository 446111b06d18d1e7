"""The wall pieces of an arcade board. Its corridors are the seams between them.

A *post* is a corner shared by cells: post ``(i, j)`` is tile ``(2i, 2j)``. Every post belongs to
a piece, and a passage is open exactly where the posts on its two sides are in different pieces.
So no corridor can end blindly, and junctions, which fall on cells, never touch.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pacman_tui.maze.board import Tile
from pacman_tui.maze.cells import Size
from pacman_tui.maze.generators.dice import Dice

Post = tuple[int, int]

HOUSE = 0
"""The ghost house's piece. The border's pieces, one more than the tunnels, are negative."""
_THICKENING = 6
"""The cost of each further passage on a seam: closing a long seam leaves a thick block."""
_TO_THE_BORDER = 2
"""The size that the border counts as. It is small, as walls joined to the border look natural."""
_TUNNEL = 12


def beside(post: Post) -> tuple[Post, ...]:
    i, j = post
    return (i, j - 1), (i - 1, j), (i, j + 1), (i + 1, j)


@dataclass
class Pieces:
    """Which piece each post belongs to. Whatever is laid is laid in mirror image too."""

    size: Size
    at: dict[Post, int]

    def mirror(self, post: Post) -> Post:
        return self.size[0] - post[0], post[1]

    def is_free(self, post: Post) -> bool:
        return 0 < post[0] < self.size[0] and 0 < post[1] < self.size[1] and post not in self.at

    def lay(self, posts: Iterable[Post], piece: int | None = None) -> None:
        """Add posts and their mirror images to one piece; by default a new one."""
        piece = len(self.at) if piece is None else piece
        for post in posts:
            self.at[post] = self.at[self.mirror(post)] = piece

    def lay_pair(self, posts: Iterable[Post]) -> None:
        """Lay a new piece, and its mirror image as another."""
        piece = len(self.at)
        for post in posts:
            self.at[post], self.at[self.mirror(post)] = piece, piece + 1

    def seams(self) -> Iterator[tuple[Post, Post]]:
        """The pairs of neighbouring posts that have a passage between them."""
        at = self.at
        for post, piece in at.items():
            i, j = post
            for near in ((i + 1, j), (i, j + 1)):
                if at.get(near, piece) != piece:
                    yield post, near

    def tiles(self) -> set[Tile]:
        tiles: set[Tile] = set()
        for (i, j), (k, m) in self.seams():
            x, y, dx, dy = i + k, j + m, m - j, k - i
            tiles.update(((x - dx, y - dy), (x, y), (x + dx, y + dy)))
        return {tile for tile in tiles if 0 <= tile[0] <= 2 * self.size[0]}

    def fused(self, one: Post, other: Post) -> Pieces:
        """A copy in which the pieces of two posts are one, as are their mirror images."""
        at = self.at
        for pair in ((one, other), (self.mirror(one), self.mirror(other))):
            kept, gone = sorted(at[post] for post in pair)
            at = {post: kept if piece == gone else piece for post, piece in at.items()}
        return replace(self, at=at)


def fusions(pieces: Pieces, dice: Dice) -> Iterator[Pieces]:
    """Each way to join two neighbouring pieces, and their mirror images: the smallest first.

    That closes a corridor, and so lowers the treewidth a little at a time.
    """
    seams: defaultdict[tuple[int, int], list[tuple[Post, Post]]] = defaultdict(list)
    for one, other in sorted(pieces.seams()):
        low, high = sorted((pieces.at[one], pieces.at[other]))
        if HOUSE not in (low, high):
            seams[low, high].append((one, other))
    sizes = Counter(pieces.at.values())
    costs = []
    for (low, high), seam in seams.items():
        if 2 * seam[0][0][0] <= pieces.size[0]:
            bulk = sum(_TO_THE_BORDER if piece < 0 else sizes[piece] for piece in (low, high))
            cost = bulk + _THICKENING * (len(seam) - 1) + _TUNNEL * (high < 0)
            costs.append((cost + dice.below(3), seam[0]))
    for _, passage in sorted(costs):
        yield pieces.fused(*passage)
